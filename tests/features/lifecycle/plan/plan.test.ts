import assert from 'node:assert/strict';
import { test } from 'node:test';
import { execute, PHASE, planned, unplanned, verify, writePlan, writeSummary } from '../../../support/agents';
import { assertAllOrNothing } from '../../../support/faults';
import { projectWith } from '../../../support/project';
import { withCrlf } from '../../../support/properties';
import { summaryText } from '../../../support/trees';

test('submitting plans lists them in the roadmap, moves the state and commits', async () => {
  const project = unplanned();
  const head = project.git('rev-parse', 'HEAD');
  writePlan(project, '01');
  writePlan(project, '02');

  await project.run('plan submit 1');

  assert.match(
    project.read('roadmap.md'),
    /\*\*Plans:\*\* 2 plans\n\nPlans:\n- \[ \] 01-01: Part 1\n- \[ \] 01-02: Part 2\n\n### Phase 2/,
  );
  assert.match(project.read('roadmap.md'), /\| 1\. Dough \| 0\/2 \| Not started/);
  const { status, total_plans_in_phase } = await project.run('state snapshot');
  assert.deepEqual([status, total_plans_in_phase], ['Ready to execute', 2]);
  assert.equal((await project.run(`frontmatter get .planning/${PHASE}/01-01-plan.md`)).planned_commit, head);
  assert.equal(project.git('status', '--porcelain'), '');
  assert.equal(project.git('log', '-1', '--format=%s'), 'docs(01): plan the phase');
  assert.equal((await project.run('plan submit 1')).commit, 'nothing_to_commit');
});

test('plans with problems are refused, with every problem', async () => {
  const project = unplanned();
  assert.equal((await project.fail('plan submit 1')).error, 'no_plans');
  writePlan(project, '01', { requirement: 'BAKE-02', dependsOn: ['01-07'] });

  const problems = (await project.fail('plan submit 1')).problems.join('\n');

  assert.match(problems, /BAKE-01/);
  assert.match(problems, /01-07/);
});

test('planning a later phase leaves the position on the one being built', async () => {
  const project = projectWith({
    phases: [
      { name: 'Dough', plans: 2, done: 1 },
      { name: 'Oven', plans: 1 },
    ],
  });
  project.edit('phases/02-oven/02-01-plan.md', /$/, '\n## Review Focus\n\nNone — it is one line.\n');

  await project.run('plan submit 2');

  assert.equal((await project.run('state snapshot')).current_phase, '1');
});

test('closing a plan does all its bookkeeping once, and closes nothing else', async () => {
  const project = await planned();
  await project.run('brief executor 01-01');
  writeSummary(project, '01', 'key-decisions:\n  - "Flour is weighed: never measured — cups vary"\n');

  await project.run('plan close 01-01');
  await project.run('plan close 01-01');

  assert.match(
    project.read('roadmap.md'),
    /- \[ \] \*\*Phase 1[^]*1\/1 plans complete[^]*- \[x\] 01-01[^]*\| 1\/1 \| In progress \|/,
  );
  assert.doesNotMatch(project.read('requirements.md'), /\[x\]/);
  const { status, decisions, progress_percent } = await project.run('state snapshot');
  assert.deepEqual([status, progress_percent], ['Ready for verification', 50]);
  assert.deepEqual(decisions, [
    { phase: '01', summary: 'Flour is weighed: never measured', rationale: 'cups vary' },
  ]);
  assert.deepEqual(project.read('state.md').match(/^\| (?:Phase 01|-).*/gm), [
    '| Phase 01 P01 | 1min | 1 tasks | 1 files |',
  ]);
  assert.equal(
    (await project.run(`frontmatter validate .planning/${PHASE}/01-01-summary.md --schema summary`)).valid,
    true,
  );
  assert.equal(project.git('status', '--porcelain'), '');
});

test("closing lists the plan's commits in its summary", async () => {
  const project = await planned();
  await execute(project, '01');

  const hash = project.git('rev-parse', '--short', 'HEAD~1');
  assert.ok(
    project
      .read(`${PHASE}/01-01-summary.md`)
      .endsWith(`## Task Commits\n\n- \`${hash}\` feat(01-01): add it\n`),
  );
});

test('the order in which a wave closes does not matter', async () => {
  const closedIn = async (order: string[]) => {
    const project = unplanned();
    for (const plan of ['01', '02', '03']) writePlan(project, plan);
    await project.run('plan submit 1');
    for (const plan of order) await execute(project, plan);
    const { current_plan, status, progress_percent } = await project.run('state snapshot');
    return [project.read('roadmap.md'), current_plan, status, progress_percent];
  };
  assert.deepEqual(await closedIn(['02', '01']), await closedIn(['01', '02']));
});

test('a plan is not closed without a summary, with uncommitted work, a failed self-check or an unanswered checkpoint', async () => {
  const project = await planned({
    tasks: '<task type="checkpoint:human-action"><action>Buy yeast</action></task>\n',
  });
  assert.equal((await project.fail('plan close 01-01')).error, 'missing_summary');
  project.writeFile('src/part01.js', '');
  project.write(`${PHASE}/01-01-summary.md`, summaryText().replace('PASSED', 'FAILED'));

  const { problems } = await project.fail('plan close 01-01');

  assert.match(
    problems.join('\n'),
    /self-check failed[^]*Task 2 is a checkpoint[^]*src\/part01\.js has changes/,
  );
});

test('closing warns of a promise that the gate will find broken', async () => {
  const project = await planned({
    mustHaves: '  artifacts:\n    - path: src/part01.js\n      contains: yeast\n',
  });
  assert.match((await execute(project, '01')).unmet[0], /src\/part01\.js.*yeast/);
});

test('a commit that fails does not undo the close, and is reported', async () => {
  const project = await planned();
  writeSummary(project, '01');
  project.git('config', 'user.name', '');

  const { json, notes } = await project.call('plan close 01-01');

  assert.deepEqual([json.closed, json.commit], [true, 'commit_failed']);
  assert.match(notes[0], /saved, but not committed/);
});

test('an upper-case tree with CRLF is closed in its own dialect', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }], upperCase: true });
  for (const name of ['ROADMAP.md', 'STATE.md']) project.write(name, withCrlf(project.read(name)));
  assert.match((await project.fail('plan close 1-1')).remedy, /01-01-SUMMARY\.md/);
  project.write(`${PHASE}/01-01-SUMMARY.md`, summaryText());

  await project.run('plan close 1-1');

  assert.match(project.read('ROADMAP.md'), /- \[x\] 01-01/);
  assert.doesNotMatch(project.read('ROADMAP.md') + project.read('STATE.md'), /[^\r]\n/);
});

test('closing a plan is all or nothing', async () => {
  await assertAllOrNothing(() => {
    const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }] });
    writeSummary(project, '01');
    return project;
  }, 'plan close 01-01');
});

test('a plan, task or question that does not exist is named', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 2 }] });

  assert.equal((await project.fail('plan close 01-09')).remedy, 'Phase 1 has the plans 01-01, 01-02.');
  assert.equal((await project.fail('plan close 1')).error, 'plan_not_found');
  assert.equal((await project.fail('plan ask 01-01 --task 5 --text x')).error, 'task_not_found');
  assert.equal((await project.fail('plan answer 01-01 --text x')).error, 'no_open_question');
});

test("state.md's status follows the work through a plan, a verdict and the plans for its gaps", async () => {
  const project = await planned();
  const position = async () => {
    const { status, current_plan } = await project.run('state snapshot');
    return `${status}, plan ${current_plan}`;
  };
  assert.equal(await position(), 'Ready to execute, plan Not started');
  await project.run('test run --phase 1 --baseline');
  assert.equal(await position(), 'In progress, plan 1');
  await execute(project, '01');
  await verify(project, 'gaps_found');
  assert.equal(await position(), 'Verification found gaps, plan 1');
  writePlan(project, '02');
  await project.run('plan submit 1');
  assert.equal(await position(), 'In progress, plan 2');
  await execute(project, '02');
  assert.equal(await position(), 'Ready for verification, plan 2');
  await verify(project);
  assert.equal(await position(), 'Verification passed, plan 2');
});

test('a decision that begins with "None of" is recorded, and a placeholder is not', async () => {
  const project = await planned();
  writeSummary(project, '01', 'key-decisions: [None of the prices is a float, None.]\n');
  assert.equal((await project.run('plan close 01-01')).decisions_recorded, 1);
});

test('a baseline and a verdict are recorded even where state.md cannot be edited', async () => {
  const [project, state] = [await planned(), '{"phase": 1}\n'];
  project.write('state.md', '<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n');
  await project.run('test run --phase 1 --baseline');
  project.write('state.md', state);
  await verify(project);
  assert.equal(project.read('state.md'), state);
});

test("a summary's files count however they are spelt, and those outside the project do not", async () => {
  const project = await planned();
  project.writeFile('src/a.js', '');
  project.writeFile('src/b.js', '');
  const modified = [`${project.dir}/src/a.js`, 'src\\b.js', 'src/../../c.js', 'a\0b', '.'];
  writeSummary(project, '01', `key-files: ${JSON.stringify({ modified })}\n`);
  assert.deepEqual(
    (await project.fail('plan close 01-01')).problems,
    ['a', 'b'].map((name) => `src/${name}.js has changes that are not committed.`),
  );
});

test('a closed plan takes no question, and a closed phase does not pull the position back', async () => {
  const project = await planned();
  await execute(project, '01');
  assert.equal((await project.fail('plan ask 01-01 --text Why')).error, 'plan_is_done');
  await verify(project);
  await project.run('phase complete 1');
  await project.run('plan submit 1');
  assert.equal((await project.run('state snapshot')).current_phase, '2');
});
