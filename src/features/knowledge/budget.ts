/** Takes each in turn that still fits. */
export function withinBudget<T>(
  items: readonly T[],
  budget: number,
  tokensOf: (item: T) => number,
): { kept: T[]; dropped: T[]; tokens: number } {
  const fitted = { kept: [] as T[], dropped: [] as T[], tokens: 0 };
  for (const item of items) {
    const fits = fitted.tokens + tokensOf(item) <= budget;
    (fits ? fitted.kept : fitted.dropped).push(item);
    if (fits) fitted.tokens += tokensOf(item);
  }
  return fitted;
}
