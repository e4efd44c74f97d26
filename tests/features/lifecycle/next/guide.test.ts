import assert from 'node:assert/strict';
import { test } from 'node:test';
import { built, execute, judge, PHASE, planned, unplanned, verify, writePlan } from '../../../support/agents';
import { projectWith } from '../../../support/project';

const next = (project, flags: string, env = {}) => project.run(`next-action ${flags}`, { env });
const stepOf = async (project, flags: string, env = {}) => (await next(project, flags, env)).step?.name;
const follow = (project, text: string) => project.run(/pan-tools ([^`]*)/.exec(text)[1]);
const firstDone = (config) => projectWith({ phases: [{ name: 'Dough', complete: true }, 'Oven'], config });

test('advancing goes from planning to building and on to the next phase, but not for a program that drives the host', async () => {
  const project = await planned();
  assert.equal(await stepOf(project, '--phase 1 --stage plan'), undefined);
  assert.equal(await stepOf(project, '--phase 1 --stage plan --auto'), 'execute_plans');

  const later = firstDone({ workflow: { auto_advance: true } });
  const { phase, action } = await next(later, '--phase 1 --stage execute');
  assert.deepEqual([phase, action], ['2', 'plan']);
  assert.equal(await stepOf(later, '--phase 1 --stage execute', { PAN_UNATTENDED: '1' }), undefined);
  assert.equal(await stepOf(later, '--phase 1 --stage verify'), undefined);
});

test('advancing ends at gaps and at the end of the milestone', async () => {
  const project = await built({ workflow: { auto_advance: true } });
  await judge(project, 'review');
  await verify(project, 'gaps_found', 'gaps:\n  - truth: It rises\n    status: failed\n');
  for (const stage of ['plan', 'execute']) {
    const { step, command } = await next(project, `--phase 1 --stage ${stage}`);
    assert.deepEqual([step, command], [null, '/pan:plan-phase 1 --gaps']);
  }
  assert.equal(await stepOf(project, '--stage gaps'), 'plan_gaps');
  const done = projectWith({ phases: [{ name: 'Dough', complete: true }] });
  assert.equal(await stepOf(done, '--phase 1 --stage execute --auto'), undefined);
});

test('a gate asks once, and yolo mode does not ask', async () => {
  const project = firstDone({ gates: { confirm_transition: true } });
  const flags = '--phase 1 --stage execute --auto';
  const { step } = await next(project, flags);
  assert.match(step.ask, /next phase\?\n- Phase 2: Oven/);
  await follow(project, step.after);
  assert.notEqual(await stepOf(project, flags), 'confirm');

  const yolo = firstDone({ mode: 'yolo', gates: { confirm_transition: true } });
  assert.notEqual(await stepOf(yolo, flags), 'confirm');
  assert.deepEqual((await yolo.run('init new-project')).confirm, []);
  assert.deepEqual((await firstDone({ gates: { confirm_phases: false } }).run('init new-project')).confirm, [
    'project',
    'roadmap',
  ]);
  assert.equal((await project.fail('confirm ../config')).error, 'usage');
});

test('the gates around plans ask before each wave, and about what a plan left open', async () => {
  const project = unplanned({
    gates: { confirm_breakdown: true, confirm_plan: true, execute_next_plan: true, issues_review: true },
    workflow: { plan_check: false },
  });
  writePlan(project, '01');
  writePlan(project, '02', { wave: 2, dependsOn: ['01-01'] });
  await project.run('plan submit 1');
  assert.equal(await stepOf(project, ''), 'execute_plans');
  assert.equal(await stepOf(project, '--stage execute', { PAN_UNATTENDED: '1' }), 'execute_plans');
  const { step: first } = await next(project, '--stage execute');
  assert.match(first.ask, /right division[^]*01-02 \(wave 2\)[^]*Build plan 01-01/);
  await follow(project, first.after);
  assert.equal(await stepOf(project, '--stage execute'), 'execute_plans');

  await execute(project, '01');
  project.edit(
    `${PHASE}/01-01-summary.md`,
    /$/,
    '\n## Implementation Decisions\n\n- Deviations: None.\n- Open questions:\n  - Is rye allowed?\n',
  );
  const { ask } = (await next(project, '--stage execute')).step;
  assert.match(ask, /Is rye allowed\?[^]*Go on with this one\?[^]*Build plan 01-02/);
  assert.doesNotMatch(ask, /Deviations|division/);
});

for (const [strategy, branch] of [
  ['phase', 'pan/phase-01-dough'],
  ['milestone', 'pan/v1.0-milestone'],
]) {
  test(`under the ${strategy} strategy the work is built on ${branch}, and found there again`, async () => {
    const project = await planned({}, { git: { branching_strategy: strategy } });
    const base = project.git('branch', '--show-current');
    const switchBranch = async () => follow(project, (await next(project, '--stage execute')).step.run[0]);
    assert.deepEqual(await switchBranch(), { branch, created: true });
    await execute(project, '01');
    project.git('switch', '-q', base);

    assert.equal(project.hasFile('src/part01.js'), false);
    assert.deepEqual(await switchBranch(), { branch, created: false });
    assert.equal(await stepOf(project, '--stage execute'), 'review');
  });
}

const PROJECT = (validated: string, active: string) =>
  `# Bakery\n\n## Requirements\n\n### Validated\n\n${validated}\n\n### Active\n\n${active}\n\n### Out of Scope\n\n- Cakes\n`;

for (const ending of ['\n', '\r\n']) {
  test(`closing a phase moves what it delivered to Validated, with ${JSON.stringify(ending)} line endings`, async () => {
    const project = projectWith({
      phases: [{ name: 'Dough', plans: 1, done: 1, verified: 'passed' }, 'Oven'],
    });
    const text = (...parts: [string, string]) => PROJECT(...parts).replaceAll('\n', ending);
    project.write(
      'project.md',
      text('None yet.', '- Dough rises (BAKE-01)\n- Bread is baked (BAKE-01, BAKE-02)'),
    );
    await project.run('phase complete 1');
    await project.run('phase complete 1');

    assert.equal(
      project.read('project.md'),
      text('- ✓ Dough rises (BAKE-01) — Phase 1', '- Bread is baked (BAKE-01, BAKE-02)'),
    );
    assert.equal(project.has(`${PHASE}/01-record.md`), false);
  });
}

test('where no Active line fits, the goal is validated; and a record is written if the project wants one', async () => {
  const project = projectWith({
    phases: [{ name: 'Dough', plans: 1, done: 1, verified: 'passed' }],
    config: { workflow: { phase_record_compact: true } },
  });
  project.write('project.md', PROJECT('* The shop opens', '- Everything else'));
  const { record_path } = await project.run('phase complete 1');

  assert.equal(
    project.read('project.md'),
    PROJECT('* The shop opens\n* ✓ The bakery can rely on dough — Phase 1', '- Everything else'),
  );
  assert.match(
    project.readFile(record_path),
    /record_version: 1[^]*## Delivered\n\n- 01-01: [^]*## Verification\n\n- passed/,
  );
});

test("an Active line in a requirement's own words moves too, and an emptied list says so", async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1, done: 1, verified: 'passed' }] });
  project.write('project.md', PROJECT('None yet.', '- [ ] A baker can use dough.'));
  await project.run('phase complete 1');
  assert.equal(
    project.read('project.md'),
    PROJECT('- ✓ A baker can use dough. — Phase 1', 'None at present.'),
  );
});
