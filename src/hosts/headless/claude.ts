import { asList, asRecord, asTexts, type Data, textAt, valueAt } from '../../text/data';
import { countAt, type HeadlessRecipe, type Signal } from './recipe';

function request(message: Data | undefined): Signal {
  const tokens = (kind: string): number => countAt(message, 'usage', `${kind}_tokens`);
  const use = {
    model: textAt(message, 'model'),
    input: tokens('input'),
    output: tokens('output'),
    cacheRead: tokens('cache_read_input'),
    cacheWrite: tokens('cache_creation_input'),
  };
  return { request: { id: textAt(message, 'id'), use } };
}

/** A failed request keeps the subtype "success", so only `is_error` tells. */
function result(event: Data): Signal {
  const total = Object.entries(asRecord(valueAt(event, ['modelUsage']))).map(([model, use]) => ({
    model,
    input: countAt(use, 'inputTokens'),
    output: countAt(use, 'outputTokens'),
    cacheRead: countAt(use, 'cacheReadInputTokens'),
    cacheWrite: countAt(use, 'cacheCreationInputTokens'),
    usd: countAt(use, 'costUSD'),
  }));
  const said = textAt(event, 'result') ?? asTexts(valueAt(event, ['errors'])).join(' ');
  if (valueAt(event, ['is_error']) !== true)
    return { total, said, denied: asList(valueAt(event, ['permission_denials'])).length > 0 };
  const message = `${said} (${textAt(event, 'terminal_reason') ?? textAt(event, 'subtype')})`.trim();
  return { total, error: { message, status: countAt(event, 'api_error_status') } };
}

export const claude: HeadlessRecipe = {
  args: ({ autoApprove, agent, model, effort, maxUsd }) => [
    '-p',
    '--output-format=stream-json',
    '--verbose',
    agent && `--agent=${agent}`,
    model && `--model=${model}`,
    effort && `--effort=${effort}`,
    maxUsd !== undefined && `--max-budget-usd=${maxUsd}`,
    ...(autoApprove ? ['--permission-mode=acceptEdits', '--allowedTools=Bash'] : []),
  ],
  // A run may be started from a session of Claude Code, and must not pass for a part of it.
  env: { CLAUDECODE: undefined, CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' },
  runsAgents: true,
  telling: /"type":"(?:system|assistant|result|rate_limit_event)"/,
  read(event) {
    const type = textAt(event, 'type');
    if (type === 'assistant') return request(valueAt(event, ['message']));
    if (type === 'result') return result(event);
    if (textAt(event, 'rate_limit_info', 'status') === 'rejected')
      return { resetsAtMs: countAt(event, 'rate_limit_info', 'resetsAt') * 1000 };
    return { session: textAt(event, 'session_id') };
  },
  failures: [
    ['usage_limit', /hit your .{0,30}limit|usage limit/i],
    ['signed_out', /Invalid API key|Not logged in|run \/login/i],
    ['no_credit', /Credit balance is too low/i],
    ['context_overflow', /prompt_too_long|Prompt is too long/i],
    ['turn_limit', /max_turns/],
    ['budget', /budget_exhausted|max_budget_usd/],
  ],
  isSignedIn: ({ ask }) => ask('auth', 'status').status === 0 || undefined,
  signIn: 'Run "claude auth login", or set ANTHROPIC_API_KEY.',
};
