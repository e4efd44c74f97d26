// Web search through Brave's API, for hosts and agents that have none of their own.
import { PanError, UsageError } from '../../../error';
import { httpGet, type Reply } from '../../../platform/http';
import { asList, asText, type Data, valueAt } from '../../../text/data';
import { oneLine } from '../../../text/lines';
import { tryParse } from '../../../text/settings-syntax';
import { integer, oneWord, optional, withDefault, words } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';

const SERVICE = 'https://api.search.brave.com';
const MAX_RESULTS = 20;
const TIMEOUT_MS = 20_000;
const FRESHNESS = /^(?:p[dwmy]|\d{4}-\d\d-\d\dto\d{4}-\d\d-\d\d)$/;
const ENTITIES: Readonly<Record<string, string>> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  '#x27': "'",
  '#39': "'",
};

const freshness = oneWord(
  'text',
  'Only pages from the last day, week, month or year',
  'day, week, month, year, or dates such as 2027-01-01to2027-03-31',
  (word) => {
    const code = word.toLowerCase().replace(/^(?:day|week|month|year)$/, (period) => `p${period.charAt(0)}`);
    return FRESHNESS.test(code) ? code : undefined;
  },
);

function plainText(result: Data, key: string): string {
  const text = (asText(valueAt(result, [key])) ?? '').replace(/<\/?strong>/g, '');
  return oneLine(text.replace(/&(amp|lt|gt|quot|#x27|#39);/g, (_, name: string) => ENTITIES[name] ?? ''));
}

function readResults({ status, body }: Reply): readonly Data[] {
  const data = tryParse('reply.json', body);
  if (status === 200 && valueAt(data, ['type']) === 'search')
    return asList(valueAt(data, ['web', 'results']));
  const [code = '', detail] = ['code', 'detail'].map((key) => asText(valueAt(data, ['error', key])));
  const isKey = status === 401 || status === 403 || code.includes('SUBSCRIPTION');
  throw new PanError(
    'search_failed',
    `Brave Search answered ${status}: ${detail ?? 'not with search results.'}`,
    {
      remedy: isKey
        ? 'Check BRAVE_API_KEY.'
        : status === 429
          ? "Wait a moment, or check your plan's quota."
          : "Try a shorter query, or use the host's own search.",
      data: { available: false, status },
    },
  );
}

const websearch = defineVerb({
  name: 'websearch',
  summary: 'Search the web with Brave, if BRAVE_API_KEY is set; only the query is sent',
  effect: 'external',
  tree: 'optional',
  args: { query: words('What to search for') },
  flags: {
    limit: withDefault(integer(`How many results, at most ${MAX_RESULTS}`, 1), 10),
    freshness: optional(freshness),
  },
  examples: ["websearch 'sqlite wal checkpoint' --limit 5 --freshness year"],
  async orchestrate({ query, limit, ...flags }, { env, dryRun }) {
    const key = env.BRAVE_API_KEY?.trim();
    const nothing = { query, count: 0, results: [] };
    if (!key)
      return { available: false, reason: "BRAVE_API_KEY is not set. Use the host's own search.", ...nothing };
    if (dryRun) return { available: true, reason: 'A dry run sends nothing.', ...nothing };
    const service = env.PAN_BRAVE_URL || SERVICE;
    if (!URL.canParse(service))
      throw new UsageError('PAN_BRAVE_URL is not an address.', `Unset it, or give one such as ${SERVICE}.`);
    const url = new URL(`${service.replace(/\/$/, '')}/res/v1/web/search`);
    url.search = String(
      new URLSearchParams({
        q: query,
        count: String(Math.min(limit, MAX_RESULTS)),
        ...(flags.freshness && { freshness: flags.freshness }),
      }),
    );
    const reply = await httpGet(url, { Accept: 'application/json', 'X-Subscription-Token': key }, TIMEOUT_MS);
    const results = readResults(reply).map((result) => ({
      title: plainText(result, 'title'),
      url: asText(valueAt(result, ['url'])) ?? '',
      description: plainText(result, 'description'),
      age: plainText(result, 'age') || null,
    }));
    return { available: true, reason: undefined, query, count: results.length, results };
  },
  raw: ({ reason, results }) =>
    reason ??
    (results.map(({ title, url, description }) => `${title}\n${url}\n${description}`).join('\n\n') ||
      'Nothing was found.'),
});

export const verbs = [websearch];
