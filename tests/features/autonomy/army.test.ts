import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { carryOut, readyRequest } from '../../../src/features/team/landing/confirm';
import { planned, writePlan } from '../../support/agents';
import { type Project, projectWith } from '../../support/project';
import { writeFiles } from '../../support/scratch';
import { planText, summaryText, verificationText } from '../../support/trees';

const FREE = { dependsOn: 'Nothing', plans: 1 };
const PHASES = [{ name: 'Dough', ...FREE }, { name: 'Oven', ...FREE }, 'Boxes'];

function bakery(config: Record<string, any> = {}, phases = PHASES) {
  const project = projectWith({
    phases,
    config: { ...config, workflow: { code_review: false, ...config.workflow } },
  });
  project.commitAll().git('branch', '-M', 'main');
  test.after(() => rmSync(`${project.dir}.worktrees`, { recursive: true, force: true }));
  return project;
}

const call = (project: Project, line: string) => project.run(line.replace(/^pan-tools /, ''));
const firstCall = ({ prompt }) => /Start with `(.*)`/.exec(prompt)[1];
const namesIn = (step) => step.agents.map(({ agent }) => agent);
const statesIn = ({ missions }) => missions.map(({ state }) => state);

/** Does what each agent would, knowing only its prompt. */
async function act(project: Project, start) {
  if (start.agent === 'pan-conductor') return conduct(project, firstCall(start));
  await call(project, firstCall(start));
  if (start.agent === 'pan-release') return undefined;
  const [, target, dir] = /brief \S+ (\S+) --cwd .(.*).`/.exec(start.prompt);
  const [padded, phase] = Number.parseInt(target) === 1 ? ['01', '01-dough'] : ['02', '02-oven'];
  const paper = (name: string, text: string) => {
    writeFiles(dir, { [`.planning/phases/${phase}/${name}.md`]: text });
    return `.planning/phases/${phase}/${name}.md`;
  };
  if (start.agent === 'pan-executor') {
    writeFiles(dir, { [`src/${phase}.js`]: 'exports.ready = true;\n' });
    await project.run(`commit "feat(${target}): add it" --files src/${phase}.js --cwd "${dir}"`);
    paper(`${target}-summary`, summaryText({ phase }));
    return project.run(`plan close ${target} --cwd "${dir}"`);
  }
  const verdict = JSON.stringify({
    contract: '1.0',
    agent: start.agent,
    phase: padded,
    outcome: 'pass',
    findings: [],
  });
  const file =
    start.agent === 'pan-verifier'
      ? paper(
          `${padded}-verification`,
          `${verificationText({ phase })}\nAt ${project.git('-C', dir, 'rev-parse', 'HEAD')}\n`,
        )
      : paper(`${padded}-review`, `\`\`\`pan-verdict\n${verdict}\n\`\`\`\n`);
  return project.run(`findings record --phase ${padded} --file ${file} --cwd "${dir}"`);
}

async function conduct(project: Project, line: string) {
  for (;;) {
    const answer = await call(project, line);
    if (!answer.step) return answer;
    for (const command of answer.step.run ?? []) await call(project, command);
    for (const start of answer.step.agents ?? []) await act(project, start);
  }
}

test('a campaign builds independent phases in their own worktrees, and stops at the merge', async () => {
  const project = bakery({ branching_strategy: 'phase' });
  await project.run('merge setup');
  await project.run('campaign schedule --goal Bread');
  assert.equal((await project.run('army start --scheduled')).goal, 'Bread');

  const last = await conduct(project, 'army next');

  assert.deepEqual(statesIn(last), ['awaiting_merge', 'awaiting_merge']);
  assert.deepEqual(last.waiting, ['Phase 3 depends on phase 2.']);
  assert.ok(!project.hasFile('src') && project.git('status', '--porcelain') === '');
  const { history, due } = await project.run('campaign status');
  assert.deepEqual([history[0].items_landed, history[0].points_used, due], [2, 4, false]);
  assert.deepEqual(await project.run('army start --scheduled'), { started: false, reason: 'not_yet' });
  assert.equal((await project.fail('army next')).error, 'no_army_run');
  assert.match(await project.run('hud --stdout'), /Army[^]*Ready to merge[^]*Campaign[^]*Bread[^]*4 of 300/);

  const here = await project.run('next-action');
  assert.deepEqual([here.command, here.step], ['/pan:army', null]);

  for (const { branch } of last.missions) assert.ok(carryOut(project, readyRequest(project, branch)).merged);
  assert.ok(project.hasFile('src/01-dough.js') && project.hasFile('src/02-oven.js'));
  assert.equal((await project.run('worktree cleanup')).removed_worktrees.length, 2);
  assert.match(await project.run('army status --raw'), /has ended\.\nPhase 3 +queued/);
});

test('a branch that conflicts with what was merged before it catches up, and is verified again', async () => {
  const project = bakery({}, [PHASES[0]]);
  const [branch, dir] = ['army/phase-01-dough', `${project.dir}.worktrees/phase-01-dough`];
  await project.run('army start');
  await conduct(project, 'army next');
  project.writeFile('src/01-dough.js', 'exports.salted = true;\n');
  project.commitAll();
  assert.throws(() => carryOut(project, readyRequest(project, branch)), /conflicts in src\/01-dough.js/);

  await project.run('army start');
  await call(project, (await project.run('army next')).step.run[0]);
  await project.run('army next');
  const { step } = await project.run('army next --conducting 1');
  assert.match(step.agents[0].prompt, /conflicts in src\/01-dough.js. Run `git merge --no-commit main`/);
  project.git('-C', dir, 'merge', '--no-edit', '--strategy-option=theirs', 'main');
  const last = await conduct(project, 'army next');

  assert.deepEqual(statesIn(last), ['awaiting_merge'], last.reason);
  assert.equal(last.spawns, 4, 'a conductor, an executor, a verifier and the release');
  assert.ok(carryOut(project, readyRequest(project, branch)).merged);
});

test('a branch that merges cleanly and breaks a test catches up; one that is not to blame waits', async () => {
  const project = bakery({ workflow: { test_command: 'sh check.sh' } }, [PHASES[0]]);
  const checking = (code: string) => {
    project.writeFile('check.sh', code);
    project.commitAll();
  };
  const recheck = async () => {
    await project.run('army start');
    await project.run('merge request army/phase-01-dough --into main --squash');
    return project.run('army next');
  };
  checking('');
  await project.run('army start');
  await conduct(project, 'army next');

  checking('exit 1\n');
  assert.deepEqual(statesIn(await recheck()), ['merge_refused']);

  checking('test ! -e src/01-dough.js\n');
  await recheck();
  const { step } = await project.run('army next --conducting 1');
  assert.match(step.agents[0].prompt, /The tests fail with army\/phase-01-dough.*mend each failing test/s);
});

test('no campaign starts while a decision or a note is one that no worktree would have', async () => {
  for (const line of ["state add-decision --summary 'Rye only'", "notes propose 'The oven runs hot'"]) {
    const project = bakery();
    await project.run(line);
    assert.equal((await project.fail('army start')).error, 'uncommitted_changes', line);
  }
});

test('conductors go out once, so asking as the session gets a conductor no conductor', async () => {
  const project = bakery({}, [{ name: 'Dough', ...FREE, plans: 2 }, PHASES[1]]);
  await project.run('army start');
  assert.equal((await project.fail('army next --conducting 1')).error, 'no_conductor');
  for (const command of (await project.run('army next')).step.run) await call(project, command);
  assert.deepEqual(namesIn((await project.run('army next')).step), ['pan-conductor', 'pan-conductor']);

  const { step } = await project.run('army next');

  assert.deepEqual(namesIn(step), ['pan-executor', 'pan-executor']);
  assert.equal(new Set(step.agents.map(({ prompt }) => /--cwd [^`]+`\.$/.exec(prompt)[0])).size, 2);
  assert.equal(
    (await project.fail(`army start --cwd "${project.dir}.worktrees/phase-01-dough"`)).error,
    'inside_mission',
  );
});

async function underConductor(config = {}, flags = '', prepare?) {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }], config });
  for (const plan of ['01', '02', '03']) writePlan(project, plan);
  await prepare?.(project);
  await project.run(`army start --hierarchical ${flags}`);
  return project;
}

test('the cap on agents cuts a wave short, and holds across a restart and an undo', async () => {
  const project = await underConductor({ army: { max_spawns: 3 } });
  await project.run('army next --dry-run');
  assert.equal((await project.run('army next')).step.name, 'conduct');
  assert.equal((await project.run('army next --conducting 1')).step.agents.length, 2);
  await project.call('undo');
  assert.equal((await project.run('army start --hierarchical')).resumed, true);

  assert.equal((await project.run('army next --conducting 1')).ended, false);
  const last = await project.run('army next');

  assert.deepEqual([last.step, last.spawns, last.ended, statesIn(last)], [null, 3, true, ['capped']]);
  assert.equal((await project.run('army start --hierarchical')).resumed, false);
});

test('a plan is not started on points that the phase or the day does not have', async () => {
  const daily = async (project) => {
    await project.run('campaign schedule --daily-budget 9');
    await project.run('campaign record-run --points 4');
    project.edit('orchestration/schedule.json', /"next_due": ".*"/, '"next_due": null');
  };
  for (const [project, cap] of [
    [await underConductor({ budget: { enforce: true, default_points: 5 } }), /default_points/],
    [await underConductor({}, '--scheduled', daily), /daily budget/],
  ]) {
    await project.run('army next');
    assert.equal((await project.run('army next')).step.agents.length, 2);
    const { step, points, reason } = await project.run('army next');
    assert.deepEqual([step, points], [null, 4]);
    assert.match(reason, cap);
  }
});

test('dollars in the ledger, the abort file and a pause each stop a run', async () => {
  const spend = (project) => project.run('cost append --model any --input-tokens 9 --cost-usd 2.5');
  for (const [budget, stop, why] of [
    [{ max_usd_run: 2 }, spend, /\$2\.50 is spent, and budget.max_usd_run is 2/],
    [{ max_usd_day: 2 }, spend, /max_usd_day/],
    [
      { max_usd_run: 2 },
      (project) => project.run('cost append --model house-blend --input-tokens 9'),
      /no price[^]*cost\.rates\.house-blend\.input/,
    ],
    [{}, (project) => project.write('orchestration/abort', ''), /orchestration\/abort/],
    [{}, (project) => project.run('campaign schedule --pause'), /paused/],
  ]) {
    const project = await underConductor({ budget }, '--scheduled', (fresh) =>
      fresh.run('campaign schedule'),
    );
    assert.ok((await project.run('army next')).step);
    await stop(project);
    const { step, reason } = await project.run('army next --conducting 1');
    assert.equal(step, null);
    assert.match(reason, why);
  }
});

test('agents that do nothing are tried twice', async () => {
  const project = await underConductor();
  const names = [];
  for (let answer; (answer = await project.run('army next')).step;) names.push(answer.step.name);
  assert.deepEqual(names, ['conduct', 'execute_plans', 'execute_plans']);
  assert.deepEqual(statesIn(await project.run('army status')), ['stuck']);
});

test('a question goes to the session, and waits if nobody is there', async () => {
  const project = await planned();
  await project.run('army start --hierarchical');
  await project.run('army next');
  await project.run('plan ask 01-01 --text "Rye or wheat?"');

  assert.equal((await project.run('army next --conducting 1')).step, null);
  assert.match((await project.run('army next')).step.ask, /Rye or wheat/);
  assert.deepEqual(statesIn(await project.run('army next', { env: { PAN_UNATTENDED: '1' } })), [
    'needs_user',
  ]);
});

test('a campaign does not start on what a worktree would lack', async () => {
  const project = bakery();
  project.write('phases/01-dough/01-02-plan.md', planText({ plan: '02' }));
  assert.equal((await project.fail('army start')).error, 'uncommitted_changes');
  project.commitAll().writeFile('node_modules/flour/index.js', '');
  assert.equal((await project.fail('army start')).error, 'setup_unknown');
  await project.run('config-set commit_docs false');
  assert.equal((await project.fail('army start')).error, 'plan_not_in_git');
  project.write('.pan/army.json', '{');
  assert.equal((await project.fail('army start --hierarchical')).error, 'army_run_unreadable');
});

test('a worktree counts as ready only once its setup has worked, and a lost one is made again', async () => {
  const project = bakery({ army: { setup_command: 'test -e ../flour && touch installed' } });
  const dir = `${project.dir}.worktrees/phase-02-oven`;
  await project.run('army start --phase 2');
  assert.equal((await project.call('army equip 2')).json.error, 'setup_failed');
  assert.deepEqual((await project.run('army next')).step.run, ['pan-tools army equip 2']);
  writeFiles(`${project.dir}.worktrees`, { flour: '' });
  rmSync(dir, { recursive: true });

  await project.run('army equip 2');

  assert.ok(existsSync(join(dir, 'installed')));
  writeFiles(dir, { '.planning/config.json': '{' });
  assert.match((await project.run('army next')).reason, /Phase 2, blocked: .*config.json/);
});
