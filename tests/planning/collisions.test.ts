// Colliding numbers, settled with a past that is given. clones.test.ts has real branches.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { settlePhases } from '../../src/planning/collisions/phases';
import { planQuickMoves } from '../../src/planning/collisions/quick-tasks';
import { EditableTree } from '../../src/planning/tree';
import { Draft } from '../../src/store/draft';
import { projectOf } from '../support/project';

const NO_PAST = {
  former: [],
  isPublished: () => false,
  isPublishedLine: () => false,
  timeOf: (_path, line: number) => line,
  meantOn: () => undefined,
};

function draftOf(files: Record<string, string>) {
  const project = projectOf(files);
  const tree = new EditableTree(project.tree().root, new Draft(project.dir));
  return { tree, read: (path: string) => tree.files.text(`.planning/${path}`) };
}

const headings = (...titles: string[]) => titles.map((title) => `### Phase ${title}\n`).join('\n');

function settled(roadmap: string, past = {}, files = {}) {
  const { tree, read } = draftOf({ 'roadmap.md': roadmap, ...files });
  return { ...settlePhases(tree, { ...NO_PAST, ...past }), read, roadmap: read('roadmap.md') };
}

test('the published phase keeps its number, or else the older, and the other goes last', () => {
  const roadmap = headings('1: Van', '1: Cakes', '2: Till');

  assert.equal(settled(roadmap).roadmap, headings('1: Van', '2: Till', '3: Cakes'));
  assert.equal(
    settled(roadmap, { isPublished: ({ slug }) => slug === 'cakes' }).roadmap,
    headings('1: Cakes', '2: Till', '3: Van'),
  );
});

test('an inserted phase stays below its parent, and a whole one passes over the backlog', () => {
  const newNumbers = (...titles: string[]) => settled(headings(...titles)).moves.map(({ to }) => to);

  assert.deepEqual(newNumbers('1: A', '1.1: B', '1.1: C', '1.12: D', '2.20: E'), ['1.13']);
  assert.deepEqual(newNumbers('1: A', '1: B', '2: C (BACKLOG)', '7: D (BACKLOG)', '999.1: E'), ['3']);
});

test("a mention moves if its words, its place or its author say which phase it means, and otherwise it's listed", () => {
  const roadmap = '### Phase 1: Van\nPhase 1 is big\n\n### Phase 1: Cakes\nPhase 1 is sweet\n';
  const notes = 'Phase 1: Cakes\nPhase 1: Van\nPhase 1, by a baker\nPhase 1, by anyone\n';
  const meantOn = (path: string, line: number) =>
    path.endsWith('notes.md') && line === 2 ? 'cakes' : undefined;
  const result = settled(
    roadmap,
    { meantOn },
    { 'notes.md': notes, 'phases/01-cakes/01-context.md': 'Phase 1\n' },
  );

  assert.equal(result.roadmap, roadmap.replace('1: Cakes\nPhase 1', '2: Cakes\nPhase 2'));
  assert.equal(
    result.read('notes.md'),
    notes.replace('1: Cakes', '2: Cakes').replace('1, by a ', '2, by a '),
  );
  assert.equal(result.read('phases/02-cakes/02-context.md'), 'Phase 2\n');
  assert.deepEqual(result.unsure, [{ file: '.planning/notes.md', line: 4, text: 'Phase 1, by anyone' }]);
});

test("files under a phase's former number join its folder, unless the other side wrote something else there", () => {
  const past = { former: [{ id: '2', slug: 'van' }] };
  const joined = (theirs: string) =>
    settled(headings('1: Van'), past, {
      'phases/01-van/01-context.md': 'ours',
      'phases/02-van/02-context.md': theirs,
      'phases/02-van/02-01-plan.md': 'plan',
    });
  const { read, moves } = joined('ours');

  assert.deepEqual(
    [read('phases/01-van/01-01-plan.md'), read('phases/02-van/02-context.md')],
    ['plan', undefined],
  );
  assert.deepEqual(moves, [{ name: 'Van', from: '2', to: '1' }]);
  assert.deepEqual(settled(headings('1: Van'), past).moves, []);
  assert.throws(() => joined('theirs'), { code: 'files_collide' });
});

test('the later of two quick tasks gets a new number in its row, its files and whatever points to them', () => {
  const table = (...rows: string[]) =>
    `## Quick Tasks\n| # | Task |\n|-|-|\n${rows.map((row) => `| ${row} |\n`).join('')}`;
  const { tree, read } = draftOf({
    'state.md': table('1 | Sweep the floor', '1 | Paint the door', '2 | Oil'),
    'quick/1-sweep/1-plan.md': 'Quick task 1',
    'quick/1-paint/1-plan.md': 'Quick task 1, in 1-plan.md',
    'quick/2-other/2-plan.md': '',
    'notes.md': 'See quick/1-paint/1-plan.md and quick task 1.',
  });

  assert.deepEqual(planQuickMoves(tree, NO_PAST)(tree), [{ name: 'Paint the door', from: 1, to: 3 }]);
  assert.deepEqual(['state.md', 'quick/1-sweep/1-plan.md', 'quick/3-paint/3-plan.md', 'notes.md'].map(read), [
    table('1 | Sweep the floor', '2 | Oil', '3 | Paint the door'),
    'Quick task 1',
    'Quick task 3, in 3-plan.md',
    'See quick/3-paint/3-plan.md and quick task 1.',
  ]);
});

test('in a folder that two phases shared, only the files of the one that moves go with it', () => {
  const files = { 'reviews/01/a.md': '# Phase 1: Cakes\n', 'reviews/01/b.md': '# Phase 1: Van\n' };
  const { read } = settled(headings('1: Van', '1: Cakes'), {}, files);

  assert.deepEqual(['reviews/02/a.md', 'reviews/01/b.md'].map(read), [
    '# Phase 2: Cakes\n',
    '# Phase 1: Van\n',
  ]);
});

test("a phase's new number joins the line of its own milestone", () => {
  const milestones = '## ✅ v1.0 A - Phase 1\n\n## 🚧 v2.0 B - Phase 2\n\n';

  assert.equal(
    settled(milestones + headings('2: Van', '2: Cakes')).roadmap,
    milestones.replace('Phase 2', 'Phases 2-3') + headings('2: Van', '3: Cakes'),
  );
});

test("the state's current phase moves if it has the name of the phase that does", () => {
  const state = (number: number, name: string) =>
    `Current Phase: ${number}\nCurrent Phase Name: ${name}\nSee Phase 1.\n`;
  const after = (name: string) =>
    settled(headings('1: Van', '1: Cakes'), {}, { 'state.md': state(1, name) }).read('state.md');

  assert.deepEqual(['Cakes', 'Van'].map(after), [state(2, 'Cakes'), state(1, 'Van')]);
});

test('a published quick task keeps its number, though it is the later', () => {
  const { tree } = draftOf({
    'state.md': '## Quick Tasks\n| # | Task |\n|-|-|\n| 1 | Sweep |\n| 1 | Paint |\n',
  });
  const past = { ...NO_PAST, isPublishedLine: (_path, text: string) => text.includes('Paint') };

  assert.deepEqual(planQuickMoves(tree, past)(tree), [{ name: 'Sweep', from: 1, to: 2 }]);
});

test("a milestone's range covers both claims, so it is not listed as a mention to look at", () => {
  const milestones = '## Milestones\n\n- 🚧 **v1.0 Shop** - Phase 1 (in progress)\n\n## Phases\n\n';

  assert.deepEqual(settled(milestones + headings('1: Van', '1: Cakes')).unsure, []);
});
