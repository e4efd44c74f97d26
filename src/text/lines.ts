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

/** What stands between the line endings. Most texts have only line feeds, which are far quicker to split at. */
export function lineTexts(text: string): string[] {
  return text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
}

export function splitLines(source: string): Line[] {
  let next = source.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
  const texts = lineTexts(source.slice(next));
  if (texts.at(-1) === '') texts.pop();
  return texts.map((text, index) => {
    const start = next;
    const end = start + text.length;
    next = source[end] === '\n' ? end + 1 : afterLineEnding(source, end);
    return { index, start, end, next, text };
  });
}

function afterLineEnding(source: string, end: number): number {
  return Math.min(end + (source.startsWith('\r\n', end) ? 2 : 1), source.length);
}

/** The line ending that new text in `source` should use. */
export function lineEndingOf(source: string): string {
  return (source.includes('\r') && /\r\n?|\n/.exec(source)?.[0]) || '\n';
}

export function withLineEnding(text: string, ending: string): string {
  return lineTexts(text).join(ending);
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
  return lineTexts(source.slice(0, offset)).length;
}

export function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}
