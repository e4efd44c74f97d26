import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toPhaseId } from '../../src/planning/phase-id';
import { decimalsOf, nextWholeNumber } from '../../src/planning/phase-numbers';
import {
  allPhases,
  findPhase,
  milestonePhases,
  nextOpenPhase,
  phaseDetails,
  phaseFilePath,
} from '../../src/planning/phases';
import { findPlanIn, readKeyLink, readPlan } from '../../src/planning/plan';
import { measureProgress } from '../../src/planning/progress';
import { unrecordedQuickNumber } from '../../src/planning/quick-tasks';
import { shippedIds, shippedLines } from '../../src/planning/renumber/shipped';
import { movePosition } from '../../src/planning/state/position';
import { readPosition, readState } from '../../src/planning/state/state';
import { EditableTree } from '../../src/planning/tree';
import { Draft } from '../../src/store/draft';
import { projectOf, projectWith } from '../support/project';

const treeOf = (roadmap: string, ...folders: string[]) =>
  projectOf({
    'roadmap.md': roadmap,
    ...Object.fromEntries(folders.map((path) => [`${path}/a.md`, ''])),
  }).tree();

test('of folders that share a number, each goes to the phase whose name fits it best, and to no other', () => {
  const foldersOf = (roadmap: string, ...slugs: string[]) =>
    allPhases(treeOf(roadmap, ...slugs.map((slug) => `phases/01-${slug}`))).map(({ folder }) => folder?.slug);
  const reused = '## ✅ v1.0 A\n### Phase 1: Rye dough\n## v2.0 B\n### Phase 1: Oven\n';

  assert.deepEqual(foldersOf('### Phase 1: Rye dough\n', 'a-rye', 'dough-rye', 'rye-dough'), [
    'rye-dough',
    'a-rye',
    'dough-rye',
  ]);
  assert.deepEqual(foldersOf(reused, 'rye'), ['rye', undefined]);
  assert.deepEqual(foldersOf(reused, 'other'), [undefined, 'other']);
});

test("an archived folder is a phase's only if that phase is finished, or the roadmap no longer has it", () => {
  const found = (roadmap: string) =>
    findPhase(treeOf(roadmap, 'milestones/v1.0-phases/01-old'), toPhaseId('1'));

  assert.deepEqual(
    ['- [ ] Phase 1: A\n', '- [x] Phase 1: A\n', '']
      .map(found)
      .map(({ folder, complete }) => [folder?.slug, complete]),
    [
      [undefined, false],
      ['old', true],
      ['old', true],
    ],
  );
});

test('a folder counts towards the milestone only while the roadmap has no phases, and the backlog never', () => {
  const counted = (roadmap: string) =>
    milestonePhases(treeOf(roadmap, 'phases/02-b', 'phases/999.1-c')).map(({ id }) => id);

  assert.deepEqual([counted(''), counted('### Phase 1: A\n')], [['2'], ['1']]);
});

test('the next open phase is the first after this one, or else the first of all', () => {
  const tree = treeOf('- [ ] Phase 1: A\n- [ ] Phase 2: B\n- [ ] Phase 3: C\n');

  assert.deepEqual(
    ['2', '3'].map((id) => nextOpenPhase(tree, toPhaseId(id)).id),
    ['3', '1'],
  );
});

test('a new number passes what has shipped and what is parked, but not what the open milestone only claims', () => {
  const next = (more: string) => nextWholeNumber(treeOf(`- [ ] Phase 2: A\n${more}\n`));

  assert.equal(next('- [ ] Phase 3: B (BACKLOG)\n- [ ] Phase 9: C (BACKLOG)'), '4');
  assert.equal(next('- ✅ v1.0 A - Phases 1-5'), '6');
  assert.equal(next('- 🚧 v1.0 A - Phases 1-5'), '3');
  assert.deepEqual(
    decimalsOf(treeOf('', 'phases/02.3.1-a', 'phases/02.1-b', 'phases/21-c'), toPhaseId('2')),
    {
      existing: ['2.1', '2.3'],
      next: '2.4',
    },
  );
});

test('progress weighs phases alike, and stays below 100% until the gate has closed each', () => {
  const percent = (...phases) => measureProgress(projectWith({ phases }).tree()).percent;

  assert.equal(percent({ name: 'A', plans: 4, done: 2 }, 'B'), 25);
  assert.deepEqual(
    [percent({ name: 'A', plans: 1, done: 1 }), percent({ name: 'A', complete: true })],
    [99, 100],
  );
});

test("a plan is named by its id, its number or its file, and never by another phase's id", () => {
  const found = (reference: string) =>
    findPlanIn({ id: toPhaseId('2') }, [{ id: '02-01' }, { id: '02-02-oven' }], reference)?.id;

  assert.deepEqual(['1', '2-2', 'a/02-01-PLAN.md', '03-01', 'x'].map(found), [
    '02-01',
    '02-02-oven',
    '02-01',
    undefined,
    undefined,
  ]);
});

test('a key link needs a start, and an end or a pattern', () => {
  const links = [{ from: 'a', to: 'b' }, { from: 'a', pattern: 'b' }, { from: 'a' }, { to: 'b' }];

  assert.deepEqual(
    links.map((link) => readKeyLink(link) !== undefined),
    [true, true, false, false],
  );
});

test('a quick task is recorded under the number of its folder, unless the state has that one', () => {
  const state = '## Quick Tasks\n| # | Task |\n|-|-|\n| 2 | A |\n';
  const number = (files) => unrecordedQuickNumber(projectOf(files).tree());

  assert.deepEqual(
    [{}, { 'quick/2-a/a.md': '' }, { 'quick/2-a/a.md': '', 'state.md': state }].map(number),
    [1, 2, 3],
  );
});

test("a phase's plans are in the order of their numbers, padded or not", () => {
  const project = projectOf({ 'phases/01-a/01-10-plan.md': '', 'phases/01-a/01-9-plan.md': '' });

  assert.deepEqual(
    allPhases(project.tree())[0].plans.map(({ id }) => id),
    ['01-9', '01-10'],
  );
});

test('a stub takes its criteria from the section of its own name in the history, and a whole section takes none', () => {
  const moved = (name: string) => `### Phase 1: ${name}\n**Success Criteria:** ${name}\n`;
  const criteriaOf = (roadmap: string) => {
    const tree = projectOf({ 'roadmap.md': roadmap, 'roadmap-history.md': moved('A') + moved('B') }).tree();
    return phaseDetails(tree, allPhases(tree)[0]).successCriteria.join();
  };

  assert.deepEqual(
    ['A\n**Goal:** G', 'A\n**Plans:** 1', 'C\n**Goal:** G', 'C\nSee roadmap-history.md'].map((rest) =>
      criteriaOf(`### Phase 1: ${rest}\n`),
    ),
    ['A', '', '', 'B'],
  );
});

test("a shipped milestone's lines are history in the roadmap and in its history file, and in no other", () => {
  const section = '### Phase 1: A\n';
  const table = '| Phase | Milestone | Status |\n|-|-|-|\n| 1. A | v1.0 | Done |\n| 2. B | - | - |\n';
  const tree = projectOf({
    'roadmap.md': `- ✅ v1.0 X - Phase 1\n${section}### Phase 2: B\n## Progress\n${table}`,
    'roadmap-history.md': `# H\n${section}Old\n`,
    'state.md': section,
  }).tree();
  const linesIn = (name: string) =>
    [...shippedLines(tree, { path: `.planning/${name}.md` })].sort((a, b) => a - b);

  assert.deepEqual(['roadmap', 'roadmap-history', 'state'].map(linesIn), [[0, 1, 6], [1, 2], []]);
});

test("the state's position follows from the phase's plans", () => {
  const positionAt = (plans: number, done: number, status?: string) => {
    const project = projectWith({ phases: [{ name: 'A', plans, done }] });
    const tree = new EditableTree(project.tree().root, new Draft(project.dir));
    movePosition(tree, toPhaseId('1'), 'Moved', status);
    const position = readPosition(readState(tree));
    return `${position.plan}: ${position.status}`;
  };

  assert.deepEqual(
    [positionAt(0, 0), positionAt(2, 0), positionAt(2, 0, 'In progress'), positionAt(3, 1), positionAt(2, 2)],
    [
      'Not started: Ready to plan',
      'Not started: Ready to execute',
      '1: In progress',
      '2: In progress',
      '2: Ready for verification',
    ],
  );
});

test('a plan is autonomous unless it says otherwise or has a checkpoint', () => {
  const isAutonomous = (text: string) =>
    readPlan(projectOf({ 'a.md': text }).tree(), '.planning/a.md').autonomous;

  assert.deepEqual(
    ['<task></task>', '---\nautonomous: false\n---\n', '<task type="checkpoint:decision"></task>'].map(
      isAutonomous,
    ),
    [true, false, false],
  );
});

test('the numbers that have shipped are those that a shipped milestone claims, less what it left out', () => {
  const tree = treeOf('- ✅ v1.0 A - Phases 1-3 (without Phase 2)\n- 🚧 v2.0 B - Phase 4\n');

  assert.deepEqual([...shippedIds(tree)], ['1', '3']);
});

test("a phase's new file takes the tree's letter case if it is markdown, and otherwise its own extension", () => {
  const tree = projectWith({ phases: ['Dough'], upperCase: true }).tree();
  const [phase] = allPhases(tree);

  assert.deepEqual(
    [phaseFilePath(tree, phase, 'review'), phaseFilePath(tree, phase, 'baseline', 'json')],
    ['.planning/phases/01-dough/01-REVIEW.md', '.planning/phases/01-dough/01-baseline.json'],
  );
});
