// The ledger, priced and added up.
import type { Tree } from '../../../planning/tree';
import { groupBy } from '../../../text/groups';
import { type CostRow, ledgerLines } from './ledger';
import { dollarsFor, type Rates, readRates } from './rates';

export interface PricedRow extends CostRow {
  /** Null if the model is unpriced. */
  readonly dollars: number | null;
}

export interface Spending {
  readonly rows: readonly PricedRow[];
  /** Lines that count for nothing. */
  readonly excluded: Readonly<Record<'suspect' | 'empty' | 'malformed', number>>;
}

export interface Sum {
  /** Requests to a model. */
  readonly calls: number;
  readonly input: number;
  readonly output: number;
  readonly cache_read: number;
  readonly cache_write: number;
  /** Dollars for the calls that have a price. Null if there are calls and none has. */
  readonly cost: number | null;
  /** Calls whose model has no price. */
  readonly unpriced: number;
}

export const roundDollars = (dollars: number): number => Math.round(dollars * 1e6) / 1e6;

/** The project's own rate prevails over a price in the row, and that over the list. */
export function priced(row: CostRow, rates: Rates): PricedRow {
  const quote = rates.quote(row.model, row.ts.slice(0, 10));
  const byRate = quote ? dollarsFor(quote, row.tokens, row.promptOver) : null;
  const isOwnRate = quote && !quote.checked;
  // An object that opens with a spread and then grows gets a hidden class of its own, at several times the cost.
  return { dollars: isOwnRate ? byRate : (row.statedDollars ?? byRate), ...row };
}

export function readSpending(tree: Tree, wanted: (row: CostRow) => boolean = () => true): Spending {
  const rates = readRates(tree);
  const rows: PricedRow[] = [];
  const excluded = { suspect: 0, empty: 0, malformed: 0 };
  for (const line of ledgerLines(tree)) {
    if (line.row && !wanted(line.row)) continue;
    if (line.kind === 'counted') rows.push(priced(line.row, rates));
    else excluded[line.kind]++;
  }
  return { rows, excluded };
}

export function sumOf(rows: readonly PricedRow[]): Sum {
  const total = (part: (row: PricedRow) => number): number => rows.reduce((sum, row) => sum + part(row), 0);
  const hasNoPrice = rows.length > 0 && rows.every(({ dollars }) => dollars === null);
  return {
    calls: total(({ requests }) => requests),
    input: total(({ tokens }) => tokens.input),
    output: total(({ tokens }) => tokens.output),
    cache_read: total(({ tokens }) => tokens.cacheRead),
    cache_write: total(({ tokens }) => tokens.cacheWrite),
    // Whole billionths add up alike in any order.
    cost: hasNoPrice ? null : roundDollars(total(({ dollars }) => Math.round((dollars ?? 0) * 1e9)) / 1e9),
    unpriced: total(({ dollars, requests }) => (dollars === null ? requests : 0)),
  };
}

/** Rows without the label come under `unknown`. */
export function sumsBy(
  rows: readonly PricedRow[],
  labelOf: (row: PricedRow) => string | null,
): Record<string, Sum> {
  const groups = [...groupBy(rows, (row) => labelOf(row) || 'unknown')].sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(groups.map(([label, own]) => [label, sumOf(own)]));
}

/** What the wanted rows add up to: `spent(tree, ({ phase }) => phase === id)`. */
export function spent(tree: Tree, wanted?: (row: CostRow) => boolean): Sum {
  return sumOf(readSpending(tree, wanted).rows);
}

export const allTokensOf = (sum: Sum): number => sum.input + sum.output + sum.cache_read + sum.cache_write;
