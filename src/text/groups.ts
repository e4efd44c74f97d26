export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Counts of equal texts, from which one can be taken at a time. */
export class Tally {
  private readonly counts = new Map<string, number>();

  constructor(texts: Iterable<string>) {
    for (const text of texts) this.counts.set(text, this.count(text) + 1);
  }

  count(text: string): number {
    return this.counts.get(text) ?? 0;
  }

  /** False if none is left. */
  take(text: string): boolean {
    const count = this.count(text);
    if (count > 0) this.counts.set(text, count - 1);
    return count > 0;
  }
}

export function countBy<Key extends string>(
  items: readonly Record<Key, string>[],
  key: Key,
): Record<string, number> {
  const groups = groupBy(items, (item): string => item[key]);
  return Object.fromEntries(Array.from(groups, ([value, { length }]) => [value, length]));
}
