/** "1 plan", "2 plans". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Rows with their columns lined up. */
export function aligned(rows: readonly (readonly string[])[], indent = ''): string {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  return rows
    .map((row) => (indent + row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')).trimEnd())
    .join('\n');
}

/** A rough count, at four characters a token. */
export function estimateTokens(text: string): number {
  return Math.ceil(text.length / 4);
}

/** "a, b, c and 4 more". */
export function someOf(names: readonly string[], shown = 3): string {
  return names.slice(0, shown).join(', ') + (names.length > shown ? ` and ${names.length - shown} more` : '');
}

/** Each line is marked, so that none can pass for PAN's own. */
export const asQuotation = (text: string): string => text.replace(/^/gm, '> ');

const NONE =
  /^\W*none(?: (?:yet|so far|at present|for now|to report|(?:in|for) this [a-z]+|found|known|[a-z]+ed))?\s*(?:$|[^a-z\d\s])/i;

/** "None", "none yet" or "none needed", with or without a reason. "None are lost" says something. */
export const saysNone = (text: string): boolean => NONE.test(text);
