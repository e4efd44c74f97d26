// YAML's three kinds of written scalar: plain, quoted and block.
import { indentOf, lineTexts } from './lines';

/** YAML also has \b, a backspace. In a plan it is always a pattern's word boundary. */
const ESCAPES: Readonly<Record<string, string>> = {
  '0': '\0',
  a: '\x07',
  t: '\t',
  n: '\n',
  v: '\v',
  f: '\f',
  r: '\r',
  e: '\x1b',
  ' ': ' ',
  '"': '"',
  '/': '/',
  '\\': '\\',
  N: '\x85',
  _: '\xa0',
  L: '\u2028',
  P: '\u2029',
};
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5}|0010[\da-fA-F]{4})|([^]))/g;

/** The offset just after the quote that closes the one at `start`, if it comes before `limit`. */
export function quotedEnd(source: string, start: number, limit: number): number | undefined {
  const quote = source[start];
  for (let at = start + 1; at < limit; at++) {
    if (quote === '"' ? source[at] === '\\' : source.startsWith("''", at)) at++;
    else if (source[at] === quote) return at + 1;
  }
  return undefined;
}

export function unquote(written: string): string {
  const inner = written.slice(1, -1);
  if (written.startsWith("'")) return fold(inner, false).replaceAll("''", "'");
  const folded = fold(inner, true);
  if (!folded.includes('\\')) return folded;
  // One bad escape shows that the writer meant backslashes literally, as in "db\.find\b".
  const literal = [...folded.matchAll(ESCAPE)].some(
    ([, , , , char]) => char && !Object.hasOwn(ESCAPES, char),
  );
  if (literal) return folded.replace(/\\(["\\])/g, '$1');
  return folded.replace(ESCAPE, (whole, x?: string, u?: string, wide?: string, char?: string) =>
    char ? (ESCAPES[char] ?? whole) : String.fromCodePoint(Number.parseInt(x ?? u ?? wide ?? '', 16)),
  );
}

/** Joins wrapped lines: one break is a space, and each further one is a line break. */
export function fold(text: string, backslashJoins: boolean): string {
  const lines = lineTexts(text);
  if (lines.length === 1) return text;
  let result = '';
  let joint = '';
  lines.forEach((written, index) => {
    const last = index === lines.length - 1;
    let line = index === 0 ? written : written.replace(/^[ \t]+/, '');
    if (!line && index > 0 && !last) {
      joint = `${joint === ' ' ? '' : joint}\n`;
      return;
    }
    const joins = backslashJoins && !last && endsInEscape(line);
    if (joins) line = line.slice(0, -1);
    else if (!last)
      line = backslashJoins && endsInEscape(line.trimEnd()) ? `${line.trimEnd()} ` : line.trimEnd();
    result += joint + line;
    joint = joins ? '' : ' ';
  });
  return result;
}

function endsInEscape(line: string): boolean {
  let count = 0;
  while (line[line.length - 1 - count] === '\\') count++;
  return count % 2 === 1;
}

export function withoutComment(text: string): string {
  const comment = text.includes('#') ? text.search(/(?:^|[ \t])#/) : -1;
  return (comment < 0 ? text : text.slice(0, comment)).trimEnd();
}

export const BLOCK_HEADER = /^[|>](?:[+-]?[1-9]?|[1-9][+-])$/;

/** The text under a `|` or `>` header. */
export function blockScalar(header: string, written: readonly string[], parentIndent: number): string {
  const stated = /[1-9]/.exec(header)?.[0];
  const indent = stated
    ? parentIndent + Number(stated)
    : (written.find((line) => line.trim())?.search(/[^ ]/) ?? Infinity);
  const lines = written.map((line) => line.slice(Math.min(indent, line.trim() ? indentOf(line) : indent)));
  const filled = lines.slice(0, lines.findLastIndex(Boolean) + 1);
  const text = header.startsWith('>') ? foldBlock(filled) : filled.join('\n');
  if (header.includes('-')) return text;
  const ending = filled.length > 0 ? '\n' : '';
  return text + ending + (header.includes('+') ? '\n'.repeat(lines.length - filled.length) : '');
}

function foldBlock(lines: readonly string[]): string {
  const flows = (line: string): boolean => !/^[ \t]/.test(line);
  let result = '';
  let previous: string | undefined;
  let blanks = 0;
  for (const line of lines) {
    if (!line) {
      blanks++;
      continue;
    }
    if (previous === undefined) result += '\n'.repeat(blanks);
    else if (flows(previous) && flows(line)) result += '\n'.repeat(blanks) || ' ';
    else result += '\n'.repeat(blanks + 1);
    result += line;
    [previous, blanks] = [line, 0];
  }
  return result;
}

export function plainValue(text: string): string | null {
  return ['', '~', 'null', 'Null', 'NULL'].includes(text) ? null : text;
}
