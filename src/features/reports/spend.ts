// The cost ledger, read once for all the panels of a page.
import { dollars } from '../../page/figures';
import type { Phase } from '../../planning/phases';
import type { Tree } from '../../planning/tree';
import { readSpending, type Spending, type Sum, sumsBy } from '../telemetry/cost/spending';

const load = (tree: Tree): Spending => readSpending(tree);
const byPhase = (tree: Tree): Map<string, Sum> =>
  new Map(Object.entries(sumsBy(spending(tree).rows, ({ phase }) => phase)));

export function spending(tree: Tree): Spending {
  return tree.cached(load);
}

export function phaseSpend(tree: Tree, { id }: Phase): Sum | undefined {
  return tree.cached(byPhase).get(id);
}

/** A plus marks a sum that leaves out calls without a price. */
export function amount({ cost, unpriced }: Sum): string {
  return cost === null ? 'Unpriced' : dollars(cost) + (unpriced > 0 ? '+' : '');
}
