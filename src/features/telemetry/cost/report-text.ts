// The report as a table or a chart, for a terminal.
import { comparePhaseIds, parsePhaseId } from '../../../planning/phase-id';
import { aligned, counted } from '../../../text/wording';
import type { CostReport, Grouping } from './report';
import { allTokensOf, type Sum } from './spending';

const TABLES: readonly Grouping[] = ['day', 'phase', 'agent', 'command', 'model'];
const BAR_WIDTH = 40;
const NOTHING_YET =
  'No such spending is recorded. "pan-tools cost rebuild --apply" reads what the hosts have recorded for this project.';

export function dollarsText(dollars: number): string {
  return `$${dollars.toFixed(dollars > 0 && dollars < 0.1 ? 4 : 2)}`;
}

export function costText({ cost, unpriced }: Pick<Sum, 'cost' | 'unpriced'>): string {
  return cost === null ? 'unpriced' : dollarsText(cost) + (unpriced > 0 ? '+' : '');
}

export function tokensText(count: number): string {
  const [size, unit] =
    (
      [
        [1e9, 'B'],
        [1e6, 'M'],
        [1e3, 'k'],
      ] as const
    ).find(([least]) => count >= least) ?? [];
  return size ? `${(count / size).toFixed(1)}${unit}` : String(count);
}

/** Days and phases in their own order, and the rest with the dearest first. */
export function ordered(report: CostReport, by: Grouping): [string, Sum][] {
  const entries = Object.entries(report[`by_${by}`]).map(([label, sum]): [string, Sum] => [
    label.replace(/[\p{Cc}\s]+/gu, ' '),
    sum,
  ]);
  if (by === 'day') return entries;
  if (by !== 'phase')
    return entries.sort(([, a], [, b]) => (b.cost ?? 0) - (a.cost ?? 0) || allTokensOf(b) - allTokensOf(a));
  return entries.sort(([a], [b]) => {
    const [first, second] = [parsePhaseId(a), parsePhaseId(b)];
    return first && second ? comparePhaseIds(first, second) : Number(!first) - Number(!second);
  });
}

export function headline({ totals, cache_hit_rate_pct: hits }: CostReport): string {
  const isUnpriced = totals.cost_unknown > 0 && totals.cost_unknown === totals.calls;
  const cost = costText({ cost: isUnpriced ? null : totals.cost_usd, unpriced: totals.cost_unknown });
  return `Total: ${cost} for ${counted(totals.calls, 'call')}${hits === null ? '' : `; ${hits}% of prompt tokens came from the cache`}`;
}

export function caveats({ totals, unpriced_models: models, file }: CostReport): string[] {
  const { cost_unknown: unknown, suspect_excluded: suspect, malformed_skipped: malformed } = totals;
  return [
    unknown > 0 &&
      `Not in the dollars: ${counted(unknown, 'call')} to ${models.join(', ')}, for which there is no price. Add one under cost.rates in config.json.`,
    suspect > 0 &&
      `Left out: ${counted(suspect, 'row')} with impossible counts. "pan-tools cost rebuild" can replace those whose transcripts remain.`,
    malformed > 0 && `Left out: ${counted(malformed, 'line')} of ${file} that cannot be read.`,
  ].filter((caveat) => caveat !== false);
}

function framed(report: CostReport, body: string): string {
  const { totals, window } = report;
  const nothing = (window.since ?? window.until) ? 'No spending is recorded in that time.' : NOTHING_YET;
  return [...(totals.calls > 0 ? [headline(report), body] : [nothing]), ...caveats(report)].join('\n\n');
}

function rightAligned(rows: readonly string[][]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => (column === 0 ? 0 : width(column))) ?? [];
  return aligned(rows.map((row) => row.map((cell, column) => cell.padStart(widths[column] ?? 0))));
}

export function reportTable(report: CostReport, only?: Grouping): string {
  const rows = (only ? [only] : TABLES).flatMap((by) => [
    [`By ${by}`, 'Calls', 'Input', 'Output', 'Cache read', 'Cache write', 'Cost'],
    ...ordered(report, by).map(([label, sum]) => [
      `  ${label}`,
      String(sum.calls),
      ...[sum.input, sum.output, sum.cache_read, sum.cache_write].map(tokensText),
      costText(sum),
    ]),
    [],
  ]);
  return framed(report, rightAligned(rows.slice(0, -1)));
}

/** Bars show dollars, or tokens where no call has a price. */
export function reportChart(report: CostReport, by: Grouping = 'day'): string {
  const entries = ordered(report, by);
  const inDollars = entries.some(([, { cost }]) => cost);
  const sizeOf = (sum: Sum): number => (inDollars ? (sum.cost ?? 0) : allTokensOf(sum));
  const largest = Math.max(...entries.map(([, sum]) => sizeOf(sum)));
  const bars = entries.map(([label, sum]) => [
    label,
    '█'.repeat(Math.ceil((sizeOf(sum) / largest) * BAR_WIDTH)),
    inDollars ? costText(sum) : tokensText(sizeOf(sum)),
  ]);
  return framed(report, `${inDollars ? 'Cost' : 'Tokens'} by ${by}\n${aligned(bars, '  ')}`);
}
