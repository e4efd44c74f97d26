// The edges of what counts as a flaw in a tree, and of what may be mended without a guess.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { requirementDrift, roadmapDrift } from '../../src/planning/flaws/drift';
import { repeatedReleases, todosWithStrayDate, uncountedTasks } from '../../src/planning/flaws/file-residue';
import { missingProgressTable, shiftedCells } from '../../src/planning/flaws/roadmap-residue';
import { stackedFrontmatter, strayMetricRows, strayYet } from '../../src/planning/flaws/state-residue';
import { applyEdits } from '../../src/text/edits';
import { projectOf } from '../support/project';

/** For each flaw, the first file as mended, or the flaw's line if it takes a person. */
function mended(find, files: Record<string, string>) {
  const [source] = Object.values(files);
  return find(projectOf(files).tree()).map(({ edits, line }) => (edits ? applyEdits(source, edits) : line));
}

const BUILT = { 'phases/01-a/01-01-plan.md': '', 'phases/01-a/01-01-summary.md': '' };
const PROVED = { ...BUILT, 'phases/01-a/01-verification.md': '---\nstatus: passed\n---\n' };
const roadmap = (box: string, cells: string) =>
  `- [${box}] Phase 1: A\n\n| Phase | Plans | Status |\n|-|-|-|\n| 1. A | ${cells} |\n`;

test('a row that lags the disk is moved forward, and one that is ahead of it is not lowered', () => {
  for (const [box, cells, files, expected] of [
    [' ', '0/1 | Blocked', BUILT, [roadmap(' ', '1/1 | Blocked')]],
    [' ', '0/3 | Not started', BUILT, [roadmap(' ', '0/3 | In progress')]],
    [' ', '1/1 | Complete', PROVED, [5]],
    ['x', '1/1 | Planned', PROVED, [roadmap('x', '1/1 | Complete')]],
    ['x', '1/1 | Planned', BUILT, [5]],
    ['x', '1/2 | Planned', { ...PROVED, 'phases/01-a/01-02-plan.md': '' }, [5]],
    ['x', '1/1 | -', PROVED, []],
    ['x', '1/1 | Partial', PROVED, []],
  ] as const)
    assert.deepEqual(mended(roadmapDrift, { 'roadmap.md': roadmap(box, cells), ...files }), expected, cells);
});

test("a proved phase's requirement is completed, unless its row is someone's judgement", () => {
  const requirements = (box: string, status: string) =>
    `- [${box}] A-1: Mix\n- [ ] A-2: Bake\n\n| Id | Phase | Status |\n|-|-|-|\n| A-1 | 1 | ${status} |\n`;
  const found = (box: string, status: string) =>
    mended(requirementDrift, {
      'requirements.md': requirements(box, status),
      'roadmap.md': roadmap('x', '- | -'),
      ...PROVED,
    });
  const done = [requirements('x', 'Complete')];

  assert.deepEqual(
    [found(' ', 'Complete'), found('x', 'Pending'), found('x', 'Complete'), found(' ', 'Partial')],
    [done, done, [], []],
  );
});

test('shifted cells are put back only if the cell that is left over says nothing', () => {
  const table = (cells: string) => `| Phase | Milestone | Plans | Status |\n|-|-|-|-|\n| 1. A | ${cells} |\n`;
  const found = (cells: string) => mended(shiftedCells, { 'roadmap.md': table(cells) });

  for (const spare of ['-', 'Done'])
    assert.deepEqual(found(`1/1 | Done | ${spare}`), [table('- | 1/1 | Done')]);
  assert.deepEqual([found('1/1 | Done | Mine'), found('v1.0 | 1/1 | Done')], [[3], []]);
});

test('a progress table is missed under its empty heading, and is written from the disk', () => {
  const list =
    '- [ ] Phase 1: A\n- [x] Phase 2: B (completed 2027-01-15)\n- [ ] Phase 3: C\n- [ ] Phase 999.1: D\n';
  const found = (rest: string) => mended(missingProgressTable, { 'roadmap.md': list + rest, ...BUILT });

  assert.deepEqual(found('\n## Progress\n')[0].split('\n').slice(9), [
    '| 1. A | 1/1 | In progress | - |',
    '| 2. B | - | Complete | 2027-01-15 |',
    '| 3. C | 0/TBD | Not started | - |',
    '',
  ]);
  assert.deepEqual([found(''), found('\n## Progress\n\nSlow.\n')], [[], []]);
});

test("a stacked block gives up the user's keys and goes, unless a line of it cannot be read", () => {
  const found = (older: string) =>
    mended(stackedFrontmatter, { 'state.md': `---\na: new\n---\n${older}# S\n` });

  assert.deepEqual(found('---\na: old\nb: one\n---\n---\nb: two\nc: own\n---\n'), [
    '---\na: new\nb: one\nc: own\n---\n# S\n',
  ]);
  assert.deepEqual([found('---\na: old\ntorn\n---\n'), found('')], [[4], []]);
});

test('stray rows of metrics join their table or get one, and a stray "yet." goes only if it opens its list', () => {
  const [row, heading] = ['| Phase 1 P1 | a | b | c |\n', '## Performance Metrics\n'];
  for (const gap of ['', '\n'])
    assert.deepEqual(mended(strayMetricRows, { 'state.md': heading + gap + row }), [
      `${heading}\n| Phase | Plans | Total | Avg/Plan |\n|---|---|---|---|\n${row}`,
    ]);
  const table = `${heading}| a | b | c | d |\n|-|-|-|-|\n`;
  assert.deepEqual(mended(strayMetricRows, { 'state.md': `${table}\nNote\n${row}` }), [
    `${table}${row}\nNote\n`,
  ]);
  assert.deepEqual(
    ['yet.\n', 'yet.\n- a\n', 'Not\nyet.\n'].map((list) =>
      mended(strayYet, { 'state.md': `## Blockers\n${list}` }),
    ),
    [['## Blockers\nNone yet.\n'], ['## Blockers\n- a\n'], []],
  );
});

test("a todo's date is moved only if it hides frontmatter", () => {
  const found = (text: string) => mended(todosWithStrayDate, { 'todos/done/a.md': text });

  assert.deepEqual(found('completed: D\n---\na: b\n---\n'), ['---\ncompleted: D\na: b\n---\n']);
  assert.deepEqual([found('completed: D\nText\n'), found('Title\n---\n')], [[], []]);
});

test("a release's second entry goes if it says the same, and its tasks are counted only from whole records", () => {
  const entry = '## v1.0 A\n\n**Phases completed:** 1 phase, 2 plans, 0 tasks\n';
  const counted = (second: string) =>
    mended(uncountedTasks, {
      'milestones.md': entry,
      'milestones/v1.0-phases/01-a/01-01-summary.md': 'Tasks: 2\n',
      'milestones/v1.0-phases/01-a/01-02-summary.md': second,
    });

  assert.deepEqual(mended(repeatedReleases, { 'milestones.md': entry + entry }), [entry]);
  assert.deepEqual(mended(repeatedReleases, { 'milestones.md': `${entry}## v1.0 B\n` }), [4]);
  assert.deepEqual([counted('Tasks: 3\n'), counted('')], [[entry.replace('0 tasks', '5 tasks')], [3]]);
});

test('a phase that has shipped or was set aside has no bookkeeping to lag', () => {
  const lagging = roadmap(' ', '0/1 | Not started');
  for (const text of [`## ✅ v1.0 A\n\n${lagging}`, lagging.replace(': A', ': A (deferred)')])
    assert.deepEqual(mended(roadmapDrift, { 'roadmap.md': text, ...BUILT }), []);
});
