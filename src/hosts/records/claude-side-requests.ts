// Compactions, titles and summaries get no row in Claude Code's transcript. They show only in the running
// totals that it writes when a session closes, as whatever the rows do not account for.
import { asRecord, type Data, type DataRecord } from '../../text/data';
import { groupBy } from '../../text/groups';
import { type Activity, countIn, type Request, type Thread } from './records';
import { allTokens, combined, growth, NO_TOKENS, type Tokens, tokensOf } from './tokens';

export interface RunningTotals {
  readonly kind: 'totals';
  readonly byModel: DataRecord;
}

export interface Transcript {
  readonly entries: readonly (Activity | RunningTotals)[];
  /** False if it may be a fork, whose first totals include what another session's subagents spent. */
  readonly isOriginal: boolean;
}

const baseModel = (model = ''): string => model.replace(/\[\w+\]$|-fast$/, '');

function tokensIn(usage: Data | undefined): Tokens {
  const counts = asRecord(usage);
  return {
    input: countIn(counts.inputTokens),
    output: countIn(counts.outputTokens),
    cacheRead: countIn(counts.cacheReadInputTokens),
    cacheWrite: countIn(counts.cacheCreationInputTokens),
    cacheWrite1h: countIn(counts.cacheCreationEphemeral1hInputTokens),
  };
}

/** Undefined if the totals call a model by another name than the rows do, as they may behind a gateway. */
function unaccounted(
  { byModel }: RunningTotals,
  requests: readonly Request[],
): Map<string, Tokens> | undefined {
  const stated = groupBy(Object.entries(byModel), ([model]) => baseModel(model));
  const recorded = groupBy(requests, ({ model }) => baseModel(model));
  if ([...recorded.keys()].some((model) => !stated.has(model))) return undefined;
  return new Map(
    [...stated].map(([model, usages]) => {
      const total = tokensOf(usages.map(([, usage]) => ({ tokens: tokensIn(usage) })));
      return [model, combined(total, tokensOf(recorded.get(model) ?? []), (x, y) => x - y)];
    }),
  );
}

/** The main context's activities, with one request for each model in place of each of the running totals. */
export function withSideRequests(
  session: string,
  { entries, isOriginal }: Transcript,
  subagents: readonly Thread[],
): Activity[] {
  const isRequest = (entry: Activity | RunningTotals): entry is Request =>
    entry.kind === 'request' && allTokens(entry.tokens) > 0;
  const all = [...entries, ...subagents.flatMap(({ activities }) => activities)].filter(isRequest);
  const requests = [...new Map(all.map((request) => [request.id, request])).values()];
  let before = isOriginal ? new Map<string, Tokens>() : undefined;
  let at = 0;
  return entries.flatMap((entry, index): Activity[] => {
    if (isRequest(entry)) at = entry.at;
    if (entry.kind !== 'totals') return [entry];
    const resumedAt = entries.slice(index).find(isRequest)?.at ?? Infinity;
    const [earlier, now] = [
      before,
      unaccounted(
        entry,
        requests.filter((request) => request.at < resumedAt),
      ),
    ];
    before = now;
    if (!earlier || !now || at === 0) return [];
    return [...now].map(([model, tokens]) => ({
      kind: 'request',
      id: `${session}:${index}:${model}`,
      at,
      model,
      tokens: growth(tokens, earlier.get(model) ?? NO_TOKENS),
      isSum: true,
    }));
  });
}
