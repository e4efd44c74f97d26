import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decide } from '../../../src/features/autonomy/autodev/decide';
import { NO_SPEND } from '../../../src/features/autonomy/autodev/events';
import { RunState } from '../../../src/features/autonomy/autodev/state';
import { classifyFailure } from '../../../src/hosts/headless/failures';
import { HEADLESS } from '../../../src/hosts/headless/recipes';

const CAPS = { max_usd: null, max_usd_day: null, max_tokens: null, max_units: 100, max_ms: 43_200_000 };

/** The loop's first `count` decisions, on a clock that only waiting moves, while every unit ends as given. */
function decisions(hosts: string[], result: object, count: number) {
  const state = new RunState({ type: 'started', at: 0, format: 1, options: { ...CAPS, hosts } });
  const made: string[] = [];
  for (let at = 0; made.length < count;) {
    const position = `${'changed' in result ? made.length >> 1 : 0}`;
    const work = {
      phase: '1',
      step: 'review',
      reason: '',
      position,
      run: [],
      agent: { agent: 'pan-reviewer', prompt: '' },
    };
    const seen = { halt: null, day_usd: 0, spared: [], open_phases: ['1'], due: { kind: 'work', work } };
    const decision = decide(state, seen, at);
    state.apply({ type: 'decided', at, seen, decision });
    if (decision.do === 'stop') return [...made, decision.reason];
    made.push(decision.do === 'wait' ? `${(decision.until - at) / 1000}s` : decision.host);
    if (decision.do === 'wait') at = decision.until;
    else
      state.apply({ type: 'unit_ended', at, result: { ...NO_SPEND, completed: [], detail: '', ...result } });
  }
  return made;
}

test('a 429 is waited out with pauses that grow, and is never blamed on the work', () => {
  const alone = decisions(['claude'], { failure: 'rate_limit' }, 99);

  assert.equal(
    alone.filter((word) => word !== 'claude').join(' '),
    '30s 60s 120s 240s 480s 900s 900s 900s 900s 900s no_host',
  );
  assert.equal(
    decisions(['claude', 'codex'], { failure: 'overloaded' }, 6).join(' '),
    'claude 30s claude 60s claude codex',
  );
});

test('a limit without a reset is tried every half hour, and a host without credit never', () => {
  assert.deepEqual(decisions(['claude'], { failure: 'usage_limit' }, 3), ['claude', '1800s', 'claude']);
  assert.deepEqual(decisions(['claude', 'codex'], { failure: 'no_credit' }, 9), [
    'claude',
    'codex',
    'no_host',
  ]);
});

test('units that change files and finish nothing are stopped after six', () => {
  assert.equal(decisions(['claude'], { failure: 'unfinished', changed: true }, 99).indexOf('no_progress'), 6);
});

test("a host's last word on a failure prevails over what it got over earlier", () => {
  const classOf = (host: string, given: object) =>
    classifyFailure(HEADLESS[host].failures, {
      message: '',
      stderr: '',
      status: undefined,
      exit: 1,
      ...given,
    });

  assert.equal(classOf('gemini', { stderr: 'Attempt 1 failed with status 429', exit: 145 }), 'signed_out');
  assert.equal(
    classOf('opencode', { message: 'APIError: No', status: 503, stderr: 'usage limit' }),
    'overloaded',
  );
  assert.equal(classOf('copilot', { stderr: 'connect ECONNREFUSED' }), 'network');
  assert.equal(classOf('codex', { stderr: 'Segmentation fault' }), 'crashed');
});

test('cached and thinking tokens are counted once, however a host reports them', () => {
  const gemini = { total_tokens: 130, input_tokens: 100, input: 70, cached: 30 };
  const opencode = { input: 70, output: 10, reasoning: 20, cache: { read: 30, write: 0 } };
  const copilot = { inputTokens: 100, outputTokens: 30, cacheReadTokens: 30 };

  const uses = [
    HEADLESS.gemini.read({ type: 'result', stats: { models: { big: gemini } } }).total[0],
    HEADLESS.opencode.read({ type: 'step_finish', part: { tokens: opencode, cost: 0 } }).request.use,
    HEADLESS.copilot.readUsageFile({ modelMetrics: { big: { usage: copilot } } })[0],
  ];

  for (const { input, output, cacheRead, usd } of uses)
    assert.deepEqual([input, output, cacheRead, usd], [70, 30, 30, undefined]);
});
