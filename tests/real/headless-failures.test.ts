import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { HOSTS as ADAPTERS } from '../../src/hosts/all';
import type { HostFailure, Task } from '../../src/hosts/headless/recipe';
import { runHeadless } from '../../src/hosts/headless/run';
import { requireSignedIn } from '../../src/hosts/headless/sign-in';
import type { HostId } from '../../src/hosts/host';
import { setJsonValue } from '../../src/text/jsonc-edit';
import { writeFiles } from '../support/scratch';
import { type Refusal, startModelServer } from './support/model-server';
import { signIn, SUBSCRIBER, subscriptionLimit } from './support/night';
import { freshId } from './support/protocols/protocol';
import { DRIVERS, HOSTS, Sandbox } from './support/sandbox';

interface Case {
  /** Without one, the model calls a tool for ever. */
  reply?: Refusal;
  env?: object;
  task?: Partial<Task> & { prompt?: string };
  /** For Gemini's settings file. */
  settings?: object;
  resets?: true;
}

const RESET = Math.floor(Date.now() / 1000) + 30 * 3600;
const http = (status: number, message: string, more = {}): Case => ({
  reply: {
    status,
    headers: { 'retry-after': '1' },
    json: { type: 'error', error: { code: status, message, ...more } },
  },
});
const failedResponse = (code: string): Case => ({
  reply: { events: [{ type: 'response.failed', response: { id: 'r', error: { code, message: 'No' } } }] },
});
const DAILY_QUOTA = {
  status: 'RESOURCE_EXHAUSTED',
  details: [
    {
      '@type': 'type.googleapis.com/google.rpc.QuotaFailure',
      violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }],
    },
  ],
};

const CASES: Record<HostId, [string, HostFailure, Case][]> = {
  claude: [
    ['a bad key', 'signed_out', http(401, 'invalid x-api-key', { type: 'authentication_error' })],
    ['no key', 'signed_out', { env: { ANTHROPIC_API_KEY: undefined } }],
    ['a 429', 'rate_limit', http(429, 'Slow down', { type: 'rate_limit_error' })],
    [
      "a subscription's limit",
      'usage_limit',
      { reply: subscriptionLimit(RESET), env: SUBSCRIBER, resets: true },
    ],
    ['no credit', 'no_credit', http(400, 'Your credit balance is too low to access the API.')],
    ['a 529', 'overloaded', http(529, 'Overloaded', { type: 'overloaded_error' })],
    [
      'too long a prompt',
      'context_overflow',
      http(400, 'prompt is too long: 2000000 tokens > 1000000 maximum'),
    ],
    ['its cap on turns', 'turn_limit', { env: { CLAUDE_CODE_MAX_TURNS: '1' } }],
    ['its cap in dollars', 'budget', { task: { maxUsd: 0.0001 } }],
    ['no server', 'network', { env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:1' } }],
  ],
  codex: [
    ['a bad key', 'signed_out', http(401, 'No')],
    ['no key', 'signed_out', { env: { SCRIPTED_KEY: undefined } }],
    ['a 429', 'rate_limit', http(429, 'Slow down')],
    [
      'a usage limit',
      'usage_limit',
      {
        reply: { status: 429, json: { error: { type: 'usage_limit_reached', resets_at: RESET } } },
        resets: true,
      },
    ],
    ['no quota', 'no_credit', failedResponse('insufficient_quota')],
    ['too long a prompt', 'context_overflow', failedResponse('context_length_exceeded')],
    ['a 500', 'overloaded', http(500, 'No')],
  ],
  gemini: [
    ['no way to sign in', 'signed_out', { env: { GEMINI_API_KEY: undefined } }],
    ['an untrusted folder', 'untrusted', { env: { GEMINI_CLI_TRUST_WORKSPACE: undefined } }],
    ['a 400', 'bad_request', http(400, 'No')],
    ['a 401', 'signed_out', http(401, 'No')],
    ['the daily quota', 'usage_limit', http(429, 'No', DAILY_QUOTA)],
    ['another 429', 'rate_limit', { ...http(429, 'Slow down'), settings: { general: { maxAttempts: 1 } } }],
    ['no input', 'bad_request', { task: { prompt: '' } }],
    ['its cap on turns', 'turn_limit', { settings: { model: { maxSessionTurns: 1 } } }],
  ],
  opencode: [
    ['a 401', 'signed_out', http(401, 'No')],
    ['a 429', 'rate_limit', http(429, 'Slow down')],
  ],
  copilot: [
    ['a 401', 'signed_out', http(401, 'No')],
    ['a 429', 'rate_limit', http(429, 'Slow down')],
  ],
};

const SIGNED_OUT: Record<HostId, object> = {
  claude: { ANTHROPIC_API_KEY: undefined },
  codex: { SCRIPTED_KEY: undefined },
  gemini: { GEMINI_API_KEY: undefined },
  opencode: {
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      model: 'anthropic/claude-opus-5-6',
      enabled_providers: ['anthropic'],
    }),
  },
  copilot: {
    COPILOT_OFFLINE: undefined,
    COPILOT_PROVIDER_BASE_URL: undefined,
    COPILOT_PROVIDER_API_KEY: undefined,
  },
};

async function setUp(host: HostId, { reply, env, settings = {} }: Case) {
  const box = new Sandbox(host);
  const { url, stop } = await startModelServer(
    async () => reply ?? { calls: [{ ...DRIVERS[host].shell('true'), id: freshId('call') }] },
  );
  const signedIn = signIn(box, host, url);
  const file = '.gemini/settings.json';
  for (const [key, value] of Object.entries(settings))
    writeFiles(box.home, { [file]: setJsonValue(box.read(`${box.home}/${file}`), [key], value) });
  return { place: { dir: box.project, env: { ...box.env, ...signedIn, ...env } }, stop };
}

for (const host of HOSTS) {
  const adapter = ADAPTERS.find(({ id }) => id === host);

  describe(host, { concurrency: 2 }, () => {
    for (const [cause, expected, given] of CASES[host]) {
      test(`${cause} is ${expected}`, async (t) => {
        const { place, stop } = await setUp(host, given);
        t.after(stop);
        const deadline = Date.now() + 240_000;

        const { failure } = await runHeadless(
          place,
          adapter,
          { prompt: 'Bake.', autoApprove: true, ...given.task },
          () => Date.now() > deadline,
        );

        assert.equal(failure?.kind, expected, failure?.message);
        if (given.resets) assert.ok(Math.abs(failure.resetsAtMs - RESET * 1000) <= 60_000, failure.message);
      });
    }

    test('signed out, it is named before it is given work', async (t) => {
      const { place, stop } = await setUp(host, { env: SIGNED_OUT[host] });
      t.after(stop);

      await assert.rejects(requireSignedIn(place, adapter, { maySend: true }), { code: 'host_signed_out' });
    });
  });
}
