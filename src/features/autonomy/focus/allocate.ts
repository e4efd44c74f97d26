// Fills a batch's budget from the ranked work.
import type { Mode } from './categories';
import { type Item, pointsIn, rankOf } from './items';

type Pass = readonly [from: number, to: number, share: number];

/** Each pass takes priorities `from` to `to`, up to its share of the budget. The last uses what is left over. */
const PASSES: Readonly<Record<Mode, readonly Pass[]>> = {
  bugfix: [[0, 4, 1]],
  balanced: [
    [0, 0, 1],
    [1, 2, 0.6],
    [3, 6, 0.4],
    [0, 6, 1],
  ],
  features: [
    [0, 0, 1],
    [3, 5, 0.8],
    [1, 2, 0.2],
    [0, 6, 1],
  ],
  full: [[0, 6, 1]],
};

/** In the order of `items`. */
export function allocate(items: readonly Item[], mode: Mode, budget: number): Item[] {
  const chosen = new Set<Item>();
  for (const [from, to, share] of PASSES[mode]) {
    let room = Math.min(Math.floor(budget * share), budget - pointsIn([...chosen]));
    for (const item of items) {
      const isWanted = rankOf(item) >= from && rankOf(item) <= to && item.status !== 'blocked';
      if (!isWanted || chosen.has(item) || item.points > room) continue;
      chosen.add(item);
      room -= item.points;
    }
  }
  return items.filter((item) => chosen.has(item));
}

/** Groups, in order, of items that can be worked on at once. One whose files are unknown may touch any. */
export function wavesOf<T extends { tier: string; files: readonly string[] }>(
  items: readonly T[],
  isSerial: boolean,
): T[][] {
  const overlap = (a: string, b: string): boolean =>
    `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);
  const canShare = (a: T, b: T): boolean =>
    [a, b].every(({ tier, files }) => tier !== 'FULL' && files.length > 0) &&
    !a.files.some((file) => b.files.some((other) => overlap(file, other)));
  const waves: T[][] = [];
  for (const item of items) {
    const last = waves.at(-1);
    if (!isSerial && last?.every((other) => canShare(item, other))) last.push(item);
    else waves.push([item]);
  }
  return waves;
}
