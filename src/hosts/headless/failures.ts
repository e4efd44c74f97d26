// Names the cause of a host's failure.
import type { FailureSigns, HostFailure } from './recipe';

/** What providers say, for the hosts that pass it on. The host's own signs come first. */
const PROVIDERS_SIGNS: FailureSigns = [
  ['usage_limit', /usage[ _]limit|(?:daily|weekly|monthly|\d-hour) (?:rate )?limit/i],
  ['no_credit', /insufficient[ _](?:quota|credit|balance|funds)|exceeded your current quota|credit balance/i],
  ['context_overflow', /context[ _]length|context window|prompt is too long/i],
];

const BY_STATUS: Readonly<Record<number, HostFailure>> = {
  401: 'signed_out',
  402: 'no_credit',
  403: 'signed_out',
  408: 'network',
  413: 'context_overflow',
  429: 'rate_limit',
};

const STATED_STATUS = /\bstatus:? ([45]\d\d)\b/g;
const NETWORK =
  /ECONN\w+|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|fetch failed|(?:unable to|cannot|could not) connect|connection (?:error|refused|failed)|stream disconnected|error sending request|request timed out/i;

export interface Symptoms {
  /** The error that the host reported, and the end of its standard error. */
  readonly message: string;
  readonly stderr: string;
  readonly status: number | undefined;
  readonly exit: number | null;
}

export function classifyFailure(
  signs: FailureSigns,
  { message, stderr, status, exit }: Symptoms,
): HostFailure {
  // Standard error also holds what the host got over earlier, so its last word on the failure goes first.
  const matching = (text: string): HostFailure | undefined =>
    [...signs, ...PROVIDERS_SIGNS].find(([, sign]) => typeof sign !== 'number' && sign.test(text))?.[0];
  const statusIn = (text: string): number => Number([...text.matchAll(STATED_STATUS)].at(-1)?.[1]);
  return (
    matching(message) ??
    byStatus(status || statusIn(message)) ??
    matching(stderr) ??
    signs.find(([, sign]) => sign === exit)?.[0] ??
    byStatus(statusIn(stderr)) ??
    (NETWORK.test(`${message}\n${stderr}`) ? 'network' : 'crashed')
  );
}

function byStatus(status: number): HostFailure | undefined {
  if (!(status >= 400)) return undefined;
  return BY_STATUS[status] ?? (status >= 500 ? 'overloaded' : 'bad_request');
}
