// Turns a session's requests into the rows that the ledger lacks.
import type { HostId } from '../../../hosts/host';
import type { SessionUsage } from '../../../hosts/records/records';
import { allTokens, combined, growth, promptTokens, tokensOf } from '../../../hosts/records/tokens';
import { DAY_MS, isoTime } from '../../../platform/clock';
import { type LabelledRequest, labelThreads } from './attribution';
import type { CostRow } from './ledger';
import { PROMPT_THRESHOLDS } from './price-list';

const MAIN_AGENT = 'main';

/** The ledger's stretches, by their first request. A forked session repeats its parent's, ids and all. */
export type Logged = ReadonlyMap<string, CostRow>;

export function loggedIn(rows: Iterable<CostRow>): Logged {
  const logged = new Map<string, CostRow>();
  for (const row of rows) {
    if (!row.firstRequest) continue;
    const earlier = logged.get(row.firstRequest);
    logged.set(
      row.firstRequest,
      earlier
        ? {
            ...earlier,
            requests: earlier.requests + row.requests,
            tokens: combined(earlier.tokens, row.tokens),
          }
        : row,
    );
  }
  return logged;
}

const promptOver = ({ tokens, isSum }: LabelledRequest): number =>
  PROMPT_THRESHOLDS.find((length) => !isSum && promptTokens(tokens) > length) ?? 0;

/** Whether one row can hold both, and still be priced and reported exactly. */
const areAlike = (a: LabelledRequest, b: LabelledRequest): boolean =>
  a.model === b.model &&
  a.command === b.command &&
  a.phase === b.phase &&
  Math.floor(a.at / DAY_MS) === Math.floor(b.at / DAY_MS) &&
  promptOver(a) === promptOver(b);

type Origin = Pick<CostRow, 'agent' | 'agentId' | 'session' | 'host' | 'source'>;

function rowOf(first: LabelledRequest, stretch: readonly LabelledRequest[], origin: Origin): CostRow {
  const end = stretch.reduce((latest, { at }) => Math.max(latest, at), first.at);
  const hasPrices = stretch.every(({ dollars }) => dollars !== undefined);
  return {
    ts: isoTime(end),
    ...origin,
    command: first.command,
    phase: first.phase,
    model: first.model ?? null,
    tier: null,
    tokens: tokensOf(stretch),
    requests: stretch.length,
    firstRequest: first.id,
    promptOver: promptOver(first),
    durationMs: end - first.at,
    statedDollars: hasPrices ? stretch.reduce((sum, { dollars = 0 }) => sum + dollars, 0) : null,
  };
}

function threadRows(requests: readonly LabelledRequest[], origin: Origin, logged: Logged): CostRow[] {
  const rows: CostRow[] = [];
  for (let start = 0, first; (first = requests[start]);) {
    const known = logged.get(first.id);
    const [opening, loggedUntil] = [first, Date.parse(known?.ts ?? '')];
    const belongs = (next: LabelledRequest, length: number): boolean =>
      known
        ? length < known.requests && next.at <= loggedUntil
        : areAlike(opening, next) && !logged.has(next.id);
    const stretch = [first];
    for (let next; (next = requests[start + stretch.length]) && belongs(next, stretch.length);)
      stretch.push(next);
    start += stretch.length;
    if (!known) {
      rows.push(rowOf(first, stretch, origin));
      continue;
    }
    const added = growth(tokensOf(stretch), known.tokens);
    if (allTokens(added) > 0)
      rows.push({ ...known, tokens: added, requests: 0, durationMs: 0, statedDollars: null });
  }
  return rows;
}

export interface Reading {
  readonly host: HostId;
  readonly source: 'hook' | 'rebuild';
  readonly logged: Logged;
  readonly counts: (request: LabelledRequest) => boolean;
}

export function sessionRows(
  { session, threads }: SessionUsage,
  { host, source, logged, counts }: Reading,
): CostRow[] {
  return labelThreads(threads).flatMap(({ agent, requests }) => {
    const origin = {
      agent: agent ? (agent.name ?? null) : MAIN_AGENT,
      agentId: agent?.id ?? null,
      session: session.id,
      host,
      source,
    };
    return threadRows(
      requests.filter((request) => allTokens(request.tokens) > 0 && counts(request)),
      origin,
      logged,
    );
  });
}
