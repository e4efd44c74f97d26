import type { Tree } from '../../../planning/tree';
import { type CostRow, ledgerPath } from './ledger';
import { type PricedRow, readSpending, type Sum, sumOf, sumsBy } from './spending';

export interface Selection {
  /** A day or a time, in ISO 8601. */
  readonly since?: string | undefined;
  /** A day counts to its end. */
  readonly until?: string | undefined;
  readonly phase?: string | undefined;
  readonly session?: string | undefined;
}

const FAST = /haiku|-mini\b|-nano\b|-luna\b|flash-lite/i;
const MID = /sonnet|flash|-sol\b|-terra\b/i;

function tierOf({ tier, model }: CostRow): string | null {
  if (tier || !model) return tier;
  return FAST.test(model) ? 'fast' : MID.test(model) ? 'mid' : 'reasoning';
}

const LABELS = {
  day: ({ ts }) => ts.slice(0, 10),
  phase: ({ phase }) => phase,
  agent: ({ agent }) => agent,
  command: ({ command }) => command,
  model: ({ model }) => model,
  tier: tierOf,
  host: ({ host }) => host,
} satisfies Record<string, (row: PricedRow) => string | null>;

export type Grouping = keyof typeof LABELS;
export const GROUPINGS = Object.keys(LABELS) as Grouping[];

export type CostReport = Readonly<Record<`by_${Grouping}`, Readonly<Record<string, Sum>>>> & {
  readonly totals: {
    readonly calls: number;
    readonly input_tokens: number;
    readonly output_tokens: number;
    readonly cache_read_tokens: number;
    readonly cache_write_tokens: number;
    /** For the calls that have a price. `cost_unknown` counts the others. */
    readonly cost_usd: number;
    readonly cost_unknown: number;
    readonly suspect_excluded: number;
    readonly empty_excluded: number;
    readonly malformed_skipped: number;
  };
  /** The share of all prompt tokens that were read from a cache. */
  readonly cache_hit_rate_pct: number | null;
  readonly unpriced_models: readonly string[];
  readonly window: { readonly since: string | null; readonly until: string | null };
  readonly file: string;
};

function isSelected({ since, until, phase, session }: Selection): (row: CostRow) => boolean {
  const from = since && Date.parse(since);
  const to = until && Date.parse(until.includes('T') ? until : `${until}T23:59:59.999Z`);
  return (row) =>
    (!from || Date.parse(row.ts) >= from) &&
    (!to || Date.parse(row.ts) <= to) &&
    (!phase || row.phase === phase) &&
    (!session || row.session === session);
}

export function unpricedModels(rows: readonly PricedRow[]): string[] {
  return [
    ...new Set(rows.flatMap(({ dollars, model }) => (dollars === null ? (model ?? 'unknown') : []))),
  ].sort();
}

export function costReport(tree: Tree, selection: Selection = {}): CostReport {
  const { rows, excluded } = readSpending(tree, isSelected(selection));
  const sum = sumOf(rows);
  const prompt = sum.input + sum.cache_read + sum.cache_write;
  const groups = Object.fromEntries(GROUPINGS.map((name) => [`by_${name}`, sumsBy(rows, LABELS[name])]));
  return {
    totals: {
      calls: sum.calls,
      input_tokens: sum.input,
      output_tokens: sum.output,
      cache_read_tokens: sum.cache_read,
      cache_write_tokens: sum.cache_write,
      cost_usd: sum.cost ?? 0,
      cost_unknown: sum.unpriced,
      suspect_excluded: excluded.suspect,
      empty_excluded: excluded.empty,
      malformed_skipped: excluded.malformed,
    },
    cache_hit_rate_pct: prompt > 0 ? Math.round((sum.cache_read / prompt) * 1000) / 10 : null,
    unpriced_models: unpricedModels(rows),
    ...(groups as Pick<CostReport, `by_${Grouping}`>),
    window: { since: selection.since ?? null, until: selection.until ?? null },
    file: ledgerPath(tree),
  };
}
