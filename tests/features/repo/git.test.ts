import assert from 'node:assert/strict';
import test from 'node:test';
import { emptyProject, projectWith, type Project } from '../../support/project';
import { scratchFolder, writeProgram } from '../../support/scratch';

const KEY = ['AKIA', 'J4QZ7M2XK9WB5RTD'].join('');

function shop(config = {}) {
  const project = projectWith({ config });
  project.writeFile('sign', 'Open\n');
  project.commitAll().git('branch', '-M', 'main');
  return project;
}

function withRemote(project: Project) {
  const remote = scratchFolder('remote');
  project.git('clone', '-q', '--bare', '--template=', '.', remote);
  project.git('remote', 'add', 'origin', remote);
  return project;
}

function change(project: Project, text: string, path = 'sign') {
  project.writeFile(path, text);
  return project.commitAll(text);
}

/** The error of a call that must leave files, index and refs as they were. */
async function refusal(project: Project, line: string) {
  const state = () => [project.git('status', '--porcelain'), project.git('for-each-ref')];
  const before = state();
  const answer = await project.fail(line);
  assert.deepEqual(state(), before, line);
  return answer;
}

test('git commit commits the index, and checks the index rather than the disk', async () => {
  const project = shop();
  project.writeFile('sign', `${KEY}\n`);
  assert.equal((await project.run('git commit --message Repaint')).reason, 'nothing_to_commit');
  project.git('add', 'sign');
  project.writeFile('sign', 'Shut\n');
  assert.equal((await refusal(project, 'git commit --message Repaint')).reason, 'sensitive_file_detected');

  project.git('add', 'sign');
  project.writeFile('sign', 'Half a thought\n');
  await project.run('git commit --message Repaint --type fix');
  assert.deepEqual(
    [project.git('show', 'HEAD:sign'), project.git('log', '-1', '--format=%s')],
    ['Shut', 'fix: Repaint'],
  );

  project.removeFile('sign');
  assert.equal((await refusal(project, 'git commit --all --message Gone')).reason, 'deleted_files_detected');
});

test('batch-commit lists its items, and a skipped one says not to force it', async () => {
  const [project, quiet] = [shop(), shop({ commit_docs: false })];
  for (const one of [project, quiet]) one.write('notes.md', 'Done\n');
  const line = ['batch-commit', '[{"title": "Mend\\nthe oven"}, {"title": "Sweep"}]'];

  assert.equal((await project.run(line)).items_count, 2);
  assert.match(project.git('log', '-1', '--format=%B'), /2 finished items\n\n- Mend the oven\n- Sweep$/);
  assert.match((await quiet.run(line)).note, /do not force/);
  assert.equal((await project.run('batch-commit []')).reason, 'no_items');
  assert.equal((await project.fail('batch-commit [oven')).error, 'usage');
});

test('branches, tags and stashes are made, listed and removed without losing work', async () => {
  const project = shop();
  assert.equal((await project.run('git branch create --phase 03')).branch, 'pan/phase-3');
  change(project, 'Closed');
  await project.run('git tag create --name v1.0 --message "# First"');
  await project.run('git branch switch --name main');
  assert.equal((await refusal(project, 'git branch delete --phase 3')).error, 'branch_not_merged');
  assert.equal((await refusal(project, 'git tag create --name v1.0')).error, 'tag_exists');
  assert.equal((await refusal(project, 'git branch create --name=--orphan')).error, 'invalid_branch_name');
  assert.equal(await project.run('git branch list --raw'), '* main\n  pan/phase-3');
  assert.deepEqual((await project.run('git tag list --pattern "v*"')).tags, ['v1.0']);
  await project.run('git branch delete --phase 3 --force');
  await project.run('git tag delete --name v1.0');
  assert.equal(project.git('for-each-ref', '--format=%(refname)'), 'refs/heads/main');

  for (const name of ['menu', 'prices']) {
    project.writeFile(name, 'Rye');
    await project.run(`git stash save --name ${name}`);
  }
  assert.equal((await project.run('git stash save')).stashed, false);
  await project.run('git stash pop --name menu');
  assert.deepEqual([project.hasFile('menu'), await project.run('git stash list --raw')], [true, '0  prices']);
  const { hash } = await project.run('git stash drop');
  project.git('stash', 'apply', hash);
  assert.ok(project.hasFile('prices'));
});

test('a phase begins with a snapshot, and rolling back to it keeps the history', async () => {
  const project = shop();
  const { rollback_tag: tag } = await project.run('test run --phase 1 --baseline');
  assert.match(tag, /^pan-rollback-1-\d{8}T\d{6}$/);
  const start = project.git('rev-parse', `${tag}^{tree}`);
  change(change(project, 'Closed'), 'Rye', 'menu');
  project.writeFile('sign', 'Unsaved');
  assert.equal((await refusal(project, 'git rollback')).error, 'uncommitted_changes');
  project.git('checkout', 'sign');
  assert.deepEqual(
    [(await project.run('git rollback --dry-run')).commits, project.hasFile('menu')],
    [3, true],
  );

  await project.run('git rollback --phase 1');

  assert.deepEqual(
    [project.git('rev-parse', 'HEAD^{tree}'), project.git('show', 'HEAD~:menu')],
    [start, 'Rye'],
  );
  const { backup_tag: backup, previous_head: head } = await project.run('git rollback --reset');
  assert.deepEqual(
    [project.git('rev-parse', 'HEAD'), project.git('rev-parse', backup)],
    [project.git('rev-parse', tag), head],
  );
  const off = shop({ execution: { rollback_snapshots: false } });
  await off.run('test run --phase 1 --baseline');
  assert.equal((await refusal(off, 'git rollback')).error, 'no_rollback_tags');
});

test('a rollback overwrites nothing that git lacks, be it a file or a folder in the way', async () => {
  const project = change(shop(), 'Rye', 'menu/bread');
  await project.run('rollback-snapshot 1');
  for (const path of ['sign', 'menu']) project.removeFile(path);
  project.commitAll('Bare');
  for (const path of ['sign', 'sign/draft', 'menu']) {
    project.writeFile(path, 'My only copy');
    assert.equal((await refusal(project, 'git rollback')).error, 'untracked_files', path);
    project.removeFile(path.split('/')[0]);
  }

  await change(change(project, 'Kept', 'sign/draft'), 'Kept', 'menu').run('git rollback');
  assert.deepEqual([project.readFile('sign'), project.readFile('menu/bread')], ['Open\n', 'Rye']);
});

test('a stash leaves the engine that has to bring it back, and a plan that is not in git', async () => {
  const project = emptyProject({ sign: 'Open', '.claude/settings.json': '{}' }).commitAll();
  const staying = ['.claude/pan-wizard-core/bin/x', '.codex/pan-wizard-core/bin/x', '.codex/hooks/x'];
  const going = ['.claude/settings.json', 'sign', 'menu'];
  for (const path of [...staying, ...going, '.planning/config.json']) project.writeFile(path, '{ }');

  assert.deepEqual((await project.run('git stash save')).files, going);

  assert.ok(staying.every(project.hasFile) && project.has('config.json') && !project.hasFile('menu'));
  assert.deepEqual(
    [project.readFile('sign'), (await project.run('git stash save')).stashed],
    ['Open', false],
  );
  await project.run('git stash pop');
  assert.deepEqual(going.map(project.readFile), ['{ }', '{ }', '{ }']);
});

test('a stash that spares an engine still takes staged, deleted and new files, from a folder below', async () => {
  const project = change(change(shop(), 'Rye', 'menu/bread'), 'Old', 'menu/cake');
  project.writeFile('.claude/pan-wizard-core/bin/x', '');
  project.git('mv', 'sign', 'board');
  project.removeFile('menu/cake');
  for (const path of ['menu/bread', '.planning/notes.md']) project.writeFile(path, 'New');
  const before = project.git('status', '--porcelain', '--no-renames');

  await project.run('git stash save --cwd menu');

  assert.equal(project.git('status', '--porcelain'), '?? .claude/');
  project.git('stash', 'pop', '--index');
  assert.equal(project.git('status', '--porcelain', '--no-renames'), before);
});

test("a forced push replaces one's own history, and never commits that one has not had", async () => {
  const project = withRemote(shop());
  await change(project, 'Closed').run('git push');
  project.git('commit', '-q', '--amend', '-m', 'Reworded');
  assert.equal((await refusal(project, 'git push')).error, 'push_rejected');
  assert.equal((await project.run('git push --force')).pushed, true);

  const colleague = emptyProject();
  colleague.git('clone', '-q', project.git('remote', 'get-url', 'origin'), '.');
  await change(colleague, 'Rye', 'menu').run('git push');
  project.git('fetch', '-q');
  assert.equal((await refusal(project, 'git push --force')).error, 'push_rejected');
  assert.equal((await refusal(project, 'git push --remote elsewhere')).error, 'no_remote');
  assert.equal((await project.run('git sync')).commits_received, 1);
});

test('outside a repository, and before the first commit, each verb says so', async () => {
  const project = projectWith();
  const needCommits = [
    'git push',
    'git stash save',
    'git rollback',
    'rollback-snapshot 1',
    'worktree create van',
    'git tag create --name v1',
  ];
  for (const line of [...needCommits, 'git status', 'git log', 'git sync', 'secrets', 'merge setup'])
    assert.equal((await project.fail(line)).error, 'not_a_git_repo', line);
  assert.equal((await project.run('git commit --message Start')).reason, 'not_a_git_repo');

  project.git('init', '-q', '--template=', '--initial-branch=main');
  for (const line of needCommits) assert.equal((await project.fail(line)).error, 'no_commits', line);
  assert.deepEqual(
    [(await project.run('git status')).branch, (await project.run('git log')).total],
    ['main', 0],
  );
  assert.equal((await project.run('git commit --all --message Start')).committed, true);
});

test('a commit on a detached HEAD is made, and not stranded', async () => {
  const project = withRemote(shop());
  project.git('switch', '-q', '--detach');
  project.writeFile('sign', 'Closed');
  assert.match((await project.run('git commit --all --message Close')).note, /on no branch/);
  assert.equal((await project.run('git status')).detached, true);
  for (const line of ['git push', 'git sync', 'git branch switch --name main'])
    assert.equal((await refusal(project, line)).error, 'detached_head', line);
  await project.run('git branch create --name kept');
  await project.run('git branch switch --name main');
});

test('in the middle of a rebase nothing is committed over the conflict, and nothing moves', async () => {
  const project = withRemote(shop());
  await project.run('rollback-snapshot 1');
  await change(project, 'Closed').run('git push');
  project.git('reset', '-q', '--hard', 'HEAD~');
  const { json } = await change(project, 'Sold out').call('git sync --rebase');
  assert.deepEqual([json.error, json.files], ['merge_conflict', ['sign']]);

  const { operation, files } = await project.run('git status');
  assert.deepEqual([operation, files.conflicted, files.staged], ['rebase', ['sign'], []]);
  for (const line of [
    'git push',
    'git sync',
    'git rollback',
    'git stash save',
    'git branch create --name x',
    'merge repair',
  ])
    assert.equal((await refusal(project, line)).error, 'operation_in_progress', line);
  for (const line of ['git commit --all --message x', 'git commit --message x', 'commit x --files sign'])
    assert.match((await refusal(project, line)).message, /unsettled conflicts in sign/, line);
});

const OBSTACLES = {
  'no identity': {
    remedy: /user\.email/,
    spoil(project) {
      for (const [key, value] of [
        ['useConfigOnly', 'true'],
        ['name', ''],
        ['email', ''],
      ])
        project.git('config', `user.${key}`, value);
    },
  },
  'a failing hook': {
    remedy: /Mend what git reports/,
    spoil(project) {
      writeProgram(project.dir, '.git/hooks/pre-commit', '#!/bin/sh\necho "lint failed"; exit 1\n');
    },
  },
};
for (const [name, obstacle] of Object.entries(OBSTACLES)) {
  test(`with ${name}, a commit or a rollback fails and leaves all as it was`, async () => {
    const project = shop();
    await project.run('rollback-snapshot 1');
    obstacle.spoil(change(change(project, 'Closed'), 'Rye', 'menu'));
    assert.match((await refusal(project, 'git rollback')).remedy, obstacle.remedy);
    project.writeFile('prices', '3');
    assert.match((await refusal(project, 'git commit --all --message Prices')).remedy, obstacle.remedy);
  });
}

test('odd file names are reported and committed as they are', async () => {
  const project = shop();
  const odd = [
    '--force',
    '[id].js',
    'crème brûlée.txt',
    ...(process.platform === 'win32' ? [] : ['two\nlines', 'x"*']),
  ];
  for (const name of odd) project.writeFile(name, 'one\n');
  assert.deepEqual((await project.run('git status')).files.untracked, odd);
  assert.deepEqual((await project.run('git commit --all --message Odd')).files, odd);

  for (const name of [...odd, 'i.js']) project.writeFile(name, `two\n${KEY}\n`);
  const { lines_added, lines_removed, files_changed } = await project.run('git diff --file [id].js');
  assert.deepEqual([lines_added, lines_removed, files_changed], [2, 1, 1]);
  assert.deepEqual(
    (await project.run('secrets')).findings.map(({ file }) => file),
    odd,
  );
});

test('secrets are found in any encoding, and never shown', async () => {
  const project = emptyProject({
    'src/deploy.js': `// Deploys\r\nconst key = '${KEY}';\r\n`,
    'saved.txt': Buffer.from(`\uFEFF${KEY}`, 'utf16le'),
    'test/fixture.js': KEY,
    'src/tokenizer.js': 'const secret = process.env.SECRET;',
    'logo.png': Buffer.from([0x89, 0, 1]),
    '.env': 'MODE=dev',
  }).commitAll();
  project.writeFile('draft.js', KEY);

  const { exitCode, stdout, json } = await project.call('secrets --gate --exclude test');

  assert.deepEqual(
    json.findings.map(({ file, line }) => `${file}:${line}`),
    ['.env:null', 'saved.txt:1', 'src/deploy.js:2'],
  );
  assert.deepEqual([exitCode, json.skipped.binary, stdout.includes(KEY.slice(4, 8))], [1, 1, false]);
  assert.equal((await project.run('secrets draft.js')).count, 1);
  assert.equal((await project.run('secrets --untracked --exclude test')).count, 4);
  assert.equal((await project.run('secrets src/tokenizer.js --gate')).clean, true);
  assert.equal((await project.fail('secrets scr --gate')).error, 'path_not_found');
});
