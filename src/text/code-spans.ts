import type { Span } from './edits';

/** The inline code of one line of markdown, backticks included. */
export function codeSpans(line: string): Span[] {
  const runs = Array.from(line.matchAll(/`+/g), ({ 0: run, index }) => ({
    start: index,
    end: index + run.length,
  }));
  const nextOfLength = new Map<number, number>();
  const closers: (number | undefined)[] = [];
  for (const [index, { start, end }] of [...runs.entries()].reverse()) {
    closers[index] = nextOfLength.get(end - start);
    nextOfLength.set(end - start, index);
  }
  const spans: Span[] = [];
  for (let index = 0; index < runs.length; index++) {
    const [opening, closer] = [runs[index], closers[index]];
    if (!opening || closer === undefined || line[opening.start - 1] === '\\') continue;
    spans.push({ start: opening.start, end: runs[closer]?.end ?? line.length });
    index = closer;
  }
  return spans;
}

/** `line` with its inline code blanked. Every offset stays where it was. */
export function withoutCode(line: string): string {
  let [result, position] = ['', 0];
  for (const { start, end } of line.includes('`') ? codeSpans(line) : []) {
    result += line.slice(position, start) + ' '.repeat(end - start);
    position = end;
  }
  return result + line.slice(position);
}
