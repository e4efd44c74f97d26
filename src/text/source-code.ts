// Tells a program's code from its comments and strings, without parsing it.
import type { Span } from './edits';

export type Language = 'js' | 'python' | 'go' | 'rust' | 'java' | 'c' | 'script';

export interface SourceCode {
  readonly language: Language;
  readonly text: string;
  /** `text` with its comments blanked. Every offset and line stays where it was. */
  readonly uncommented: string;
  /** The same, with the insides of strings blanked too. */
  readonly bare: string;
  readonly comments: readonly Span[];
  /** With their quotes. */
  readonly strings: readonly Span[];
  /** The line, counted from 1, that holds an offset. */
  readonly lineAt: (offset: number) => number;
}

const LANGUAGES: readonly (readonly [RegExp, Language])[] = [
  [/\.(?:[cm]?[jt]sx?|vue|svelte)$/i, 'js'],
  [/\.pyi?$/i, 'python'],
  [/\.go$/i, 'go'],
  [/\.rs$/i, 'rust'],
  [/\.(?:java|kts?|scala)$/i, 'java'],
  [/\.(?:c|h|cc|cpp|hpp|cs|swift|php|dart)$/i, 'c'],
  [/\.(?:rb|sh|bash)$/i, 'script'],
];

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(([extension]) => extension.test(path))?.[1];
}

const OPENINGS: Readonly<Record<Language, RegExp>> = {
  js: /\/[/*]?|["'`{}]/g,
  python: /#|"""|'''|["']/g,
  go: /\/[/*]|["'`]/g,
  rust: /\/[/*]|\br#{0,9}"|"|'(?=\\|[^']')/g,
  java: /\/[/*]|"""|["']/g,
  c: /\/[/*]|["']/g,
  script: /(?<!\S)#|["']/g,
};
const BEFORE_REGEX = /(?:[(,=:[!&|?{;]|=>|\b(?:return|case))\s*$/;
const REGEX_LITERAL = /\/(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.){0,200}\]){1,500}\//y;

/** `text` must have LF line endings. */
export function scanSource(text: string, language: Language): SourceCode {
  const [comments, strings]: [Span[], Span[]] = [[], []];
  const opening = new RegExp(OPENINGS[language]);
  /** For each open brace, whether a template literal goes on after it closes. */
  const braces: boolean[] = [];
  const after = (closing: string, from: number): number => {
    const found = text.indexOf(closing, from);
    return found < 0 ? text.length : found + closing.length;
  };
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const [mark, start, inside] = [match[0], match.index, opening.lastIndex];
    let end: number | undefined;
    if (mark === '//' || mark === '#' || mark === '/*') {
      const closed = after(mark === '/*' ? '*/' : '\n', inside);
      comments.push({ start, end: text[closed - 1] === '\n' ? closed - 1 : closed });
      opening.lastIndex = closed;
    } else if (mark === '{') braces.push(false);
    else if (mark === '/') end = regexEnd(text, start);
    else if (language === 'js' && (mark === '`' || (mark === '}' && braces.pop()))) {
      end = quotedEnd(text, inside, ['`', '${'], true);
      if (text[end - 1] === '{') braces.push(true);
    } else if (mark === '`' || mark.startsWith('r'))
      end = after(mark === '`' ? mark : `"${mark.slice(1, -1)}`, inside);
    else if (mark !== '}') end = quotedEnd(text, inside, [mark], mark.length === 3 || language === 'rust');
    if (end !== undefined) strings.push({ start, end: (opening.lastIndex = end) });
  }
  const uncommented = blanked(text, comments, (part) => blank(part));
  // Every kind of string becomes "   ", so that no quote or brace of its own can be taken for code.
  const bare = blanked(uncommented, strings, (part) =>
    part.length < 2 ? ' ' : `"${blank(part.slice(1, -1), language === 'python')}"`,
  );
  return { language, text, uncommented, bare, comments, strings, lineAt: lineFinder(text) };
}

/** A quote that its line does not close, such as an apostrophe in JSX, ends with the line. */
function quotedEnd(text: string, from: number, closings: readonly string[], spansLines: boolean): number {
  const quote = closings[0]?.charAt(0);
  for (let at = from; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === '\n' && !spansLines) return at;
    else if (text[at] === '$' || text[at] === quote) {
      const closing = closings.find((each) => text.startsWith(each, at));
      if (closing) return at + closing.length;
    }
  }
  return text.length;
}

function regexEnd(text: string, start: number): number | undefined {
  if (!BEFORE_REGEX.test(text.slice(Math.max(start - 24, 0), start))) return undefined;
  REGEX_LITERAL.lastIndex = start;
  return REGEX_LITERAL.test(text) ? REGEX_LITERAL.lastIndex : undefined;
}

/** In Python a line break ends a statement, so those inside a string go too. */
function blank(part: string, lineBreaksToo = false): string {
  return lineBreaksToo || !part.includes('\n') ? ' '.repeat(part.length) : part.replace(/[^\n]/g, ' ');
}

function blanked(text: string, spans: readonly Span[], replacement: (part: string) => string): string {
  let result = '';
  let position = 0;
  for (const { start, end } of spans) {
    result += text.slice(position, start) + replacement(text.slice(start, end));
    position = end;
  }
  return result + text.slice(position);
}

function lineFinder(text: string): (offset: number) => number {
  let breaks: number[] | undefined;
  return (offset) => {
    breaks ??= Array.from(text.matchAll(/\n/g), ({ index }) => index);
    return countBelow(breaks, offset, (position) => position) + 1;
  };
}

/** How many of the sorted `items` lie before `offset`. */
export function countBelow<T>(items: readonly T[], offset: number, positionOf: (item: T) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (positionOf(items[middle] as T) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Those of the sorted `spans` that start inside `within`. */
export function spansWithin<T extends Span>(spans: readonly T[], within: Span): T[] {
  const before = (offset: number): number => countBelow(spans, offset, ({ start }) => start);
  return spans.slice(before(within.start), before(within.end));
}
