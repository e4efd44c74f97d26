import type { Span } from './edits';

/** One line. Its span leaves out the line ending and a byte-order mark. */
export interface Line extends Span {
  /** Counted from 0. */
  readonly index: number;
  /** Where the following line starts. */
  readonly next: number;
  readonly text: string;
}

export const BYTE_ORDER_MARK = '\uFEFF';

export function splitLines(source: string): Line[] {
  const lines: Line[] = [];
  const lineEnding = /\r\n?|\n/g;
  for (let start = source.startsWith(BYTE_ORDER_MARK) ? 1 : 0; start < source.length;) {
    const found = lineEnding.exec(source);
    const end = found ? found.index : source.length;
    const next = found ? lineEnding.lastIndex : source.length;
    lines.push({ index: lines.length, start, end, next, text: source.slice(start, end) });
    start = next;
  }
  return lines;
}

/** The line ending that new text in `source` should use. */
export function lineEndingOf(source: string): string {
  return /\r\n?|\n/.exec(source)?.[0] ?? '\n';
}

export function withLineEnding(text: string, ending: string): string {
  return text.replace(/\r\n?|\n/g, ending);
}

/** Text as an answer should give it, however the file was saved. */
export function normalized(text: string): string {
  return withLineEnding(text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text, '\n');
}

/** Folds text so that it cannot leave the field, heading or list item that it is written into. */
export function oneLine(text: string): string {
  return text
    .split(/[\r\n\u2028\u2029]/)
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ');
}

/** The number, counted from 1, of the line that holds `offset`. */
export function lineNumberAt(source: string, offset: number): number {
  return (source.slice(0, offset).match(/\r\n?|\n/g)?.length ?? 0) + 1;
}

export function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}
