import { asText, textAt } from '../../text/data';
import { countAt, type HeadlessRecipe } from './recipe';

const RESET = /try again at (?:(\w{3} \d+)\w\w(, \d{4}) )?(\d+:\d\d [AP]M)/i;
const MINUTE_MS = 60_000;

export const codex: HeadlessRecipe = {
  // `--trust` is never passed: Codex would remember it after the run.
  args: ({ autoApprove, model, effort, gitFolder }) => [
    'exec',
    '--json',
    '--skip-git-repo-check',
    model && `--model=${model}`,
    effort && `--config=model_reasoning_effort=${effort}`,
    ...(autoApprove ? ['--sandbox=workspace-write', gitFolder && `--add-dir=${gitFolder}`] : []),
    '-',
  ],
  usualModel: 'gpt-6.3-astra',
  needsTrust: true,
  telling: /"type":"(?:thread\.started|turn\.completed|turn\.failed|agent_message)"/,
  read(event) {
    const type = textAt(event, 'type');
    if (type === 'turn.failed') return { error: { message: textAt(event, 'error', 'message') ?? '' } };
    if (type !== 'turn.completed')
      return { session: textAt(event, 'thread_id'), said: textAt(event, 'item', 'text') };
    const tokens = (kind: string): number => countAt(event, 'usage', `${kind}_tokens`);
    const [cacheRead, cacheWrite] = [tokens('cached_input'), tokens('cache_write_input')];
    const input = Math.max(0, tokens('input') - cacheRead - cacheWrite);
    return { total: [{ model: undefined, input, output: tokens('output'), cacheRead, cacheWrite }] };
  },
  failures: [
    ['usage_limit', /hit your usage limit/i],
    ['signed_out', /unexpected status 401|Missing environment variable|sign in again/i],
    ['no_credit', /Quota exceeded/i],
    ['context_overflow', /ran out of room/i],
    ['overloaded', /high demand|at capacity/i],
  ],
  // The time is local and cut to the minute, and has a date only if that is not today.
  resetIn(message, nowMs) {
    const [, day, year, time] = RESET.exec(message) ?? [];
    const date = day ? `${day}${year}` : new Date(nowMs).toDateString();
    return time ? Date.parse(`${date} ${time}`) + MINUTE_MS : undefined;
  },
  isSignedIn({ env, configured, ask }) {
    const provider = asText(configured('model_provider')) ?? 'openai';
    const variable = asText(configured('model_providers', provider, 'env_key'));
    if (variable) return Boolean(env[variable]);
    return provider !== 'openai' || Boolean(env.CODEX_API_KEY) || ask('login', 'status').status === 0;
  },
  signIn: 'Run "codex login", or set the variable that your provider\'s env_key names.',
};
