import assert from 'node:assert/strict';
import { test } from 'node:test';
import { emptyProject, projectWith } from '../../support/project';
import { writeProgram } from '../../support/scratch';

const lastCommit = (project) => project.git('show', '--name-only', '--format=', 'HEAD').split('\n');
// Put together here so that this file does not itself hold the shape of a credential.
const TOKEN = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');

test('only the named files are committed, and other staged work stays staged', async () => {
  const project = projectWith().commitAll();
  for (const path of ['app/[id].js', 'app/i.js', 'menu.txt']) project.writeFile(path, 'new\n');
  project.git('add', 'menu.txt');

  const { committed, hash } = await project.run('commit "feat: one page" --files app/[id].js');

  assert.deepEqual([committed, hash], [true, project.git('rev-parse', '--short', 'HEAD')]);
  assert.deepEqual(lastCommit(project), ['app/[id].js']);
  assert.equal(project.git('diff', '--cached', '--name-only'), 'menu.txt');
});

test('without --files the planning tree is committed, even as the first commit', async () => {
  const project = projectWith({ phases: ['Dough'] });
  project.writeFile('menu.txt', 'mine\n');
  project.git('init', '-q');

  await project.run('commit start the plan --type docs');

  assert.equal(project.git('log', '--format=%s'), 'docs: start the plan');
  assert.equal(project.git('status', '--porcelain'), '?? menu.txt');
  assert.equal(await project.run('commit again --raw'), 'nothing');
});

test('paths are taken from the folder of the call, in a project below the root of its repository', async () => {
  const project = emptyProject({ 'shop/.planning/config.json': '{}', 'shop/src/old.js': '' }).commitAll();
  project.writeFile('shop/src/oven.js', 'new\n');

  await project.run('commit "feat: oven" --files oven.js', { in: 'shop/src' });

  assert.deepEqual(lastCommit(project), ['shop/src/oven.js']);
});

test('a file that is missing or ignored stops the commit rather than being left out', async () => {
  const project = projectWith();
  project.writeFile('.gitignore', 'build/\n');
  project.commitAll();
  for (const path of ['src/a.js', 'build/a.js']) project.writeFile(path, 'new\n');

  assert.match(
    (await project.fail('commit x --files src/a.js src/typo.js')).message,
    /no file src\/typo\.js/,
  );
  assert.match((await project.fail('commit x --files src/a.js build/a.js')).message, /ignores build\/a\.js/);
  assert.equal(project.git('rev-list', '--count', 'HEAD'), '1');
});

test('planning files that are kept out of git are skipped as a success, and code is still committed', async () => {
  const project = projectWith({ config: { commit_docs: false } }).commitAll();
  project.edit('state.md', 'In progress', 'Paused');
  project.writeFile('src/a.js', 'new\n');

  assert.equal((await project.run('commit "docs: note"')).reason, 'skipped_commit_docs_false');
  await project.run('commit "feat: a" --files .');
  assert.deepEqual(lastCommit(project), ['src/a.js']);

  await project.run('config-set commit_docs true');
  project.writeFile('.gitignore', '.planning/\n');
  assert.equal((await project.run('commit "docs: note"')).reason, 'skipped_gitignored');
});

test('outside git, commit says so and exits 0', async () => {
  assert.equal((await projectWith().run('commit "docs: note"')).reason, 'not_a_git_repo');
});

test('a secret is refused by its shape and never repeated; a word in a path is no secret', async () => {
  const project = projectWith({
    config: { commit: { sensitive_patterns: ['token', '^private/'] } },
  }).commitAll();
  const files = {
    'src/tokenizer.js': 'split()\n',
    '.env.example': 'KEY=\n',
    'src/api.js': `\nkey = '${TOKEN}'\n`,
    '.env': 'KEY=1\n',
    'private/a.txt': '',
  };
  for (const [path, text] of Object.entries(files)) project.writeFile(path, text);

  const failure = await project.fail(['commit', 'x', '--files', ...Object.keys(files)]);

  assert.deepEqual(failure.safety_checks.sensitive_files_blocked.toSorted(), [
    '.env',
    'private/a.txt',
    'src/api.js',
  ]);
  assert.match(failure.message, /GitHub token on line 2/);
  assert.ok(!JSON.stringify(failure).includes(TOKEN));
  assert.equal((await project.run('commit x --files src/tokenizer.js .env.example')).committed, true);
});

test('a secret that is in history already does not block later changes to its file', async () => {
  const project = projectWith();
  project.writeFile('test/fixture.js', `'${TOKEN}'\n`);
  project.commitAll();
  project.writeFile('test/fixture.js', `// a made-up key\n'${TOKEN}'\n`);

  assert.equal((await project.run('commit x --files test/fixture.js')).committed, true);
});

test('a deletion is committed only when it is meant', async () => {
  const project = projectWith().commitAll();
  project.remove('state.md');

  assert.equal((await project.fail('commit x')).reason, 'deleted_files_detected');
  assert.equal((await project.call('commit x --raw')).stdout, 'blocked');
  await project.run('commit x --allow-deletions');
  assert.deepEqual(lastCommit(project), ['.planning/state.md']);
});

test("a commit that a hook refuses leaves git's index as it was", async () => {
  const project = projectWith().commitAll();
  writeProgram(project.dir, '.git/hooks/pre-commit', '#!/bin/sh\necho "lint failed" >&2\nexit 1\n');
  project.writeFile('a.js', 'new\n');

  const { reason, message } = await project.fail('commit x --files a.js');

  assert.deepEqual([reason, message], ['commit_failed', 'Git refused the commit: lint failed']);
  assert.equal(project.git('status', '--porcelain'), '?? a.js');
});

test('--dry-run lists the files and commits nothing; --amend adds to the last commit', async () => {
  const project = projectWith().commitAll('First');
  project.writeFile('a.js', 'new\n');

  assert.deepEqual((await project.run('commit x --files a.js --dry-run')).files, ['a.js']);
  await project.run('commit --amend --files a.js');

  assert.deepEqual([project.git('log', '--format=%s'), project.git('status', '--porcelain')], ['First', '']);
});

test('a CRLF .gitignore, or one with exceptions, keeps out only what it names', async () => {
  for (const ignore of ['node_modules\r\n\r\ndist\r\n', '.planning/*\n!.planning/state.md\n']) {
    const project = projectWith();
    project.writeFile('.gitignore', ignore);
    project.commitAll();
    assert.equal((await project.run('commit x --files .planning/state.md')).reason, 'nothing_to_commit');
    project.edit('state.md', 'In progress', 'Paused');

    assert.deepEqual((await project.run('commit x')).files, ['.planning/state.md']);
  }
});

test('a tree that git has always ignored is skipped', async () => {
  const project = projectWith();
  project.writeFile('.gitignore', '.planning/\n');
  project.commitAll();

  for (const line of ['commit x', 'commit x --files .planning/state.md'])
    assert.equal(await project.run(`${line} --raw`), 'skipped');
});

test('a file that is being untracked is not committed from the disk', async () => {
  const project = emptyProject({ '.env': 'KEY=\n' }).commitAll();
  project.writeFile('.gitignore', '.env\n');
  project.git('rm', '--cached', '.env');
  project.writeFile('.env', `KEY=${TOKEN}\n`);

  assert.match(
    (await project.fail('commit x --files .env .gitignore --allow-deletions')).message,
    /still on disk/,
  );
});

test('a repository that git refuses to open is an error, not a project without git', async () => {
  const project = projectWith().commitAll();

  const { error } = await project.fail('commit x', { env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' } });

  assert.equal(error, 'git_failed');
});
