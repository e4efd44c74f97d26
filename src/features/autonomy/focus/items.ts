// A piece of work that a batch can hold, and how it is ranked.
import type { Category } from './categories';

export const PRIORITIES = ['P0', 'P1', 'P2', 'P3', 'P4', 'P5', 'P6'] as const;
export const EFFORTS = ['XS', 'S', 'M', 'L', 'XL'] as const;
export type Priority = (typeof PRIORITIES)[number];
export type Effort = (typeof EFFORTS)[number];
export type Tier = 'MICRO' | 'STANDARD' | 'FULL';

/** `size` divides an item's worth. It grows more slowly than the points, or large work would never rank. */
const SIZES: Readonly<Record<Effort, { points: number; size: number; tier: Tier }>> = {
  XS: { points: 1, size: 1, tier: 'MICRO' },
  S: { points: 2, size: 2, tier: 'MICRO' },
  M: { points: 4, size: 3, tier: 'STANDARD' },
  L: { points: 10, size: 5, tier: 'FULL' },
  XL: { points: 20, size: 8, tier: 'FULL' },
};
/** Value to users, urgency and risk removed, together, where nothing more is known of an item. */
const WORTH: Readonly<Record<Priority, number>> = { P0: 15, P1: 12, P2: 10, P3: 9, P4: 6, P5: 5, P6: 4 };
export const LEAN_SCORE = 1.5;

export interface Item {
  readonly id: string;
  readonly title: string;
  readonly source: string;
  readonly priority: Priority;
  readonly effort: Effort;
  readonly points: number;
  readonly status: string;
  /** Where it is described or was found. */
  readonly file: string | null;
  readonly realityScore: number;
  readonly category: Category | null;
  /** The code that it is expected to touch, as far as that is known. */
  readonly files: readonly string[];
}

type Sketch = Pick<Item, 'id' | 'title' | 'source' | 'priority' | 'effort'> & Partial<Item>;

export function itemOf(sketch: Sketch, furtherWorth = 0): Item {
  const { points, size } = SIZES[sketch.effort];
  const realityScore = Math.round((10 * (WORTH[sketch.priority] + furtherWorth)) / size) / 10;
  const { id, title, source, priority, effort, ...rest } = sketch;
  const usual = { points, status: 'pending', file: null, realityScore, category: null, files: [] };
  return { id, title, source, priority, effort, ...usual, ...rest };
}

export const tierOf = ({ effort }: Pick<Item, 'effort'>): Tier => SIZES[effort].tier;
export const rankOf = ({ priority }: Pick<Item, 'priority'>): number => PRIORITIES.indexOf(priority);
export const pointsIn = (items: readonly Item[]): number =>
  items.reduce((sum, { points }) => sum + points, 0);

export function ranked(items: readonly Item[]): Item[] {
  return [...items].sort((a, b) => rankOf(a) - rankOf(b) || b.realityScore - a.realityScore);
}

/** The one of `choices` that a file means, in whatever letter case. */
export function oneOf<T extends string>(choices: readonly T[], written: unknown): T | undefined {
  return choices.find(
    (choice) => typeof written === 'string' && choice.toLowerCase() === written.toLowerCase(),
  );
}
