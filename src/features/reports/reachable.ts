/** All that the links lead to, with the start, and nearest first. */
export function reachable<T>(links: ReadonlyMap<T, Iterable<T>>, start: Iterable<T>): Set<T> {
  const found = new Set(start);
  for (const one of found) for (const next of links.get(one) ?? []) found.add(next);
  return found;
}
