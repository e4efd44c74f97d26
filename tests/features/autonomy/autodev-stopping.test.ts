import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { isRunning } from '../../../src/platform/processes/identity';
import { bakery } from '../../support/night-work';
import { claudeResult, doAgentsWork, nightShift, prints, until } from '../../support/stand-in-hosts';

const PLANNED = { name: 'Dough', plans: 1 };
const RUN = 'run --hosts claude --auto-approve all';

const hasEnded = (pid: number) => !isRunning({ pid, realm: '', birth: '' });

test('killed before or after any unit has done its work, a run resumes without repeating what is finished', async () => {
  const done = [];
  const shift = await nightShift(bakery([PLANNED]), async ({ role, prompt }, before) => {
    if (before.some((earlier) => earlier.role === role)) {
      done.push(role);
      await doAgentsWork(shift.project, prompt);
    }
    loop.child.kill('SIGKILL');
    return 'sleep 600';
  });

  let loop = shift.spawn(RUN);
  let ended = await loop;
  while (ended.signal === 'SIGKILL') {
    const { status, folder } = await shift.autodev('status');
    assert.equal(status, 'interrupted');
    appendFileSync(join(shift.project.dir, folder, 'blackbox.jsonl'), '{"type":"unit_en');
    loop = shift.spawn('resume');
    ended = await loop;
  }

  const answer = JSON.parse(ended.stdout);
  assert.deepEqual(
    [answer.status, answer.units, done],
    ['complete', 6, ['executor', 'reviewer', 'verifier']],
  );
  assert.equal((await shift.autodev('replay')).matches, true);
  await until(() => shift.starts.every(({ pid }) => hasEnded(pid)));
});

test("Ctrl-C ends the host's whole process tree, and what the unit had spent still counts", async () => {
  const request = {
    type: 'assistant',
    message: { id: 'one', model: 'claude-opus-5-6', usage: { input_tokens: 700 } },
  };
  // With job control on, the child gets a process group of its own.
  const script = `set -m; sleep 600 & echo $! > child.pid\n${prints(request)}wait`;
  const { project, spawn, autodev, starts } = await nightShift(bakery([PLANNED]), () => script);

  const running = spawn(RUN);
  await until(async () => (await autodev('status')).tokens === 700);
  const status = await autodev('status');
  assert.equal(status.status, 'running');
  assert.match(status.doing, /#1 phase 1, execute plans · Claude Code/);
  for (const words of [RUN, 'resume']) assert.equal((await autodev(words)).error, 'run_in_progress');
  assert.equal(status.pid, running.child.pid);
  running.child.kill('SIGINT');

  const { signal, stderr } = await running;
  assert.equal(signal, 'SIGINT');
  assert.match(stderr, /autodev resume/);
  await until(() => hasEnded(starts[0].pid) && hasEnded(Number(project.readFile('child.pid'))));
  assert.equal((await autodev('resume --max-tokens 700')).stop_reason, 'max_tokens');
});

test("what a killed unit had spent counts towards the day's cap of a new run", async () => {
  const message = { id: 'one', model: 'claude-opus-5-6', usage: { input_tokens: 1_000_000 } };
  const { project, spawn, run, autodev } = await nightShift(bakery([PLANNED]), (_, { length }) =>
    length > 0 ? claudeResult('Nothing.') : `${prints({ type: 'assistant', message })}sleep 600`,
  );
  const running = spawn(RUN);
  await until(async () => (await autodev('status')).usd > 1);
  running.child.kill('SIGKILL');
  await running;
  await project.run('config-set budget.max_usd_day 1');

  const { stop_reason, units } = await run('--max-units 1');

  assert.deepEqual([stop_reason, units], ['max_usd_day', 0]);
});

test('stop lets the unit finish, and --now and the abort file end it', async () => {
  const shift = await nightShift(bakery([PLANNED]), async (_, { length }) => {
    if (length < 2) await shift.project.run(`autodev stop ${length === 1 ? '--now' : ''}`);
    else shift.project.write('orchestration/abort', '');
    return length === 0 ? undefined : 'sleep 600';
  });

  assert.equal((await shift.run()).stop_reason, 'requested');
  assert.equal((await shift.autodev('resume')).stop_reason, 'requested');
  assert.equal((await shift.autodev('resume')).stop_reason, 'abort_file');
  assert.equal((await shift.autodev('resume')).error, 'abort_file');
  assert.deepEqual(
    (await shift.ledger()).map(({ failure }) => failure),
    [null, 'interrupted', 'interrupted'],
  );
});

test('with --detach the run goes on after the call has answered', async () => {
  let letGo;
  const held = new Promise<string>((resolve) => (letGo = resolve));
  const { spawn, autodev } = await nightShift(bakery([PLANNED]), () => held);

  const { stdout, exitCode } = await spawn(`${RUN} --max-units 1 --detach`);
  assert.deepEqual([exitCode, JSON.parse(stdout).status], [0, 'running']);
  letGo(claudeResult('Nothing.'));

  await until(async () => (await autodev('status')).stop_reason === 'max_units');
});
