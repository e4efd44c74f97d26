import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findTags, tagContent } from '../../../src/text/tags';
import { execute, judge, PHASE, SERIOUS, verify } from '../../support/agents';
import { leanProject } from '../../support/lean';
import { emptyProject } from '../../support/project';

const lean = (project) => project.run('next-action --phase 1 --stage lean');

test('a phase is lean only while nothing about it calls for a planner', async () => {
  const project = leanProject();
  const size = async (words = '1') => {
    const { path, reasons } = await project.run(`size phase ${words}`);
    return `${path}: ${reasons.join(' ')}`;
  };
  assert.match(await size(), /^lean/);
  assert.match(await size('1 --full'), /^full: --full/);
  assert.match(await size('2'), /^full: BAKE-02 has no acceptance criterion/);

  const objections = [
    ['requirements.md', 'kneads', 'quickly kneads', /"quickly"/],
    ['requirements.md', 'the dough', 'the passwords', /"passwords"/],
    ['requirements.md', 'Too little flour is refused', 'WHEN flour runs out', /no response/],
    ['roadmap.md', 'Phase 1: Dough\n', 'Phase 1: Dough\n<!-- Ceremony: FULL -->\n', /roadmap gives it/],
    ['config.json', '"test_command"', '"ceremony": "full", "test_command"', /workflow\.ceremony/],
    ['config.json', 'node suite.js', '', /no test command/],
  ];
  for (const [file, from, to, reason] of objections) {
    const before = project.read(file);
    project.edit(file, from, to);
    assert.match(await size(), reason);
    project.write(file, before);
  }
  assert.equal(
    await leanProject({ count: 4, workflow: { lean_max_requirements: 1 } }).run('size phase 1 --raw'),
    'full',
  );
});

test('a task is lean unless it is risky, open-ended or has many parts', async () => {
  const project = emptyProject({ 'task.md': '\uFEFFOne. Two.\r\n- three\r\n- four\r\n- five\r\n- six\r\n' });
  const sizes = [];
  for (const words of [
    'Mend the typo in the footer',
    'Relabel "Password" as "PIN"',
    'Hash the passwords',
    'Redesign the till',
    '--file task.md',
  ])
    sizes.push(
      await project.run(['size', 'task', ...(words.startsWith('--') ? words.split(' ') : [words]), '--raw']),
    );
  assert.deepEqual(sizes, ['lean', 'lean', 'full', 'full', 'full']);
});

test('a lean phase goes from no plans to closed with only a reviewer and a verifier', async () => {
  const project = leanProject();
  assert.equal(await project.run('next-action --raw'), '/pan:exec-lean 1');
  assert.deepEqual((await lean(project)).step.run, ['pan-tools size phase-plan 1 --short']);

  await project.run('size phase-plan 1');
  assert.equal(project.git('status', '--porcelain'), '');
  assert.deepEqual((await lean(project)).step, {
    name: 'build',
    run: ['pan-tools test run --phase 1 --baseline --short', 'pan-tools brief executor 01-01'],
  });
  assert.equal((await project.run('next-action --stage execute')).step.agents[0].agent, 'pan-executor');
  await project.run('test run --phase 1 --baseline');
  await execute(project, '01');

  assert.equal((await lean(project)).step.agents[0].agent, 'pan-reviewer');
  await judge(project, 'review', [SERIOUS]);
  assert.deepEqual((await lean(project)).step, { name: 'build', run: ['pan-tools brief executor 1'] });
  await judge(project, 'review');
  assert.equal((await lean(project)).step.agents[0].agent, 'pan-verifier');
  assert.equal((await project.fail('phase complete 1')).error, 'phase_gate_refused');
  await verify(project);
  await project.run('phase complete 1');
  assert.match(project.read('requirements.md'), /\[x\] \*\*BAKE-01/);
});

test("many requirements are shared evenly among plans in a row, and their words cannot break a plan's tags", async () => {
  const project = leanProject({ count: 7 });
  await project.run('size phase-plan 1');

  const plans = await Promise.all(
    ['01', '02'].map((plan) => project.run(`frontmatter get .planning/${PHASE}/01-${plan}-plan.md`)),
  );
  assert.deepEqual(
    plans.map(({ requirements, depends_on }) => [requirements.length, depends_on]),
    [
      [4, []],
      [3, ['01-01']],
    ],
  );
  assert.deepEqual(plans[0].must_haves.truths[0], 'Too little flour is refused');
  assert.match(project.read(`${PHASE}/01-01-plan.md`), /<action>`knead <name>` kneads the dough<\/action>/);
  assert.deepEqual(await project.run('size plan-check 1'), {
    ok: true,
    errors: [],
    plans: ['01-01', '01-02'],
    recorded: true,
  });

  project.edit(`${PHASE}/01-02-plan.md`, 'Task 1: MIX-04', 'Task 1: Other');
  assert.deepEqual((await project.fail('size plan-check 1')).errors, [
    'Plan 01-02: It claims MIX-04, but no task names it.',
  ]);
  assert.equal((await project.run('next-action')).step.name, 'revise_plans');
});

test("a requirement's own tags and inline code reach the plan's reader whole", async () => {
  const project = leanProject();
  project.edit('requirements.md', 'kneads the dough', 'marks `add <task>` as <done>, not </action>');
  project.edit('requirements.md', 'is refused', 'prints `no`');
  await project.run('size phase-plan 1');

  const [task, ...others] = findTags(project.read(`${PHASE}/01-01-plan.md`), 'task');
  assert.deepEqual(
    [tagContent(task.content, 'action'), tagContent(task.content, 'done'), others],
    ['`knead <name>` marks `add <task>` as `<done>`, not `</action>`', 'Too little flour prints `no`', []],
  );
});

test('a lean builder is told where the code has the names, what is left for later, and each requirement once', async () => {
  const project = leanProject({ count: 2 });
  project.writeFile('src/dough.js', 'function knead() { bowl.mix(); }\n');
  project.commitAll();
  await project.run('size phase-plan 1');

  const brief = await project.run('brief executor 01-01');
  assert.match(brief, /`knead` is in src\/dough\.js<[^]*`mix` is new[^]*this one must not\s+- Phase 2: Oven/);
  assert.equal(brief.match(/kneads the dough/g).length, 1);
});

test('--short gives what a step needs, and the command only when there is no step', async () => {
  const project = leanProject();
  assert.deepEqual(Object.keys(await project.run('next-action --stage lean --short')), [
    'phase',
    'reason',
    'step',
  ]);
  assert.deepEqual(await project.run('size phase-plan 1 --short'), {
    plans: ['01-01: The bakery can rely on dough'],
  });
  assert.equal((await project.run('next-action --stage verify --short')).command, '/pan:exec-lean 1');
  await project.run('test run --phase 1 --baseline');
  project.writeFile('failing.txt', 'burns');
  const { status, regressions, preexisting_failures } = await project.run('test run --phase 1 --short');
  assert.deepEqual([status, regressions, preexisting_failures], ['failed', ['burns'], undefined]);
});

test('after a change of course the engine plans again what is not built', async () => {
  const project = leanProject({ count: 3, workflow: { lean_max_requirements: 1 } });
  await project.run('size phase-plan 1');
  await execute(project, '01');
  await project.run('requirements defer MIX-01');

  assert.equal((await lean(project)).step.name, 'plan_lean');
  await project.run('size phase-plan 1');

  assert.equal(project.has(`${PHASE}/01-03-plan.md`), false);
  assert.deepEqual(
    project
      .read('roadmap.md')
      .match(/\[.\] 01-.*/g)
      .map((line) => line.replace(/:.*\(/, ' (')),
    ['[x] 01-01 (BAKE-01)', '[ ] 01-02 (MIX-02)'],
  );
  assert.equal(project.git('status', '--porcelain', `.planning/${PHASE}`), '');
});

test('a lean plan that someone has added to is revised by a planner, not written anew', async () => {
  const project = leanProject();
  const plan = `${PHASE}/01-01-plan.md`;
  await project.run('size phase-plan 1');
  await project.run("requirements edit BAKE-01 --add-criterion 'It rests'");
  project.write(plan, project.read(plan).replaceAll('\n', '\r\n').replace('<tasks>', '<tasks>\r\n'));
  assert.equal((await lean(project)).step.name, 'plan_lean');

  project.edit(plan, '</action>', ', with the old mixer</action>');
  assert.equal((await project.run('next-action')).step.name, 'revise_plans');
  assert.equal((await project.fail('size phase-plan 1')).error, 'already_planned');
});

test('a phase that is given the full ceremony goes to a planner, and then to a checker', async () => {
  const project = leanProject();
  await project.run('size phase-plan 1');
  await project.run('roadmap edit-phase 1 --ceremony full');

  assert.equal((await project.run('next-action')).step.name, 'revise_plans');
  await project.run('plan submit 1');
  assert.equal((await project.run('next-action')).step.name, 'check_plans');
});

test('at the wrong moment a lean run gets no step, and the command to type instead', async () => {
  const project = leanProject();
  const instead = async (of) => {
    const { step, command } = await of.run('next-action --stage lean' + (of === project ? ' --phase 2' : ''));
    return step ?? command;
  };
  assert.equal(await instead(emptyProject()), '/pan:new-project');
  assert.equal(await instead(project), '/pan:plan-phase 2');
  assert.equal((await project.fail('size phase-plan 2')).error, 'not_lean');
  await project.run("requirements edit BAKE-02 --add-criterion 'It is hot'");
  assert.equal(await instead(project), '/pan:plan-phase 1');
});

test("the engine never writes over a planner's plans, or any file", async () => {
  const project = leanProject();
  await project.run('size phase-plan 1');
  await project.run('plan submit 1');
  assert.equal((await project.fail('size phase-plan 1')).error, 'already_planned');
  assert.equal((await project.fail('size quick-plan --out suite.js Mend it')).error, 'file_exists');
  await project.run('size quick-plan --out .planning/quick/4-x/4-plan.md Mend src/till.js');
  assert.equal((await project.run('verify plan-structure .planning/quick/4-x/4-plan.md')).valid, true);
});
