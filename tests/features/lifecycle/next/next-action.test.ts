import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import { test } from 'node:test';
import {
  built,
  execute,
  judge,
  PHASE,
  planned,
  SERIOUS,
  unplanned,
  verify,
  writePlan,
  writeSummary,
} from '../../../support/agents';
import { emptyProject, projectWith } from '../../../support/project';
import { writeFiles } from '../../../support/scratch';
import { treeFiles, verificationText } from '../../../support/trees';

/** The action, and the name of its step. */
async function due(project, flags = '') {
  const { action, step } = await project.run(`next-action ${flags}`);
  return `${action}: ${step?.name ?? 'no step'}`;
}

const started = async (project, flags = '') =>
  (await project.run(`next-action ${flags}`)).step.agents.map(({ prompt }) => /brief (.*)`/.exec(prompt)[1]);
/** Runs the engine call that a step gives, as the orchestrator would. */
const follow = (project, text: string) => project.run(/pan-tools ([^`]*)/.exec(text)[1]);

test('a project is set up before anything else, and an interrupted set-up goes on at the roadmap', async () => {
  assert.deepEqual(
    [await due(emptyProject()), await emptyProject().run('next-action --raw')],
    ['new_project: no step', '/pan:new-project'],
  );
  const project = projectWith();
  project.remove('state.md');
  assert.equal(await due(project, '--stage project'), 'new_project: write_roadmap');
  project.remove('roadmap.md');
  assert.deepEqual(await started(project), ['roadmapper']);
});

test('a phase goes through planning, checking, execution, review, verification and the gate', async () => {
  const project = unplanned();
  const seen = [await due(project)];
  for (const work of [
    () => (writePlan(project, '01'), project.run('plan submit 1')),
    () => judge(project, 'plan-check'),
    () => execute(project, '01'),
    () => judge(project, 'review'),
    () => verify(project),
    () => project.run('phase complete 1'),
  ]) {
    await work();
    seen.push(await due(project));
  }

  assert.deepEqual(seen, [
    'plan: write_plans',
    'plan: check_plans',
    'execute: execute_plans',
    'execute: review',
    'verify: verify',
    'complete_phase: complete_phase',
    'plan: write_plans',
  ]);
  const { action, done, command, step } = await project.run('next-action --phase 1');
  assert.deepEqual([action, done, command, step], ['stop', true, '/pan:plan-phase 2', null]);
});

test('a command run at the wrong moment gets no step, only what to type instead', async () => {
  const early = await unplanned().run('next-action --phase 1 --stage execute');
  const late = await (await planned()).run('next-action --phase 1 --stage plan');

  assert.deepEqual(
    [early.step, early.command, late.step, late.command],
    [null, '/pan:plan-phase 1', null, '/pan:exec-phase 1'],
  );
});

test('plans that a planner left unsubmitted or malformed are picked up', async () => {
  const project = unplanned();
  writePlan(project, '01');
  assert.deepEqual((await project.run('next-action --stage plan')).step.run, ['pan-tools plan submit 1']);
  project.edit(`${PHASE}/01-01-plan.md`, /<action>.*/, '');
  assert.equal(await due(project, '--stage plan'), 'plan: revise_plans');
});

test('the checker gets one revision, and then the user decides', async () => {
  const project = unplanned();
  writePlan(project, '01');
  await project.run('plan submit 1');
  await judge(project, 'plan-check', [SERIOUS]);
  assert.deepEqual(
    [await due(project), await due(project, '--stage execute')],
    ['plan: revise_plans', 'plan: no step'],
  );
  project.edit(`${PHASE}/01-01-plan.md`, 'Write the module', 'Prove the dough');
  assert.equal(await due(project), 'plan: check_plans');
  await judge(project, 'plan-check', [SERIOUS]);

  const { step } = await project.run('next-action');
  assert.match(step.ask, /The dough never rises/);
  await follow(project, step.after);
  assert.equal(await due(project), 'execute: execute_plans');
});

test('the quality profile allows a second revision, and the check can be turned off', async () => {
  const project = unplanned({ model_profile: 'quality' });
  writePlan(project, '01');
  await project.run('plan submit 1');
  for (const action of ['Knead', 'Rest']) {
    project.edit(`${PHASE}/01-01-plan.md`, /<action>\w+/, `<action>${action}`);
    await judge(project, 'plan-check', [SERIOUS]);
  }
  assert.equal(await due(project), 'plan: revise_plans');

  const unchecked = unplanned({ workflow: { plan_check: false } });
  writePlan(unchecked, '01');
  await unchecked.run('plan submit 1');
  assert.equal(await due(unchecked), 'execute: execute_plans');
});

test('a wave starts together after the baseline, and the next waits for it', async () => {
  const project = unplanned({ workflow: { plan_check: false } });
  writePlan(project, '01');
  writePlan(project, '02');
  writePlan(project, '03', { wave: 2, dependsOn: ['01-02'] });
  await project.run('plan submit 1');

  const { step } = await project.run('next-action');
  assert.deepEqual(
    [step.run, await started(project)],
    [['pan-tools test run --phase 1 --baseline --short'], ['executor 01-01', 'executor 01-02']],
  );
  await follow(project, step.run[0]);
  await execute(project, '02');
  assert.deepEqual(
    [(await project.run('next-action')).step.run, await started(project)],
    [undefined, ['executor 01-01']],
  );
  await execute(project, '01');
  assert.deepEqual(await started(project), ['executor 01-03']);
});

test('plans that share a file, or a project without parallel work, run one at a time', async () => {
  const [sharing, serial] = [unplanned(), unplanned({ parallelization: false })];
  for (const plan of ['01', '02']) {
    writePlan(sharing, plan, { file: 'src/dough.js' });
    writePlan(serial, plan);
  }
  assert.deepEqual([await started(sharing), await started(serial)], [['executor 01-01'], ['executor 01-01']]);
});

test('plans that wait for each other, or for an unfinished phase, stop with the reason', async () => {
  const circle = unplanned();
  writePlan(circle, '01', { dependsOn: ['02'] });
  writePlan(circle, '02', { dependsOn: ['01'] });
  const early = projectWith({ phases: ['Dough', { name: 'Oven', plans: 1 }] });

  assert.match((await circle.run('next-action')).reason, /wait for each other/);
  const { step, command } = await early.run('next-action --phase 2 --stage execute');
  assert.deepEqual([step, command], [null, '/pan:plan-phase 1']);
});

test('a checkpoint is put to the user, and its answer restarts the plan', async () => {
  const checkpoint =
    '<task type="checkpoint:human-verify"><what-built>Dough</what-built><how-to-verify>Taste it</how-to-verify></task>\n';
  const project = await planned({ tasks: checkpoint });
  await project.run('plan ask 01-01 --task 2 --text "It is in the bowl"');

  const { step } = await project.run('next-action --stage execute');
  assert.equal(step.ask, 'What built: Dough\nHow to verify: Taste it\n\nIt is in the bowl');
  await follow(project, step.after.replace('<their answer>', 'Too salty'));

  assert.deepEqual(await started(project), ['executor 01-01']);
  assert.match(await project.run('brief executor 01-01'), /Task 2: It is in the bowl\n {2}Answer: Too salty/);
});

test('a summary that was never closed sends an executor back to its plan', async () => {
  const project = await planned();
  writeSummary(project, '01');
  assert.deepEqual(await started(project), ['executor 01-01']);
  project.write(`${PHASE}/01-01-summary.md`, '# Summ');
  assert.deepEqual(await started(project), ['executor 01-01']);
});

test('a plan that was cut short or never checked is not executed', async () => {
  const project = unplanned();
  project.write(`${PHASE}/01-01-plan.md`, '---\nphase: 01\nmust_ha');
  assert.equal(await due(project), 'plan: revise_plans');
  writePlan(project, '01');
  await project.run('plan submit 1');
  assert.equal(await due(project, '--stage execute'), 'plan: no step');
});

test('a verification that was never recorded is recorded before it counts', async () => {
  const project = await built();
  await judge(project, 'review');
  project.write(`${PHASE}/01-verification.md`, verificationText());

  const { step } = await project.run('next-action');
  await follow(project, step.run[0]);

  assert.deepEqual(
    [step.name, await due(project)],
    ['record_verification', 'complete_phase: complete_phase'],
  );
});

test('without git, mended code is still reviewed again', async () => {
  const project = await built();
  project.removeFile('.git');
  utimesSync(`${project.dir}/src/part01.js`, 1, 1);
  await judge(project, 'review', [SERIOUS]);
  assert.equal(await due(project), 'execute: mend_findings');
  utimesSync(`${project.dir}/src/part01.js`, new Date(), new Date(Date.now() + 5000));
  assert.equal(await due(project), 'execute: review');
});

test('a roadmap without phases, or folders without a roadmap, call for the roadmapper', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }] });
  project.write('roadmap.md', '# Roadmap\n');
  assert.equal(await due(project), 'new_project: write_roadmap');
  project.remove('roadmap.md');
  assert.equal(await due(project), 'new_project: write_roadmap');
});

test('serious review findings are mended and reviewed again, three times at most', async () => {
  const project = await built();
  for (const round of [1, 2]) {
    await judge(project, 'review', [SERIOUS]);
    assert.deepEqual(
      [await due(project), await started(project)],
      ['execute: mend_findings', ['executor 1']],
    );
    project.writeFile('src/part01.js', `module.exports = 'try ${round}';\n`);
    assert.equal(await due(project), 'execute: review');
  }
  await judge(project, 'review', [SERIOUS]);
  assert.equal(await due(project), 'execute: decide_findings');
  await judge(project, 'review');
  assert.equal(await due(project), 'verify: verify');
});

test('a finding that the executor disputes goes to the user, who may side with either', async () => {
  const project = await built();
  await judge(project, 'review', [SERIOUS]);
  const dispute = async () => {
    await project.run('plan ask 1 --text "It is flatbread"');
    const { step } = await project.run('next-action');
    assert.match(step.ask, /The dough never rises[^]*It is flatbread/);
    return step.after.split('If the reviewer is');
  };

  await follow(project, (await dispute())[1].replace('<their answer>', 'It has to rise'));
  assert.equal(await due(project), 'execute: mend_findings');
  assert.match(await project.run('brief executor 1'), /Answer: It has to rise/);
  await follow(project, (await dispute())[0].replace('<their reason>', 'Flat is fine'));
  assert.equal(await due(project), 'verify: verify');
  assert.match(await project.run('brief verifier 1'), /Settled by the user[^]*Flat is fine/);
});

test('a closed phase says what lesser findings it leaves, and the next planner hears of them', async () => {
  const project = await built();
  await judge(project, 'review', [{ ...SERIOUS, severity: 'low' }]);
  await verify(project);
  await project.run('phase complete 1');

  assert.match(
    (await project.run('next-action --phase 1')).reason,
    /complete, with 1 lesser finding still open/,
  );
  assert.match(await project.run('brief planner 2'), /The dough never rises/);

  await judge(project, 'review', [{ ...SERIOUS, summary: 'The oven never heats' }]);
  assert.match((await project.run('next-action --phase 1')).reason, /with 1 serious finding still open/);
});

test('gaps are planned, checked, built, reviewed and verified again', async () => {
  const project = await built();
  await judge(project, 'review');
  await verify(project, 'gaps_found', 'gaps:\n  - truth: The dough rises\n    reason: No yeast is added\n');

  const { step, command } = await project.run('next-action --stage execute');
  assert.deepEqual([step, command], [null, '/pan:plan-phase 1 --gaps']);
  assert.equal(await due(project, '--stage gaps'), 'plan_gaps: plan_gaps');
  assert.match(await project.run('brief planner 1'), /01-02-plan\.md[^]*The dough rises\. No yeast is added/);
  writePlan(project, '02', { wave: 2, mustHaves: 'gap_closure: true\n' });
  await project.run('plan submit 1');
  for (const line of ['brief plan-checker 1', 'brief executor 01-02'])
    assert.match(await project.run(line), /No yeast is added/);
  const seen = [await due(project, '--stage gaps')];
  for (const work of [
    () => judge(project, 'plan-check'),
    () => execute(project, '02'),
    () => judge(project, 'review'),
  ]) {
    await work();
    seen.push(await due(project));
  }
  assert.deepEqual(seen, [
    'plan: check_plans',
    'execute: execute_plans',
    'execute: review',
    'verify: verify',
  ]);
});

test('a change after the verification calls for another', async () => {
  const project = await built();
  await judge(project, 'review');
  await verify(project);
  project.writeFile('src/part01.js', 'module.exports = 2;\n');

  assert.match((await project.run('next-action')).reason, /has changed since it was verified/);
});

test('what only a person can check is put to them, and their word lets the phase close', async () => {
  const project = await built();
  await judge(project, 'review');
  await verify(
    project,
    'human_needed',
    'human_verification:\n  - test: Taste the bread\n    expected: It is good\n',
  );

  const { step } = await project.run('next-action --stage execute');
  assert.match(step.ask, /1\. Taste the bread Expected: It is good/);
  await follow(project, step.after);

  assert.equal(await due(project), 'complete_phase: complete_phase');
  assert.equal((await project.run('phase complete 1')).completed_phase, '1');
});

test('what the user finds wrong is planned for, and then it is their turn again', async () => {
  const project = await built();
  await judge(project, 'review');
  await verify(project);
  await project.run('uat start 1');
  await project.run('uat record 1 --test 1 --result issue --severity major --reported "It is raw"');
  assert.equal(await due(project), 'plan_gaps: plan_gaps');

  await verify(project);

  assert.equal(await project.run('next-action --raw'), '/pan:verify-phase 1 --uat');
});

test('with the verifier off, a reviewed phase goes to the gate unless verification is asked for', async () => {
  const project = await built({ workflow: { verifier: false } });
  await judge(project, 'review');
  assert.deepEqual(
    [await due(project), await due(project, '--stage verify')],
    ['complete_phase: complete_phase', 'verify: verify'],
  );
});

test('a tree from another tool goes on from where it is, without steps that it never had', async () => {
  const at = (phase) =>
    due(
      projectWith({
        phases: [
          { name: 'Dough', complete: true },
          { name: 'Oven', ...phase },
        ],
        upperCase: true,
      }),
    );

  assert.equal(await at({ plans: 2 }), 'execute: execute_plans');
  assert.equal(await at({ plans: 1, done: 1, verified: 'passed' }), 'complete_phase: complete_phase');
  assert.equal(await at({ plans: 1, done: 1, verified: 'gaps_found' }), 'plan_gaps: plan_gaps');
  assert.equal(await at({ complete: true }), 'audit_milestone: no step');
});

test("steps name the profile's model, and carry the track into every call", async () => {
  const project = projectWith();
  writeFiles(`${project.dir}/.planning/tracks/shop`, treeFiles({ config: { model_profile: 'budget' } }));

  assert.deepEqual((await project.run('next-action --track shop')).step.agents, [
    {
      agent: 'pan-planner',
      prompt: 'Plan phase 1. Use high reasoning effort. Start with `pan-tools brief planner 1 --track shop`.',
      model: 'sonnet',
    },
  ]);
  assert.match(
    await project.run('brief planner 1 --track shop'),
    /every engine call like this one: `pan-tools progress --track shop`/,
  );
});

test('plans that reach one file by different spellings do not start together', async () => {
  for (const file of ['./src/a.js', 'src/', '"src/*.js"']) {
    const project = unplanned();
    writePlan(project, '01', { file: 'src/a.js' });
    writePlan(project, '02', { file });
    writePlan(project, '03', { file: 'lib/a.js' });
    assert.deepEqual(await started(project), ['executor 01-01', 'executor 01-03'], file);
  }
});

test('a verification without a verdict does not stand in for the review', async () => {
  const project = await built();
  await project.run('scaffold verification --phase 1');
  assert.deepEqual(await started(project), ['reviewer 1']);
});

test('a phase inserted before the one under way goes first, unless later work was completed without it', async () => {
  const nextAfterInserting = async (after: number) => {
    const done = { plans: 1, complete: true };
    const project = projectWith({
      phases: [
        { name: 'Dough', ...done },
        { name: 'Oven', ...done },
        { name: 'Boxes', plans: 2, done: 1 },
      ],
    });
    await project.run(`phase insert ${after} Mend the timer`);
    return (await project.run('next-action')).command;
  };

  assert.equal(await nextAfterInserting(2), '/pan:plan-phase 2.1');
  assert.equal(await nextAfterInserting(1), '/pan:exec-phase 3');
  assert.equal(await nextAfterInserting(3), '/pan:exec-phase 3');
});
