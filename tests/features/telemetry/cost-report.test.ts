import assert from 'node:assert/strict';
import { test } from 'node:test';
import { recordLimits } from '../../../src/features/telemetry/cost/limits';
import { modelKey } from '../../../src/features/telemetry/cost/rates';
import { emptyProject, projectWith } from '../../support/project';

const LEDGER = 'metrics/tokens.jsonl';
const MILLION = 1_000_000;

function withLedger(rows: (object | string)[], config = {}) {
  const project = projectWith({ config });
  const line = (row) =>
    typeof row === 'string'
      ? row
      : JSON.stringify({ ts: '2026-03-01T09:00:00Z', model: 'claude-opus-5', ...row });
  project.write(LEDGER, rows.map(line).join('\n'));
  return project;
}

const dollarsOf = async (row: object, config?) =>
  (await withLedger([row], config).run('cost')).totals.cost_usd;

test('each kind of token has its own price, and an hour of cache costs more than minutes', async () => {
  assert.equal(await dollarsOf({ input_tokens: MILLION }), 5);
  assert.equal(await dollarsOf({ output_tokens: MILLION }), 25);
  assert.equal(await dollarsOf({ cache_read_tokens: MILLION }), 0.5);
  assert.equal(
    await dollarsOf({ cache_write_tokens: 2 * MILLION, cache_write_1h_tokens: MILLION }),
    6.25 + 10,
  );
});

test('a long prompt pays the higher price, and a row pays the price of its day', async () => {
  const row = { model: 'gemini-2.5-pro', input_tokens: MILLION, output_tokens: MILLION };
  assert.equal(await dollarsOf({ ...row, prompt_over: 100_000 }), 11.25);
  assert.equal(await dollarsOf({ ...row, prompt_over: 200_000 }), 17.5);
  assert.equal(
    await dollarsOf({ model: 'gpt-5.6-sol', input_tokens: MILLION, ts: '2026-08-20T23:00:00Z' }),
    5,
  );
  assert.equal(
    await dollarsOf({ model: 'gpt-5.6-sol', input_tokens: MILLION, ts: '2026-08-21T01:00:00Z' }),
    4,
  );
});

test('a model is known by any of the names that hosts and clouds give it, and by no other', () => {
  const names = [
    'claude-haiku-4-5-20251001',
    'Claude-Haiku-4.5',
    'anthropic/claude-haiku-4-5[1m]',
    'claude-haiku-4-5@20251001',
    'us.anthropic.claude-haiku-4-5-20251001-v1:0',
  ];
  for (const name of names) assert.equal(modelKey(name), 'claude-haiku-4-5', name);
  assert.notEqual(modelKey('gpt-5-pro'), modelKey('gpt-5'));
});

test('an unknown model is unpriced, never free, until the project gives it a rate', async () => {
  const project = withLedger([
    { model: 'oven-2.1', input_tokens: MILLION, cache_read_tokens: MILLION, phase: '1' },
    { input_tokens: MILLION, phase: '1' },
  ]);
  const { totals, by_model, unpriced_models } = await project.run('cost report');
  assert.deepEqual(
    [totals.cost_usd, totals.cost_unknown, by_model['oven-2.1'].cost, unpriced_models],
    [5, 1, null, ['oven-2.1']],
  );
  assert.match(
    await project.run('cost --format table'),
    /Total: \$5\.00\+[^]*oven-2\.1 .* unpriced\n[^]*1 call to oven-2\.1/,
  );
  assert.equal((await project.run('cost budget --phase 1')).unpriced, 1);
  assert.equal((await project.call('models check --gate')).exitCode, 1);

  await project.run('config-set cost.rates.oven-2.1.input 2');
  await project.run('config-set cost.rates.oven-2.1.output 8');
  assert.equal((await project.run('cost')).totals.cost_usd, 9);
  const { unpriced, rates } = await project.run('models check');
  assert.deepEqual([unpriced, rates[0].source], [[], 'cost.rates']);
  for (const rate of rates.slice(1)) assert.ok(rate.source && Date.parse(rate.checked), rate.model);
});

test("the project's rate prevails over a price in the row, and that over the list", async () => {
  const row = { input_tokens: MILLION, output_tokens: MILLION, cost_usd: 3 };
  assert.equal(await dollarsOf(row), 3);
  assert.equal(await dollarsOf(row, { cost: { rates: { 'claude-opus-5': { input: 1 } } } }), 26);
});

test('bad, empty and impossible rows are counted apart, whatever the line endings', async () => {
  const project = withLedger([
    { input_tokens: 10 },
    '{"torn',
    '[]',
    '',
    {},
    { input_tokens: -1 },
    { output_tokens: 'many' },
    { cache_read_tokens: 9e9 },
  ]);
  project.write(LEDGER, `\uFEFF${project.read(LEDGER).replaceAll('\n', '\r\n')}`);
  const { totals } = await project.run('cost report');
  assert.deepEqual(
    [totals.calls, totals.malformed_skipped, totals.empty_excluded, totals.suspect_excluded],
    [1, 2, 1, 3],
  );
});

test('a report is narrowed by day and phase, and a chart is drawn to scale', async () => {
  const project = withLedger([
    { ts: '2026-03-01T23:59:00Z', phase: '02', input_tokens: MILLION },
    { ts: '2026-03-02T00:01:00Z', phase: 10, input_tokens: MILLION, cache_read_tokens: 2 * MILLION },
    { ts: '2026-03-03T12:00:00Z', phase: '2', input_tokens: 1.4 * MILLION },
  ]);
  assert.deepEqual(Object.keys((await project.run('cost --until 2026-03-02')).by_day), [
    '2026-03-01',
    '2026-03-02',
  ]);
  assert.equal((await project.run('cost --since 2026-03-02 --phase 2')).totals.cost_usd, 7);
  assert.equal((await project.run('cost --phase 10')).cache_hit_rate_pct, 66.7);
  assert.match(
    await project.run('cost --format chart --by phase'),
    /\n {2}2 +█{40} +\$12\.00\n {2}10 +█{20} +\$6\.00$/,
  );
  for (const day of ['yesterday', '2026-02-30'])
    assert.match((await project.fail(`cost --since ${day}`)).message, /Give a day/);
});

test('append adds a row after a torn one, keeps a new ledger out of git, and takes no credential', async () => {
  const project = projectWith().commitAll();
  const line = 'cost append --agent nightly --model claude-sonnet-5 --phase 01 --input-tokens 1000000';
  await project.run(`${line} --dry-run`);
  assert.equal(project.has('metrics'), false);
  assert.deepEqual(await project.run(line), { appended: true, file: `.planning/${LEDGER}`, cost_usd: 2 });
  project.write(LEDGER, `${project.read(LEDGER)}{"ts":`);
  await project.run(line);
  const { by_agent, by_tier } = await project.run('cost');
  assert.deepEqual([by_agent.nightly.cost, by_tier.mid.calls], [4, 2]);
  assert.equal(project.git('status', '--porcelain'), '');
  assert.equal(
    (await project.fail(`cost append --command ghp_${'a1B2c3D4e5F6'.repeat(3)}`)).error,
    'secret_found',
  );
});

test("a phase's budget is near at four fifths, and 0 turns it off", async () => {
  const status = (budget: number) =>
    withLedger([{ phase: '3', input_tokens: 4 * MILLION }], { cost: { phase_budget_usd: budget } }).run(
      'cost budget --phase 03 --raw',
    );
  assert.deepEqual(await Promise.all([26, 25, 20, 0].map(status)), ['ok', 'near', 'over', 'off']);
});

test('a limit reading holds until its window resets, for its own host only', async () => {
  const project = emptyProject();
  const inAnHour = Math.round(Date.now() / 1000) + 3600;
  const read = (used_percentage: number, resets_at: number) => {
    recordLimits(project.env, 'claude', { seven_day: { used_percentage, resets_at } });
    recordLimits(project.env, 'claude', null);
    return project.run('cost limits --raw');
  };
  assert.equal(await project.run('cost limits --raw'), 'no_reading');
  assert.equal(await read(89, inAnHour), 'ok');
  assert.equal(await read(90, inAnHour), 'weekly_limit_reached');
  assert.equal(await project.run('cost limits --host gemini --raw'), 'no_reading');
  assert.equal(await read(99, inAnHour - 7200), 'no_reading');
});

test('usage tells what was used, what never was, and what was left unfinished', async () => {
  const run = { input_tokens: 1, command: '/pan:plan-phase', agent: 'pan-planner', session: 's1' };
  const project = withLedger([
    { ...run, agent_id: 'a' },
    { ...run, agent_id: 'a' },
    { ...run, agent_id: 'b' },
  ]);
  await project.run('optimize trace init --command exec-phase');
  const { commands, agents } = await project.run('usage');
  assert.deepEqual(
    [commands.runs, commands.unfinished],
    [{ 'exec-phase': 1, 'plan-phase': 1 }, ['exec-phase']],
  );
  assert.deepEqual(agents.runs, { 'pan-planner': 2 });
  assert.ok(commands.never_used.includes('cost') && agents.never_used.includes('pan-executor'));
});
