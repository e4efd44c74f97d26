import assert from 'node:assert/strict';
import test from 'node:test';
import { contentNames } from '../../../src/content/library';
import { emptyProject, projectWith } from '../../support/project';

const FILE = 'orchestration/schedule.json';
const HOUR = 3_600_000;

test('every agent has one place, and every member of a squad exists', async () => {
  const project = emptyProject();
  const { squads, coordinator, workers } = await project.run('squad list');
  const placed: string[] = [coordinator, ...squads.flatMap(({ agents }) => agents), ...workers];
  assert.deepEqual(placed.sort(), contentNames('agent').sort());
  assert.match(await project.run('squad list --raw'), /^build +1 agent /m);
  assert.match(await project.run('squad show Build --raw'), /\npan-executor/);
  assert.match((await project.fail('squad show navy')).remedy, /architecture, build/);
});

test('a campaign is due only when it is on, in budget and past its hour', async () => {
  const project = projectWith();
  const due = async () => {
    const { exitCode, stdout } = await project.call('campaign due --raw');
    return `${exitCode} ${stdout.trim()}`;
  };
  assert.equal(await due(), '1 not due (no_schedule)');
  assert.equal((await project.run('campaign status')).scheduled, false);
  for (const [line, expected] of [
    ['schedule --cadence 6h --daily-budget 10', '0 due'],
    ['schedule --pause', '1 not due (paused)'],
    ['schedule --goal Bread', '1 not due (paused)'],
    ['schedule --disable', '1 not due (disabled)'],
    ['schedule --resume', '0 due'],
    ['record-run --items 1 --points 9', '1 not due (not_yet)'],
    ['record-run --points 1', '1 not due (budget_exhausted_today)'],
  ]) {
    await project.run(`campaign ${line} --raw`);
    assert.equal(await due(), expected, line);
  }
  assert.match(await project.run('campaign status --raw'), /10 of 10 points used today; 2 runs/);
  const { last_run: last, next_due: next } = await project.run('campaign schedule --cadence Weekly');
  assert.equal(Date.parse(next) - Date.parse(last), 7 * 24 * HOUR);
  project.write('orchestration/abort', '');
  assert.equal(await due(), '1 not due (aborted)');
});

test('a late run keeps its hour, and the rest of the file keeps its bytes', async () => {
  const project = projectWith();
  const wasDue = Date.now() - 50 * HOUR;
  const head = '\uFEFF{\r\n\t"owner": "night shift",\r\n';
  project.write(FILE, `${head}\t"next_due": "${new Date(wasDue).toISOString()}"\r\n}\r\n`);

  const { next_due: next } = await project.run('campaign record-run');

  assert.equal(Date.parse(next), wasDue + 72 * HOUR);
  assert.ok(project.read(FILE).startsWith(head));
});

test('bad flags and a damaged schedule are refused, and change nothing', async () => {
  const project = projectWith();
  for (const flags of ['--cadence 0h', '--cadence monthly', '--pause --resume', '--daily-budget 0'])
    assert.equal((await project.fail(`campaign schedule ${flags}`)).error, 'usage');
  for (const verb of ['schedule --pause', 'record-run'])
    assert.equal((await project.fail(`campaign ${verb}`)).error, 'no_schedule');
  for (const text of ['{', '[]', '{"daily_budget": "lots"}', '{"next_due": "soon"}', '{"v": 2}']) {
    project.write(FILE, text);
    for (const verb of ['status', 'schedule --goal Bread'])
      assert.equal((await project.fail(`campaign ${verb}`)).error, 'schedule_invalid', text);
  }
});
