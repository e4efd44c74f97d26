import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { logSession } from '../../../src/features/telemetry/cost/log-session';
import { linesOfFile } from '../../../src/platform/long-files';
import { type Project, projectOf } from '../../support/project';
import { holds } from '../../support/properties';
import { scratchFolder } from '../../support/scratch';
import { addRows, claudeSession, minute } from './transcripts';

const LEDGER = 'metrics/tokens.jsonl';
const newProject = () => projectOf({ 'config.json': '{}' });
const log = (project: Project, transcript: string, host: any = 'claude') =>
  logSession(project.tree(), project.env, { host, transcript });
const callsBy = (groups) =>
  Object.fromEntries(Object.entries<any>(groups).map(([name, { calls }]) => [name, calls]));

async function rebuilt(project: Project, flags = '') {
  await project.run(`cost rebuild --apply ${flags}`);
  return project.run('cost report');
}

test('each request is charged once, to the agent, command and phase that it served', async () => {
  const project = newProject();
  const session = claudeSession(project, 's1');
  session
    .command('pan:exec-phase', '', 0)
    .answer('m1', 1)
    .answer('m2', 2, { output_tokens: 1 })
    .answer('m2', 2, { shell: 'pan-tools next-action --phase 02' });
  session
    .subagent('a1', 'pan-executor')
    .typed('Go.', 3)
    .answer('m3', 4, { shell: 'pan-tools brief executor 03-01' });
  session.typed('Yes, go on.', 5).answer('m4', 6, { shell: 'pan-tools next-action' });
  session
    .typed('Now, about my holiday.', 7)
    .add('{"torn')
    .answer('m5', 8)
    .answer('m6', 8, { model: '<synthetic>', input_tokens: 0, output_tokens: 0 });

  const report = await rebuilt(project);

  assert.deepEqual(
    [report.totals.calls, report.totals.output_tokens, report.totals.cost_usd],
    [5, 500, 0.0375],
  );
  assert.deepEqual(callsBy(report.by_agent), { main: 4, 'pan-executor': 1 });
  assert.deepEqual(callsBy(report.by_command), { 'exec-phase': 4, unknown: 1 });
  assert.deepEqual(callsBy(report.by_phase), { 2: 3, 3: 1, unknown: 1 });
  assert.doesNotMatch(project.read(LEDGER), /holiday|next-action/);
  assert.deepEqual(callsBy((await rebuilt(project, '--no-main-thread')).by_agent), { 'pan-executor': 1 });
});

test('whenever the hook runs, the ledger ends with what a rebuild finds', () => {
  const step = fc.record({
    isNew: fc.boolean(),
    inChild: fc.boolean(),
    isCheap: fc.boolean(),
    logs: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 10 }), async (steps) => {
    const project = newProject();
    const session = claudeSession(project, 's1');
    const threads = [session.typed('Hello.', 0), session.subagent('a1', 'pan-executor')];
    const latest = [];
    for (const [index, { isNew, inChild, isCheap, logs }] of steps.entries()) {
      const which = Number(inChild);
      if (isNew || !latest[which])
        latest[which] = { id: `m${index}`, model: isCheap ? 'claude-haiku-4-5' : 'claude-opus-5' };
      threads[which].answer(latest[which].id, index >> 1, {
        model: latest[which].model,
        output_tokens: 10 + index,
      });
      if (logs) log(project, threads[which].file);
    }
    log(project, session.file);
    assert.deepEqual(log(project, session.file), []);
    assert.deepEqual((await project.run('cost')).totals, (await rebuilt(project)).totals);
  });
  return fc.assert(property, { numRuns: 25, seed: 7 });
});

test('a fork is charged only for what it adds, even once its parent is gone', async () => {
  const project = newProject();
  const parent = claudeSession(project, 'parent')
    .typed('Hello.', 0)
    .answer('m1', 1)
    .answer('m2', 2)
    .answer('m3', 3);
  const fork = claudeSession(project, 'fork')
    .typed('Again.', 4)
    .answer('m1', 1)
    .answer('m4', 5)
    .answer('m5', 6);
  for (const { file } of [parent, fork]) log(project, file);
  assert.equal((await project.run('cost')).totals.calls, 5);
  assert.equal((await rebuilt(project)).totals.calls, 5);
  rmSync(parent.file);
  assert.equal((await rebuilt(project)).totals.calls, 5);
});

test('a rebuild previews, keeps what it cannot replace and a copy of the rest, and then has nothing to do', async () => {
  const project = newProject();
  claudeSession(project, 's1').answer('m1', 1);
  const row = (more) =>
    JSON.stringify({ ts: minute(0), model: 'claude-opus-5', input_tokens: 200_000, ...more });
  const kept = [row({ session: 's1' }), row({ source: 'hook', session: 'gone' }), 'not a row'];
  const old = [row({ source: 'hook', session: 's1' }), ...kept].join('\n');
  project.write(LEDGER, old);

  const { dry_run, kept_rows, totals } = await project.run('cost rebuild');
  assert.deepEqual([dry_run, kept_rows, totals.old_cost_usd, totals.new_cost_usd], [true, 3, 3, 2.0075]);
  await project.run('cost rebuild --apply --dry-run');
  assert.equal(project.read(LEDGER), old);

  assert.equal(project.readFile((await project.run('cost rebuild --apply')).backup), old);
  assert.deepEqual(project.read(LEDGER).split('\n').slice(0, 3), kept);
  const before = project.snapshot();
  assert.match(await project.run('cost rebuild --apply --raw'), /up to date/);
  assert.deepEqual(project.snapshot(), before);
});

test('sessions of a subfolder count, and those of a namesake or a nested project do not', async () => {
  const project = newProject();
  project.writeFile('apps/shop/.planning/config.json', '{}');
  const folders = {
    sub: join(project.dir, 'src'),
    namesake: `${project.dir}-src`,
    nested: join(project.dir, 'apps/shop'),
  };
  for (const [id, cwd] of Object.entries(folders)) claudeSession(project, id, cwd).answer(id, 1);
  const sessionsFound = async (flags: string, options?) =>
    (await project.run(`cost rebuild ${flags}`, options)).sessions.map(({ session }) => session);
  const elsewhere = { env: { CLAUDE_CONFIG_DIR: scratchFolder() } };
  assert.deepEqual(await sessionsFound(''), ['sub']);
  assert.deepEqual(await sessionsFound('', elsewhere), []);
  assert.deepEqual(await sessionsFound(`--claude-dir "${project.home}/.claude"`, elsewhere), ['sub']);
  assert.match((await project.fail('cost rebuild --claude-dir nowhere')).message, /no folder/);
});

test('after a clear, an open session logs only what is new, and the old ledger is beside it', async () => {
  const project = newProject();
  const session = claudeSession(project, 's1').answer('m1', -525_600 * 5);
  log(project, session.file);
  const old = project.read(LEDGER);
  assert.equal(project.readFile((await project.run('cost clear')).backup), old);
  assert.deepEqual(log(project, session.file), []);
  session.answer('m2', 525_600 * 100);
  assert.deepEqual(
    log(project, session.file).map(({ firstRequest }) => firstRequest),
    ['m2'],
  );
});

test("Claude Code's totals add nothing where they call a model by another name", async () => {
  const totalsOf = async (model: string) => {
    const project = newProject();
    const session = claudeSession(project, 's1')
      .add({ type: 'api-request', timestamp: minute(0) })
      .answer('m1', 1);
    session.add({ type: 'cost-state', modelUsage: { [model]: { inputTokens: 1500, outputTokens: 100 } } });
    return (await rebuilt(project)).totals.input_tokens;
  };
  assert.deepEqual([await totalsOf('claude-opus-5[1m]'), await totalsOf('our-gateway')], [1500, 1000]);
});

test("an earlier Codex's repeated running counts are each taken once, and its limits are noted", async () => {
  const project = newProject();
  const rate_limits = {
    primary: { used_percent: 12, window_minutes: 300, resets_at: 4e9 },
    secondary: { used_percent: 95, window_minutes: 10_080, resets_at: 4e9 },
  };
  const count = (total_tokens: number) => ({
    timestamp: minute(1),
    type: 'event_msg',
    payload: {
      type: 'token_count',
      rate_limits,
      info: {
        total_token_usage: { total_tokens },
        last_token_usage: { input_tokens: 100, cached_input_tokens: 30, output_tokens: 10 },
      },
    },
  });
  const file = addRows(
    join(project.home, '.codex/sessions/2026/03/01/rollout-2026-03-01T09-00-00-t1.jsonl'),
    [
      { timestamp: minute(0), type: 'session_meta', payload: { id: 't1', cwd: project.dir } },
      { type: 'turn_context', payload: { model: 'gpt-5.5' } },
      ...[110, 110, 220].map(count),
    ],
  );
  log(project, file, 'codex');
  const { calls, input, cache_read } = (await project.run('cost')).by_model['gpt-5.5'];
  assert.deepEqual([calls, input, cache_read], [2, 140, 60]);
  assert.equal(await project.run('cost limits --host codex --raw'), 'weekly_limit_reached');
});

test('a host that cannot be asked is named, and the others are still read', async () => {
  const project = newProject();
  claudeSession(project, 's1').answer('m1', 1);
  addRows(join(project.home, '.local/share/opencode/opencode.db'), []);
  const { warnings, totals } = await project.run('cost rebuild', { env: { PATH: scratchFolder() } });
  assert.match(warnings.join(), /opencode db/);
  assert.equal(totals.calls, 1);
});

test('a long file gives back its lines, however they fall across its chunks', () => {
  const file = join(scratchFolder(), 'lines');
  const lengths = fc.array(fc.oneof(fc.nat(40), fc.integer({ min: 65_530, max: 65_540 }), fc.nat(300_000)), {
    maxLength: 8,
  });
  holds(
    fc.property(lengths, (sizes) => {
      writeFileSync(file, `${sizes.map((size, index) => String(index).repeat(size)).join('\n')}é`);
      assert.ok(Array.from(linesOfFile(file), String).join('\n') === readFileSync(file, 'utf8'));
    }),
    40,
  );
});
