import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAllOrNothing } from '../../support/faults';
import { projectOf, projectWith } from '../../support/project';
import { summaryText, treeFiles } from '../../support/trees';
import { health, MIDWAY } from './support';

const sound = treeFiles(MIDWAY);
const changed = (name, from, to) => {
  assert.notEqual(sound[name].replace(from, to), sound[name]);
  return sound[name].replace(from, to);
};
const RELEASE =
  '## v1.0 Shop (Shipped: 2027-01-02)\n\n**Phases completed:** 1 phases, 1 plans, 4 tasks\n\n---\n\n';
const METRIC = '| Phase 01 P01 | 3min | 2 tasks | 4 files |\n';
const fiveColumns = (row) =>
  changed(
    'roadmap.md',
    /\| Phase \| Plans[^]*/,
    `| Phase | Milestone | Plans | Status | Completed |\n|---|---|---|---|---|\n${row}\n`,
  );

/** The code, the file, its damaged text, and its text once mended. */
const RESIDUE = [
  [
    'E005',
    'config.json',
    '{\n  "commit_docs": false\n  "mode": "yolo"\n}\n',
    '{\n  "commit_docs": false,\n  "mode": "yolo"\n}\n',
  ],
  ['STATE_ROADMAP_DRIFT', 'roadmap.md', changed('roadmap.md', '[x] 02-01', '[ ] 02-01'), sound['roadmap.md']],
  [
    'STATE_ROADMAP_DRIFT',
    'roadmap.md',
    changed('roadmap.md', '1/2 | In progress', '0/2 | Not started'),
    sound['roadmap.md'],
  ],
  [
    'STATE_ROADMAP_DRIFT',
    'roadmap.md',
    changed('roadmap.md', '1/1 | Complete', '1/1 | In progress'),
    sound['roadmap.md'],
  ],
  [
    'STATE_REQ_DRIFT',
    'requirements.md',
    changed('requirements.md', /\[x\]([^]*)Complete/, '[ ]$1Pending'),
    sound['requirements.md'],
  ],
  [
    'ROADMAP_SHIFTED_CELLS',
    'roadmap.md',
    fiveColumns('| 1. Dough | 1/1 | Complete | 2027-01-15 | - |'),
    fiveColumns('| 1. Dough | - | 1/1 | Complete | 2027-01-15 |'),
  ],
  [
    'ROADMAP_NO_TABLE',
    'roadmap.md',
    changed('roadmap.md', /\n## Progress[^]*/, ''),
    changed('roadmap.md', /2027-01-15([^]*)0\/0/, '-$10/TBD'),
  ],
  [
    'STATE_STRAY_TEXT',
    'state.md',
    changed('state.md', 'Concerns\n\nNone yet.', 'Concerns\n\n yet.\n- No flour'),
    changed('state.md', 'Concerns\n\nNone yet.', 'Concerns\n\n- No flour'),
  ],
  [
    'STATE_STRAY_METRICS',
    'state.md',
    changed('state.md', '\n## Accumulated', `\nA remark\n${METRIC}\n## Accumulated`),
    changed('state.md', '\n## Accumulated', `${METRIC}\nA remark\n\n## Accumulated`),
  ],
  [
    'STATE_STRAY_METRICS',
    'state.md',
    changed('state.md', /\| Phase \| Plans[^]*- \|\n/, `A remark\n${METRIC}`),
    changed('state.md', /(\| Phase \| Plans.*\n.*\n).*\n/, `A remark\n\n$1${METRIC}`),
  ],
  [
    'STATE_STACKED_FRONTMATTER',
    'state.md',
    changed('state.md', '\n# Project', '\n---\nstatus: planning\nowner: Ana\n---\n\n# Project'),
    changed('state.md', 'executing\n', 'executing\nowner: Ana\n'),
  ],
  [
    'TODO_STRAY_DATE',
    'todos/completed/sign.md',
    'completed: 2027-01-03\n---\ntitle: Sign\n---\n',
    '---\ncompleted: 2027-01-03\ntitle: Sign\n---\n',
  ],
  [
    'MILESTONE_REPEATED',
    'milestones.md',
    `# Milestones\n\n${RELEASE}${RELEASE}`,
    `# Milestones\n\n${RELEASE}`,
  ],
  ['MILESTONE_NO_TASKS', 'milestones.md', RELEASE.replace('4 tasks', '0 tasks'), RELEASE],
];
const ARCHIVE = { 'milestones/v1.0-phases/00-shop/00-01-summary.md': `${summaryText()}\n- **Tasks:** 4\n` };

for (const [code, name, damaged, mended] of RESIDUE) {
  test(`${code} is mended exactly, with a copy, however ${name} was saved`, async () => {
    for (const saved of [(text) => text, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
      const project = projectOf({ ...sound, ...ARCHIVE, [name]: saved(damaged) });
      const before = project.snapshot();

      const { status, repairable_count, repairs_performed } = await health(project, '--repair');

      assert.deepEqual(
        repairs_performed.map((repair) => repair.code),
        [code],
      );
      assert.equal(project.read(name), saved(mended));
      assert.equal(project.readFile(repairs_performed[0].backup), saved(damaged));
      assert.deepEqual([status, repairable_count], ['healthy', 0]);
      await project.run('undo');
      assert.deepEqual(project.snapshot(), before);
    }
  });
}

/** The code, the file, its text, and what the reported line holds. */
const FOR_A_PERSON = [
  ['ROADMAP_WRONG_YEAR', 'roadmap.md', changed('roadmap.md', '2027-01-15', '2002-01-15'), '2002'],
  [
    'PHASE_NUMBER_REPEATED',
    'roadmap.md',
    changed('roadmap.md', /(Phase |\| )3(?=[:.])/g, '$12'),
    '### Phase 2: Boxes',
  ],
  [
    'STATE_ROADMAP_DRIFT',
    'roadmap.md',
    changed('roadmap.md', '1/2 | In progress', '1/2 | Complete'),
    '2. Oven',
  ],
  [
    'ROADMAP_SHIFTED_CELLS',
    'roadmap.md',
    fiveColumns('| 1. Dough | 1/1 | Complete | 2027-01-15 | 2027-01-09 |'),
    '1. Dough',
  ],
  [
    'PLAN_FLATTENED',
    'phases/02-oven/02-02-plan.md',
    '---\nmust_haves:\n  artifacts: [path: "src/a.js]\n---\n',
    'artifacts',
  ],
  ['MILESTONE_REPEATED', 'milestones.md', RELEASE + RELEASE.replace('01-02', '01-09'), '01-09'],
];

for (const [code, name, text, onLine] of FOR_A_PERSON) {
  test(`${code} that would take a guess is reported with its line, and left alone`, async () => {
    const project = projectOf({ ...sound, [name]: text });
    const before = project.snapshot();
    const { codes, faults } = await health(project, '--repair');
    assert.deepEqual([codes, faults[0].repairable], [[code], false]);
    assert.ok(text.split('\n')[faults[0].line - 1].includes(onLine));
    assert.deepEqual(project.snapshot(), before);
  });
}

test('a repair never closes a phase, however finished it looks', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1, done: 1, verified: 'passed' }] });
  project.edit('roadmap.md', /\[x\] 01-01([^]*)1\/1 \| In progress/, '[ ] 01-01$10/1 | Not started');
  await health(project, '--repair');
  assert.match(project.read('roadmap.md'), /\[ \] \*\*Phase 1[^]*\[x\] 01-01[^]*1\/1 \| In progress/);
  assert.match(project.read('requirements.md'), /\[ \] \*\*BAKE-01/);
});

test('a tick without the evidence for it completes no requirement and no row', async () => {
  const unproved = [{ done: 1 }, { done: 1, verified: 'gaps_found' }, { done: 0, verified: 'passed' }];
  for (const sketch of unproved) {
    const project = projectWith({ phases: [{ name: 'Dough', plans: 1, ...sketch }] });
    project.edit('roadmap.md', '[ ] **Phase 1', '[x] **Phase 1');
    const before = project.snapshot();
    const { codes } = await health(project, '--repair');
    assert.deepEqual(codes.slice(0, 2), ['STATE_ROADMAP_DRIFT', 'STATE_REQ_DRIFT']);
    assert.deepEqual(project.snapshot(), before);
  }
});

test("a status of the user's own, and a tick with no summary, are left as they are", async () => {
  const project = projectWith(MIDWAY);
  project.edit('roadmap.md', /\[ \] 02-02([^]*)1\/2 \| In progress/, '[x] 02-02$10/2 | Blocked');
  project.edit('requirements.md', /\[x\]([^]*)Complete/, '[ ]$1Partial');
  await health(project, '--repair');
  assert.match(project.read('roadmap.md'), /\[x\] 02-02[^]*1\/2 \| Blocked/);
  assert.match(project.read('requirements.md'), /\[ \] \*\*BAKE-01[^]*Partial/);
});

test('a config beyond mending is replaced, and each replaced text has a copy of its own', async () => {
  const project = projectWith(MIDWAY);
  const copies = [];
  for (const text of ['{"mode": yolo', 'mode = yolo']) {
    project.write('config.json', text);
    copies.push((await health(project, '--repair')).repairs_performed[0].backup);
  }
  assert.deepEqual(copies.map(project.readFile), ['{"mode": yolo', 'mode = yolo']);
  assert.equal((await health(project)).status, 'healthy');
  assert.doesNotMatch(project.commitAll().git('ls-files'), /backups/);
});

test('a missing, skeletal or misplaced state ends up at the first open phase', async () => {
  const skeleton =
    '# Session State\n\n## Position\n\n**Status:** Resuming\n\n## Session Log\n\n- Lit the oven\n';
  const spoilers = [
    (project) => project.remove('state.md'),
    (project) => project.edit('state.md', '**Current Phase:** 2', '**Current Phase:** 9'),
    (project) => project.write('state.md', '---\ncurrent_phase: 9\n---\n\n# State\n'),
    (project) => project.write('state.md', skeleton),
  ];
  for (const spoil of spoilers) {
    const project = projectWith(MIDWAY);
    spoil(project);
    assert.equal((await health(project, '--repair')).status, 'healthy');
    assert.equal((await project.run('state snapshot')).current_phase, '2');
    if (spoil === spoilers.at(-1)) assert.match(project.read('state.md'), /Decisions[^]*- Lit the oven/);
  }
});

test('a repair that cannot be made leaves nothing behind, and the others are still made', async () => {
  const project = projectOf({
    ...sound,
    'roadmap.md': changed('roadmap.md', /(Phase |\| )3(?=[:.])/g, '$12'),
  });
  project.remove('state.md');
  project.remove('config.json');
  const { repairs_performed } = await health(project, '--repair');
  assert.deepEqual(
    repairs_performed.map(({ code, success }) => [code, success]),
    [
      ['W003', true],
      ['E004', false],
    ],
  );
  assert.deepEqual([project.has('config.json'), project.has('state.md')], [true, false]);
});

test('a dry run shows the repair and makes none', async () => {
  const project = projectOf({ ...sound, 'roadmap.md': changed('roadmap.md', '[x] 02-01', '[ ] 02-01') });
  const before = project.snapshot();
  const { diff } = await health(project, '--repair --dry-run');
  assert.deepEqual(diff.match(/^\+.*/gm), ['+++ b/.planning/roadmap.md', '+- [x] 02-01: Part 1']);
  assert.deepEqual(project.snapshot(), before);
});

test('a failure at any write of a repair leaves the old tree or the new', async () => {
  const files = { 'config.json': '{', 'roadmap.md': sound['roadmap.md'], 'project.md': sound['project.md'] };
  assert.ok((await assertAllOrNothing(() => projectOf(files), 'validate health --repair')) > 5);
});
