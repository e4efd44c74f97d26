// The open work of a category, ranked.
import { groupBy } from '../../../text/groups';
import type { ReadContext } from '../../../verb/context';
import { allBatches } from './batch';
import { aimOf, type Category, type Source } from './categories';
import { type Item, LEAN_SCORE, ranked, rankOf } from './items';
import { IN_CODE, IN_PLAN } from './sources';

export interface Wanted {
  readonly category: Category | null | undefined;
  readonly source: Source | undefined;
  readonly lean?: boolean;
}

const USUAL = ['phase', 'todo', 'finding', 'pattern', 'stub'];
const SOURCES_OF: Partial<Record<Category, readonly string[]>> = {
  docs: ['todo', 'doc'],
  security: ['todo', 'finding', 'secret'],
  distill: ['todo', 'bloat'],
  prompts: ['prompt'],
  tests: ['todo'],
  optimize: ['todo'],
};
/** A priority says how much an item matters, not that it is about these. */
const BY_NAME_ONLY = ['tests', 'docs', 'optimize', 'security', 'distill'];

export function scanWork(context: ReadContext, { category, source, lean }: Wanted): Item[] {
  const finders: Record<string, (context: ReadContext) => Item[]> = { ...IN_PLAN, ...IN_CODE };
  const names =
    source === 'backlog' ? ['phase', 'requirement'] : ((category && SOURCES_OF[category]) ?? USUAL);
  const { min, max } = aimOf(category).range;
  const fits = (item: Item): boolean => {
    if (!category || source === 'backlog') return true;
    if (item.category || BY_NAME_ONLY.includes(category)) return item.category === category;
    return rankOf(item) >= min && rankOf(item) <= max;
  };
  // A pattern has no box to tick, so only the batches know that it was dealt with.
  const settled = new Set(
    allBatches(context.tree).flatMap(({ batch }) =>
      batch.flatMap(({ id, status, source: from }) =>
        status === 'dismissed' || (status === 'completed' && from === 'pattern') ? id : [],
      ),
    ),
  );
  const found = names.flatMap((name) => finders[name]?.(context) ?? []);
  const items = [...groupBy(found, ({ id }) => id).values()].flatMap(([first]) => first ?? []);
  return ranked(
    items.filter((item) => fits(item) && !settled.has(item.id) && !(lean && item.realityScore < LEAN_SCORE)),
  );
}
