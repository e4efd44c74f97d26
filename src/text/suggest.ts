/** The candidate that `typed` is most likely a slip for, if any is close. */
export function closest(typed: string, candidates: Iterable<string>): string | undefined {
  const word = typed.toLowerCase().slice(0, 80);
  let best: string | undefined;
  let bestDistance = Math.min(3, Math.max(1, Math.floor(word.length / 3))) + 1;
  for (const candidate of candidates) {
    const lower = candidate.toLowerCase();
    const distance = word.length > 2 && lower.startsWith(word) ? 1 : editDistance(word, lower);
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** Swapping two neighbours counts as one edit. */
function editDistance(a: string, b: string): number {
  const rows: number[][] = [];
  const cost = (i: number, j: number): number => rows[i]?.[j] ?? Infinity;
  for (let i = 0; i <= a.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? cost(i - 2, j - 2) + 1 : Infinity;
      row.push(
        Math.min(
          cost(i - 1, j) + 1,
          cost(i, j - 1) + 1,
          cost(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]),
          swapped,
        ),
      );
    }
  }
  return cost(a.length, b.length);
}

/** A sentence to follow an error's message, or nothing if there is no suggestion. */
export function didYouMean(suggestion: string | false | undefined, quote: '"' | '' = ''): string {
  return suggestion ? ` Did you mean ${quote}${suggestion}${quote}?` : '';
}
