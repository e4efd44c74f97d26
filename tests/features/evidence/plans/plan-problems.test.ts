import assert from 'node:assert/strict';
import { test } from 'node:test';
import { planProblems } from '../../../../src/features/evidence/plans/plan-problems';
import { allPhases } from '../../../../src/planning/phases';
import { projectWith } from '../../../support/project';
import { planText } from '../../../support/trees';

const [FIRST, SECOND] = ['01', '02'].map((plan) => `phases/01-dough/01-${plan}-plan.md`);
const FOCUS = '- Task 1: an empty order (test/order.test.js)';

function planned(done = 0) {
  const project = projectWith({
    phases: [
      { name: 'Dough', plans: 2, done },
      { name: 'Oven', plans: 1 },
    ],
  });
  for (const path of [FIRST, SECOND])
    project.write(
      path,
      `${project.read(path)}\n## Review Focus\n\n${FOCUS}\n\n<output>\n- A summary\n</output>\n`,
    );
  return project;
}

function errorsOf(project) {
  const tree = project.tree();
  return planProblems(tree, allPhases(tree)[0]).errors;
}

test('sound plans have no problems, however they are saved', async () => {
  const project = planned();
  project.write(
    FIRST,
    `\uFEFF${project.read(FIRST).replace(FOCUS, 'None — it only renames').replaceAll('\n', '\r\n')}`,
  );
  assert.deepEqual(errorsOf(project), []);
  for (const check of ['plan-set', 'review-focus', 'decisions'])
    assert.equal(await project.run(`verify ${check} 1 --raw`), 'valid');
});

for (const [path, from, to, expected] of [
  [FIRST, 'type: execute\n', '', /^Plan 01-01: Missing required frontmatter field: type/],
  [FIRST, /<action>.*/, '', /Task 1 is missing <action>/],
  [FIRST, '</task>', '', /no closing/],
  [
    FIRST,
    '</tasks>',
    '<task type="checkpoint:human-action"><action>Light it</action></task>',
    /autonomous: false/,
  ],
  [FIRST, 'depends_on: []', 'depends_on: [01]', /depends on itself/],
  [FIRST, 'depends_on: []', 'depends_on: [01-07]', /01-07, which does not exist/],
  [FIRST, 'depends_on: []', 'depends_on: [02-01]', /later phase/],
  [FIRST, 'depends_on: []', 'depends_on: [01-02]', /cycle: 01-01 -> 01-02 -> 01-01/],
  [
    SECOND,
    'wave: 2',
    'wave: 1',
    /Move it to wave 2[^]*01-01 and 01-02 are in wave 1 and all change src\/dough.js/,
  ],
  ['roadmap.md', 'BAKE-01', 'BAKE-01, BAKE-02', /No plan claims BAKE-02/],
  [FIRST, '## Review Focus', '', /no "## Review Focus"/],
  [FIRST, FOCUS, 'None', /without a reason/],
  [FIRST, FOCUS, '- Task 3: an empty order', /Task 3, which the plan does not have[^]*names no test/],
  [FIRST, FOCUS, `${FOCUS}\n`.repeat(6), /has 6 items/],
] as const) {
  test(`plans are sent back with ${expected.source}`, () => {
    const project = planned();
    project.edit(path, from, to);
    assert.match(errorsOf(project).join('\n'), expected);
  });
}

test('a plan with a summary is history', () => {
  const project = planned(1);
  project.write(FIRST, planText().replace(/<action>.*/, ''));
  project.edit(SECOND, 'wave: 2', 'wave: 1');
  assert.deepEqual(errorsOf(project), []);
});

test('plan-structure lists the parts of each task, and a missing <verify> is a warning', async () => {
  const project = planned();
  project.edit(FIRST, /<verify>.*/, '');
  const { valid, warnings, tasks } = await project.run(`verify plan-structure .planning/${FIRST}`);
  assert.deepEqual([valid, warnings.length], [true, 1]);
  assert.deepEqual(tasks, [
    { name: 'Task 1: Write it', hasFiles: true, hasAction: true, hasVerify: false, hasDone: true },
  ]);
});

test('plans and design must agree on the decisions, unless the design has no ids', async () => {
  const project = planned();
  project.edit(FIRST, 'Part 1', 'Part 1, by DD-1 and DD-9');
  project.write('phases/01-dough/01-design.md', '- **DD-01**: Rye\n\n| DD-2 | Slow rise |\n');
  const { exitCode, json } = await project.call('verify decisions 1');
  assert.equal(exitCode, 1);
  assert.match(json.errors.join('\n'), /^Plan 01-01: It cites DD-9.*\nNo plan cites DD-2 [^\n]*$/);
  project.write('phases/01-dough/01-design.md', 'Rye, with a slow rise.\n');
  assert.equal((await project.run('verify decisions 1')).design, 'legacy');
});
