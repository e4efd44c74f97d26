// What counts as a phase's change, and where the phase began. Real git, but no test is run.
import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { emptyTree, lastCommitOfEachPlan } from '../../../../src/features/evidence/changes/base';
import { BASELINE_SUBJECT } from '../../../../src/features/evidence/changes/baseline';
import { changedLines } from '../../../../src/features/evidence/changes/changed-lines';
import { isTestPath, roleOf } from '../../../../src/features/evidence/changes/file-kinds';
import { workingText } from '../../../../src/features/evidence/changes/texts';
import { requirePhase } from '../../../../src/planning/phases';
import { BASELINE, FOLDER, PLAN, VERIFICATION } from '../../../support/phase-story';
import { emptyProject, projectWith } from '../../../support/project';
import { planText, summaryText, verificationText } from '../../../support/trees';

const head = (project) => project.git('rev-parse', 'HEAD');
const scopeOf = (project) => project.run('verify scope 1');

function planned(files: Record<string, string> = {}) {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }] });
  for (const [path, text] of Object.entries(files)) project.writeFile(path, text);
  return project.commitAll();
}

function commitFile(project, path: string, subject: string) {
  project.writeFile(path, subject);
  return head(project.commitAll(subject));
}

test("a file's role is told by its path", () => {
  for (const [role, paths] of Object.entries({
    code: ['a.js', 'docs/conf.py', 'tests/expected.md', 'requirements.txt', 'a.html'],
    document: ['a.md', 'docs/a.html', 'LICENSE', 'tests/README.md'],
    tooling: ['plan/a.js', '.claude/a.js'],
    lockfile: ['web/yarn.lock'],
    generated: ['a/node_modules/b.js'],
  }))
    for (const path of paths) assert.equal(roleOf(path, 'plan'), role, path);
  assert.deepEqual(['tests/a.js', 'a.test.js', 'latest.js'].map(isTestPath), [true, true, false]);
});

test('a line has changed if it is new, and not if it was only indented', () => {
  const project = emptyProject({ 'a.js': 'a\nb\nc\n' }).commitAll();
  project.writeFile('a.js', '  a\nnew\nb\nother\n');

  assert.deepEqual([...changedLines(project, head(project), ['a.js', 'gone.js'])[0].lines], [2, 4]);
});

test('no text is read from a folder, a file that is too large, or a link out of the project', () => {
  const project = emptyProject({ 'a/b.js': 'ab', 'c.js': 'abc' });
  symlinkSync(join(project.home, '.gitconfig'), join(project.dir, 'link'));

  assert.deepEqual(
    ['a/b.js', 'a', 'c.js'].map((path) => workingText(project, path, 2)),
    ['ab', undefined, undefined],
  );
  assert.equal(workingText(project, 'link'), undefined);
});

test('links and committed build output are changes, but not new output or a file that a sparse checkout lacks', async () => {
  const project = planned({
    'dist/kept.js': '',
    'away.js': '',
    'hidden.js': '',
    'gone.js': '',
    'link.js': '',
  });
  project.write(BASELINE, JSON.stringify({ v: 1, base: head(project) }));
  project.git('update-index', '--skip-worktree', 'away.js', 'hidden.js', 'link.js');
  for (const path of ['away.js', 'gone.js', 'link.js']) project.removeFile(path);
  for (const path of ['dist/kept.js', 'dist/new.js', 'hidden.js', 'yarn.lock'])
    project.writeFile(path, 'new');
  symlinkSync('nowhere', join(project.dir, 'link.js'));

  const { changed, excluded } = await scopeOf(project);

  assert.deepEqual([changed, excluded], [['dist/kept.js', 'gone.js', 'hidden.js', 'link.js'], ['yarn.lock']]);
});

test("with no baseline, a phase begins at its first plan's commit, and not at one of an earlier milestone", async () => {
  const project = projectWith({ phases: ['Dough'] }).commitAll();
  commitFile(project, 'old.js', 'feat(01-01): an earlier milestone');
  project.write(PLAN, planText());
  const base = commitFile(project, 'a.js', 'docs: plan');
  assert.equal((await scopeOf(project)).base, null);

  project.write(`${FOLDER}/01-01-summary.md`, summaryText());
  commitFile(project, 'b.js', 'Work under no plan');
  assert.equal((await scopeOf(project)).base, base);

  const before = head(project);
  commitFile(project, 'c.js', 'feat(01-01): first');
  commitFile(project, 'd.js', 'fix(01-01): second');
  assert.equal((await scopeOf(project)).base, before);
});

test("a phase whose plan's commit is the first of all began with nothing, unless its baseline names a lost commit", async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }] });
  commitFile(project, 'a.js', 'feat(01-01): all');
  assert.deepEqual((await scopeOf(project)).changed, ['a.js']);

  project.write(BASELINE, JSON.stringify({ v: 1, base: 'f'.repeat(40) }));
  assert.equal((await scopeOf(project)).base, null);
});

test('a baseline that is committed late, without code, does not move the base past the work', async () => {
  const project = planned();
  const base = head(project);
  commitFile(project, 'a.js', 'Work under no plan');
  project.write(BASELINE, JSON.stringify({ v: 1, base }));

  assert.equal((await scopeOf(project.commitAll('Papers'))).base, base);
});

test("a closed phase's verification goes stale by its own files, and not by those of later phases", async () => {
  const project = planned();
  const verified = commitFile(project, 'own.js', 'feat(01-01): own');
  project.write(VERIFICATION, verificationText({ more: `verified_commit: ${verified}\n` }));
  const state = async () => {
    const { json, exitCode } = await project.call('verify stale 1 --gate');
    return `${json.state} ${exitCode}`;
  };

  project.writeFile('later.js', '');
  assert.equal(await state(), 'stale 1');
  project.edit('roadmap.md', '[ ] **Phase 1', '[x] **Phase 1');
  assert.equal(await state(), 'fresh 0');
  project.writeFile('own.js', 'edited');
  assert.equal(await state(), 'stale 1');
});

test('a fingerprint that matches nothing is stale for an open phase, and tells nothing of a closed one', async () => {
  const project = planned();
  project.write(
    VERIFICATION,
    verificationText({ more: `verified_commit: ${head(project)}\nverified_fingerprint: v1-0\n` }),
  );

  assert.equal(await project.run('verify stale 1 --raw'), 'stale');
  project.edit('roadmap.md', '[ ] **Phase 1', '[x] **Phase 1');
  assert.equal(await project.run('verify stale 1 --raw --gate'), 'unknown');
});

test('a verification that names an older commit is tied to that commit, however late it was written', async () => {
  const project = planned();
  const seen = commitFile(project, 'a.js', 'feat(01-01): seen');
  commitFile(project, 'b.js', 'feat(01-01): unseen');
  project.write(VERIFICATION, verificationText({ more: `verified_commit: ${seen}\n` }));

  await project.call(`findings record --phase 1 --file .planning/${VERIFICATION}`);

  assert.equal(await project.run('verify stale 1 --raw'), 'stale');
});

test("the commit of a baseline shows where a rebase has moved the phase's base", async () => {
  const project = planned();
  const base = head(project);
  project.write(BASELINE, JSON.stringify({ v: 1, base: 'f'.repeat(40) }));

  assert.equal((await scopeOf(project.commitAll(`docs(01): ${BASELINE_SUBJECT}`))).base, base);
});

test("a submodule's new commit is a change, and a repository that merely lies in the project is none", async () => {
  const project = planned();
  const commitIn = (folder: string) => {
    project.git('init', '-q', '--template=', folder);
    project.git('-C', folder, 'commit', '-q', '--allow-empty', '-m', 'Work');
  };
  commitIn('module');
  project.write(BASELINE, JSON.stringify({ v: 1, base: head(project.commitAll()) }));
  commitIn('stray');
  project.git('update-index', '--assume-unchanged', 'module');
  assert.deepEqual((await scopeOf(project)).changed, []);

  commitIn('module');
  assert.deepEqual((await scopeOf(project)).changed, ['module']);
});

test("the last commit of each plan is sought since the phase's base, or in all history if it began with nothing", () => {
  const project = planned();
  const earlier = commitFile(project, 'a.js', 'feat(01-03): an earlier milestone');
  const [, ...last] = ['feat(01-01): a', 'fix(01-01): b', 'feat(01-02): c'].map((subject) =>
    commitFile(project, 'a.js', subject),
  );
  const since = (base: string) => lastCommitOfEachPlan(project, requirePhase(project.tree(), '1'), base);

  assert.deepEqual([since(earlier), since(emptyTree(project))], [last, [earlier, ...last]]);
});
