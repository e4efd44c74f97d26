// The hooks that speak to the model: context monitor, re-injection and stop guard.
import assert from 'node:assert/strict';
import { readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { forOneTask } from '../../src/hosts/one-task';
import { projectWith } from '../support/project';
import { writeFiles } from '../support/scratch';
import { claudeTurn, HOSTS, OVEN, sessionOn } from './support';

const WINDOW = { context_window: { context_window_size: 200_000 } };
const [LOW, CRITICAL] = [/When you finish the step/, /Before your next step/];

/** Has the host report that `share` of the room before its compaction is used, and gives the rest of the payload. */
const FILL = {
  claude: (session, share) => session.record([claudeTurn(share * 167_000)]) ?? WINDOW,
  codex: (session, share) =>
    session.record([
      { type: 'event_msg', payload: { model_context_window: 95_000 } },
      { type: 'token_usage_record', payload: { usage: { total_tokens: share * 90_000 } } },
    ]),
  gemini: (session, share) => session.record([{ type: 'gemini', tokens: { total: share * 524_288 } }]),
  copilot: (session, share) =>
    session.record([
      {
        type: 'session.usage_record',
        data: { usage: { inputTokens: share * 80_000, maxPromptTokens: 100_000 } },
      },
    ]),
  opencode: (_, share) => ({ used: share * 1000, limit: 1000 }),
};

test('the context note comes once at each level, holds no figure, and comes again after a compaction', () => {
  for (const host of HOSTS) {
    const session = sessionOn(host, projectWith());
    const at = (share) => session.fire('context-monitor', 'after', FILL[host](session, share));
    assert.equal(at(0.6), '', host);
    const note = at(0.66);
    assert.match(note, LOW, host);
    assert.doesNotMatch(note, /\d/);
    assert.equal(at(0.7), '', host);
    assert.match(at(0.76), CRITICAL, host);
    assert.equal(at(0.9) + at(0.1), '', host);
    assert.match(at(0.9), CRITICAL, host);
    assert.equal(at(0.7), '', host);
  }
});

test('room is measured to where the user has the host compact', () => {
  const chosen = [
    ['claude', { '.claude/settings.json': '\uFEFF{ "autoCompactWindow": 100000 }' }],
    [
      'claude',
      { '.claude/settings.json': '{ "modelSettings": { "opus": { "autoCompactWindow": 100000 } } }' },
    ],
    ['claude', {}, { CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: '40' }],
    ['codex', { '.codex/config.toml': 'model_auto_compact_token_limit = 40_000\r\n' }],
    [
      'gemini',
      {
        '.gemini/settings.json':
          '{\n// "compressionThreshold": 0.9\n"model": { "compressionThreshold": 0.2 } }',
      },
    ],
  ];
  for (const [host, files, env] of chosen) {
    const project = projectWith();
    writeFiles(project.home, files);
    const session = sessionOn(host, project, env);
    assert.match(
      session.fire('context-monitor', 'after', { model: 'opus', ...FILL[host](session, 0.4) }),
      CRITICAL,
      host,
    );
  }
});

test("a subagent's room is its own, and usage from before a compaction does not count", () => {
  const session = sessionOn('claude', projectWith());
  session.record([claudeTurn(160_000), { type: 'system', subtype: 'compact_boundary' }]);
  session.record([claudeTurn(160_000)], 's1/subagents/agent-a1.jsonl');
  assert.equal(session.fire('context-monitor', 'after', WINDOW), '');
  assert.match(
    session.fire('context-monitor', 'after', { ...WINDOW, agent_id: 'a1' }),
    /read your brief again/,
  );
});

const COMPACT = {
  claude: (session) => session.fire('state-reinject', 'start', { source: 'compact' }),
  codex: (session) => session.fire('state-reinject', 'start', { source: 'compact' }),
  gemini: (session) => session.record([{ $patch: { removeIds: ['m1', 'm2'] } }]) ?? '',
  copilot: (session) => session.fire('state-reinject', 'preCompact'),
  opencode: (session) => session.fire('state-reinject', 'session.compacting'),
};

test('the position returns once after a compaction, and not before', () => {
  for (const host of HOSTS) {
    const session = sessionOn(host, projectWith({ phases: OVEN }));
    const afterTool = () => session.fire('state-reinject', 'after');
    assert.equal(session.fire('state-reinject', 'start', { source: 'startup' }) + afterTool(), '', host);
    const heard = COMPACT[host](session) + afterTool() + afterTool();
    assert.equal(
      heard.match(/Phase: 2 of 2 \(Oven\).*Plan: 1 of 1.*Stopped at: Closed the shop/g)?.length,
      1,
      host,
    );
  }
});

test('with no work in flight, a compaction passes in silence', () => {
  assert.equal(COMPACT.claude(sessionOn('claude', projectWith({ phases: OVEN.slice(0, 1) }))), '');
});

const armed = (phases = OVEN, workflow = {}) =>
  projectWith({ phases, config: { workflow: { auto_advance: true, ...workflow } } });
const stopping = (project, more = {}, env = {}) =>
  sessionOn('claude', project, env).fire('stop-guard', 'stop', more);

test("no hook sends a session round the army's caps or the abort file", async () => {
  const [counted, aborted] = [armed(), armed()];
  await counted.run('army start --hierarchical');
  assert.match(COMPACT.claude(sessionOn('claude', counted)), /pan-tools army next/);
  assert.equal(stopping(counted), '');
  await counted.run('config-set budget.max_usd_run 0');
  assert.equal((await counted.run('army next')).ended, true);
  aborted.write('orchestration/abort', '');
  assert.equal(stopping(counted) + stopping(aborted), '');
});

test('a dropped chain is resumed once', () => {
  for (const host of HOSTS) {
    const session = sessionOn(host, armed());
    assert.match(
      session.fire('stop-guard', 'stop'),
      /"(?:block|resume)".*02-01.*pan-tools next-action/,
      host,
    );
    assert.equal(session.fire('stop-guard', 'stop'), '', host);
  }
});

test('--auto arms the stop guard for that conversation and that turn', () => {
  const call = (session, words) =>
    session.fire('guard', 'before', session.shell(`node x/pan-tools.cjs next-action ${words}`));
  for (const host of HOSTS) {
    const session = sessionOn(host, projectWith({ phases: OVEN }));
    call(session, '--stage execute --auto');
    assert.equal(
      session.fire('stop-guard', 'stop', { session_id: 's2', sessionId: 's2', session: 's2' }),
      '',
      host,
    );
    assert.match(session.fire('stop-guard', 'stop'), /--auto is on.*02-01/, host);
  }
  const [ended, replaced] = [0, 1].map(() => sessionOn('claude', projectWith({ phases: OVEN })));
  for (const session of [ended, replaced]) call(session, '--stage plan --auto');
  ended.fire('stop-guard', 'stop', { stop_hook_active: true });
  call(replaced, '--stage plan');
  assert.equal(ended.fire('stop-guard', 'stop') + replaced.fire('stop-guard', 'stop'), '');
});

test('a stop at a confirmation is let be', async () => {
  const project = armed();
  await project.run('config-set gates.confirm_plan true');
  assert.equal(stopping(project), '');
});

test('a stop that has a reason is let be', async () => {
  const [blocked, paused] = [armed(), armed()];
  await blocked.run('state add-blocker --text "No gas"');
  paused.edit('state.md', 'In progress', 'Paused for lunch');
  const gaps = armed([{ name: 'Oven', plans: 1, done: 1, verified: 'gaps_found' }]);
  const others = [projectWith({ phases: OVEN }), armed(OVEN, { stop_guard: false }), armed(OVEN.slice(0, 1))];
  for (const project of [blocked, paused, gaps, ...others]) assert.equal(stopping(project), '');

  const project = armed();
  assert.equal(stopping(project, { stop_hook_active: true }), '');
  assert.equal(stopping(project, {}, forOneTask({})), '');
  assert.equal(stopping(project, {}, { PAN_HOOKS_OFF: 'guard, Stop-Guard' }), '');
  assert.equal(sessionOn('copilot', project).fire('stop-guard', 'stop', { agentId: 'a1' }), '');
  assert.match(stopping(project), /"block"/);
});

test('the stop guard waits for subagents, but not for a server in the background', () => {
  const marks = {
    codex: (kind) => ({ payload: { item: { type: 'SubAgentActivity', agent_thread_id: 'a1', kind } } }),
    copilot: (kind) => ({ type: `subagent.${kind}`, data: { toolCallId: 'a1' } }),
  };
  for (const [host, mark] of Object.entries(marks)) {
    const session = sessionOn(host, armed());
    session.record([mark('started')]);
    assert.equal(session.fire('stop-guard', 'stop'), '', host);
    session.record([mark('started'), mark('completed')]);
    assert.match(session.fire('stop-guard', 'stop'), /"block"/, host);
  }
  const running = (type) => stopping(armed(), { background_tasks: [{ type, status: 'running' }] });
  assert.deepEqual([running('subagent'), /"block"/.test(running('shell'))], ['', true]);
});

test("Claude Code's hooks stay silent when Copilot CLI runs them beside its own", () => {
  assert.equal(stopping(armed(), { timestamp: '2027-01-15T08:00:00Z' }), '');
});

test("what hooks remember stays in its folder for a week, whatever a session's id holds", () => {
  const project = armed();
  const folder = join(project.dir, '.planning/.pan/hooks');
  writeFiles(folder, { old: '' });
  utimesSync(join(folder, 'old'), 0, 0);
  const before = project.snapshot();
  assert.match(stopping(project, { session_id: '../../../escaped' }), /"block"/);
  assert.match(readdirSync(folder).join(), /^[\da-f]{64}$/);
  assert.deepEqual(project.snapshot(), before);
});

test("a link in place of that folder does not get the user's old files deleted", () => {
  const project = armed();
  project.write('.pan/.gitignore', '*');
  project.writeFile('src/old.js', '');
  utimesSync(join(project.dir, 'src/old.js'), 0, 0);
  symlinkSync('../../src', join(project.dir, '.planning/.pan/hooks'));
  assert.throws(() => stopping(project), /is a link/);
  assert.deepEqual(readdirSync(join(project.dir, 'src')), ['old.js']);
});
