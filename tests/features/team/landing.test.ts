import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { carryOut, describeRequest, readyRequest } from '../../../src/features/team/landing/confirm';
import { APPROVAL_VARIABLE, confirmByToken } from '../../../src/features/team/landing-verbs';
import { panTools, runNode } from '../../support/built';
import { VERIFICATION } from '../../support/phase-story';
import { projectWith, type Project } from '../../support/project';
import { pullRequest } from '../../support/pull-request';

// The shop has one oven, and fails if anything is burnt.
const CHECK = 'test $(ls oven | wc -l) -le 2 && test ! -e burnt';

function bakery() {
  const project = projectWith({ config: { workflow: { test_command: CHECK } } });
  project.writeFile('oven/door', 'shut\n');
  project.commitAll().git('branch', '-M', 'main');
  return project;
}

function branchWith(project: Project, name: string, files: Record<string, string>) {
  project.git('switch', '-qc', name, 'main');
  for (const [path, text] of Object.entries(files)) project.writeFile(path, text);
  project.commitAll(`Work on ${name}`).git('switch', '-q', 'main');
}

const byToken = (project: Project, branch: string, approval?: string) =>
  confirmByToken.orchestrate(
    { branch },
    { project, tree: { exists: false }, env: { [APPROVAL_VARIABLE]: approval }, dryRun: false },
  );

test('a worktree is cleaned up only once its work is somewhere else', async () => {
  const project = bakery();
  const fees = await project.run('worktree create Late fees');
  const search = await project.run('worktree create search');
  const idle = await project.run('worktree create idle');
  assert.equal(fees.branch, 'army/late-fees');
  assert.equal((await project.fail('worktree create "late fees"')).error, 'worktree_exists');
  writeFileSync(join(search.worktree_path, 'draft.js'), 'unsaved');
  project.git('-C', fees.worktree_path, 'commit', '-q', '--allow-empty', '-m', 'Fees');

  // To have been pushed is not to have been merged.
  project.git('update-ref', 'refs/remotes/origin/army/late-fees', fees.branch);

  assert.deepEqual((await project.run('worktree cleanup --dry-run')).deleted_branches, ['army/idle']);
  assert.equal((await project.run('worktree list')).count, 3);
  const first = await project.run('worktree cleanup');
  assert.deepEqual(first.removed_worktrees, [idle.worktree_path]);
  assert.deepEqual(
    first.kept.map(({ reason }) => reason),
    ['its commits are not merged', 'it has uncommitted changes in draft.js'],
  );
  assert.equal((await project.fail('worktree remove search')).error, 'worktree_in_use');
  assert.equal((await project.fail('worktree remove .')).error, 'worktree_not_found');
  const removal = await project.run('worktree remove late-fees --branch army/late-fees');
  assert.deepEqual([removal.removed, removal.branch_deleted], [true, false]);

  project.git('merge', '-q', 'army/late-fees');
  assert.deepEqual((await project.run('worktree cleanup')).deleted_branches, ['army/late-fees']);
  assert.equal((await project.run('worktree cleanup --force')).clean, true);
  assert.equal(existsSync(`${project.dir}.worktrees`), false);
});

test('preflight says whose fault a failure is, and touches nothing', async () => {
  const project = bakery();
  branchWith(project, 'rye', { 'oven/rye': '' });
  branchWith(project, 'sign', { sign: 'Open' });
  branchWith(project, 'spelt', { 'oven/spelt': '' });
  branchWith(project, 'other-sign', { sign: 'Closed' });
  branchWith(project, 'careless', { burnt: '' });
  const before = [project.snapshot(), project.git('for-each-ref')];
  const verdictOf = async (words: string) => {
    const { verdict, culprits } = await project.run(`worktree preflight --branches ${words}`);
    return [verdict, ...culprits];
  };

  assert.deepEqual(await verdictOf('rye,sign'), ['clean']);
  assert.deepEqual(await verdictOf('sign other-sign'), ['conflict', 'other-sign']);
  assert.deepEqual(await verdictOf('rye sign spelt'), ['break_together', 'rye', 'spelt']);
  assert.deepEqual(await verdictOf('rye careless'), ['branch_fails', 'careless']);
  assert.deepEqual(await verdictOf('rye --base careless'), ['base_failing']);
  assert.deepEqual([project.snapshot(), project.git('for-each-ref')], before);
  project.write('config.json', '{}');
  assert.deepEqual(await verdictOf('rye'), ['no_test']);
});

test('a request is refused for failing tests, and for a phase ticked by hand', async () => {
  const project = bakery();
  branchWith(project, 'careless', {
    burnt: '',
    '.planning/config.json': '{"workflow":{"test_command":"true"}}',
  });
  const ticked = project.read('roadmap.md').replace('- [ ] **Phase 1', '- [x] **Phase 1');
  branchWith(project, 'boast', { '.planning/roadmap.md': ticked });

  assert.equal((await project.run('merge request careless')).status, 'refused');
  assert.match((await project.run('merge request boast')).reasons[0], /^Phase 1: /);
  assert.equal((await project.fail('merge confirm boast')).error, 'request_refused');
  assert.equal((await project.fail('merge request main --into boast')).error, 'nothing_to_merge');
});

test('a request is refused for a ticked phase that has the name of a finished one', async () => {
  const project = projectWith({ phases: [{ name: 'Polish', complete: true }, 'Polish'] });
  project.commitAll().git('branch', '-M', 'main');
  const ticked = project.read('roadmap.md').replace('- [ ] **Phase 2', '- [x] **Phase 2');
  branchWith(project, 'boast', { '.planning/roadmap.md': ticked });

  assert.match((await project.run('merge request boast')).reasons[0], /^Phase 2: /);
});

test('a request holds a ticked phase to all that an open one has to show', async () => {
  const project = await pullRequest();
  assert.deepEqual((await project.run('merge request work --into main')).reasons, []);

  project.writeFile('src/late.js', 'exports.late = 1;\n');
  project.commitAll('After the verification');

  assert.match(
    (await project.run('merge request work --into main')).reasons.join(),
    /^Phase 1: .*src\/late\.js/,
  );
});

test('a request gates an open phase that it is told of', async () => {
  const project = await pullRequest({ after: (played) => played.remove(VERIFICATION) }, { ticked: false });
  project.commitAll('Unverified');

  assert.equal((await project.run('merge request work --into main')).ok, true);
  assert.match((await project.run('merge request work --into main --phase 1')).reasons[0], /^Phase 1: /);
});

test('a request is refused for a branch that leaves no tests to run', async () => {
  const project = projectWith();
  project.writeFile('Makefile', 'test:\n\ttrue\n');
  project.commitAll().git('branch', '-M', 'main');
  branchWith(project, 'lazy', { Makefile: 'all:\n\ttrue\n' });

  assert.match((await project.run('merge request lazy')).reasons[0], /lazy.*no tests/);
});

test('without a terminal the command line merges nothing, whatever is in its environment', async () => {
  const project = bakery();
  branchWith(project, 'rye', { 'oven/rye': '' });
  assert.equal((await project.fail('merge confirm rye')).error, 'no_merge_request');
  const { request_id: id } = await project.run('merge request rye');

  const { stdout } = await runNode(project, [panTools, 'merge', 'confirm', 'rye'], {
    [APPROVAL_VARIABLE]: id,
  });

  assert.equal(JSON.parse(stdout).error, 'needs_terminal');
  assert.equal((await project.run('merge list')).count, 1);
  assert.match(describeRequest(project, readyRequest(project, 'rye')), /Work on rye[^]*tests pass/);
});

test('a token approves one commit of one branch', async () => {
  const project = bakery();
  branchWith(project, 'army/rye', { 'oven/rye': '' });
  const { request_id: old } = await project.run('merge request army/rye --squash');
  project.git('switch', '-q', 'army/rye');
  project.commitAll('One more').git('switch', '-q', 'main');
  assert.throws(() => byToken(project, 'army/rye', old), { code: 'request_outdated' });
  const { request_id: id } = await project.run('merge request army/rye --squash');
  for (const approval of [undefined, old])
    assert.throws(() => byToken(project, 'army/rye', approval), { code: 'approval_missing' });

  assert.equal(byToken(project, 'army/rye', `${old},${id}`).merged, true);

  assert.equal(project.git('log', '--format=%s'), 'Merge army/rye\nStart');
  assert.deepEqual((await project.run('worktree cleanup')).deleted_branches, ['army/rye']);
});

test('a confirmed merge that conflicts with what came in meanwhile is taken back whole', async () => {
  const project = bakery();
  branchWith(project, 'open', { sign: 'Open', menu: 'Rye' });
  branchWith(project, 'closed', { sign: 'Closed' });
  for (const branch of ['open', 'closed']) await project.run(`merge request ${branch}`);
  carryOut(project, readyRequest(project, 'closed'));

  assert.match(describeRequest(project, readyRequest(project, 'open')), /main has moved/);
  assert.throws(() => carryOut(project, readyRequest(project, 'open')), { code: 'merge_conflict' });
  assert.deepEqual([project.git('status', '--porcelain'), project.hasFile('.git/MERGE_HEAD')], ['', false]);
});
