import { asRecord, asText, type Data, textAt, valueAt } from '../../text/data';
import { countAt, type HeadlessRecipe, type Signal } from './recipe';

const RESET = /reset after (?:(\d+)h)?(?:(\d+)m)?(?:(\d+)[\d.]*s)?/i;

function result(event: Data): Signal {
  const total = Object.entries(asRecord(valueAt(event, ['stats', 'models']))).map(([model, use]) => ({
    model,
    input: countAt(use, 'input'),
    // Thinking is paid for as output, and shows only in the total.
    output: countAt(use, 'total_tokens') - countAt(use, 'input_tokens'),
    cacheRead: countAt(use, 'cached'),
    cacheWrite: 0,
  }));
  const failed = textAt(event, 'status') === 'error';
  return { total, error: failed ? { message: textAt(event, 'error', 'message') ?? '' } : undefined };
}

export const gemini: HeadlessRecipe = {
  args: ({ autoApprove, model }) => [
    '--output-format=stream-json',
    model && `--model=${model}`,
    autoApprove && '--approval-mode=yolo',
  ],
  telling: /"type":"(?:init|message|result|tool_use|tool_not_registered|policy_violation)"/,
  read(event) {
    const type = textAt(event, 'type');
    if (type === 'result') return result(event);
    if (type === 'tool_use') return { said: '' };
    // Headless, a tool that would need approval is not offered at all.
    if (type === 'tool_result')
      return { denied: /run_shell_command|write_file|replace/.test(textAt(event, 'tool_id') ?? '') };
    const saidMore = textAt(event, 'role') === 'assistant' ? textAt(event, 'content') : undefined;
    return { session: textAt(event, 'session_id'), saidMore };
  },
  // After a failed request the exit code is the HTTP status, modulo 256.
  failures: [
    ['usage_limit', /TerminalQuotaError|daily quota|exhausted your capacity/i],
    ['signed_out', /API key not valid|API_KEY_INVALID/i],
    ['context_overflow', /token count .{0,40}exceeds/i],
    ['signed_out', 41],
    ['bad_request', 42],
    ['turn_limit', 53],
    ['untrusted', 55],
    ['bad_request', 400 % 256],
    ['signed_out', 401 % 256],
    ['rate_limit', 429 % 256],
  ],
  resetIn(message, nowMs) {
    const [, hours = 0, minutes = 0, seconds = 0] = RESET.exec(message) ?? [];
    const wait = (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds);
    return wait > 0 ? nowMs + (wait + 1) * 1000 : undefined;
  },
  isSignedIn({ env, configured }) {
    const method = asText(configured('security', 'auth', 'selectedType')) ?? 'gemini-api-key';
    return method !== 'gemini-api-key' || Boolean(env.GEMINI_API_KEY) || undefined;
  },
  signIn: 'Start "gemini" and sign in, or set GEMINI_API_KEY.',
};
