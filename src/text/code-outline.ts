// The brackets and blocks of a program: by braces, or in Python by indentation.
import type { Span } from './edits';
import { countBelow, scanSource, type Language, type SourceCode } from './source-code';

/** Its span is what lies inside it. */
export interface Block extends Span {
  /** What introduces it, without comments and the insides of strings: `if (late)`, `def lend(book)`. */
  readonly header: string;
  readonly headerStart: number;
  readonly parent: Block | undefined;
}

export interface Outline extends SourceCode {
  /** For the offset of a bracket, that of its partner. */
  readonly partners: Pick<ReadonlyMap<number, number>, 'get'>;
  /** In the order in which they open. */
  readonly blocks: readonly Block[];
}

type OpenBlock = Block & { end: number };

const MAX_HEADER = 600;
const MAX_STATEMENT = 400;

export function outlineSource(text: string, language: Language): Outline {
  const source = scanSource(text, language);
  const partners = pairBrackets(source.bare);
  const blocks = (language === 'python' ? indentedBlocks : bracedBlocks)({ ...source, partners, blocks: [] });
  return { ...source, partners, blocks };
}

function pairBrackets(bare: string): Outline['partners'] {
  // A Map would be slower to fill, and a burden on the garbage collector when hundreds of files are open.
  const partners = new Int32Array(bare.length).fill(-1);
  // A stack for each kind, so that one stray bracket spoils no other kind.
  const open: number[][] = [[], [], []];
  // `test` makes no object for a match, and a program has thousands of brackets.
  for (const bracket = /[()[\]{}]/g; bracket.test(bare);) {
    const index = bracket.lastIndex - 1;
    const kind = '([{)]}'.indexOf(bare.charAt(index));
    const opening = kind < 3 ? undefined : open[kind - 3]?.pop();
    if (kind < 3) open[kind]?.push(index);
    if (opening === undefined) continue;
    partners[opening] = index;
    partners[index] = opening;
  }
  return { get: (offset) => (partners[offset] === -1 ? undefined : partners[offset]) };
}

function bracedBlocks(outline: Outline): Block[] {
  const blocks: Block[] = [];
  let parent: Block | undefined;
  for (let index = outline.bare.indexOf('{'); index >= 0; index = outline.bare.indexOf('{', index + 1)) {
    while (parent && parent.end < index) parent = parent.parent;
    const headerStart = statementStart(outline, index);
    const header = outline.bare.slice(Math.max(headerStart, index - MAX_HEADER), index).trim();
    const end = outline.partners.get(index) ?? outline.bare.length;
    blocks.push((parent = { start: index + 1, end, header, headerStart, parent }));
  }
  return blocks;
}

function indentedBlocks(outline: Outline): Block[] {
  const { bare } = outline;
  const blocks: Block[] = [];
  const open: { block: OpenBlock; indent: number }[] = [];
  const nextStatement = /\S/g;
  let previousEnd = 0;
  for (let match = nextStatement.exec(bare); match; match = nextStatement.exec(bare)) {
    const start = match.index;
    const indent = start - previousEnd - bare.slice(previousEnd, start).lastIndexOf('\n') - 1;
    for (let last = open.at(-1); last && last.indent >= indent; last = open.at(-1)) {
      last.block.end = previousEnd;
      open.pop();
    }
    const colon = COMPOUND.test(bare.slice(start, start + 12)) ? scanTo(outline, start, ':\n') : -1;
    if (bare[colon] === ':') {
      const header = bare.slice(start, Math.min(colon, start + MAX_HEADER));
      const block = {
        start: colon + 1,
        end: bare.length,
        header,
        headerStart: start,
        parent: open.at(-1)?.block,
      };
      blocks.push(block);
      open.push({ block, indent });
    }
    nextStatement.lastIndex = previousEnd = Math.max(scanTo(outline, start, '\n', Infinity), start + 1);
  }
  return blocks;
}

const COMPOUND = /^(?:async|def|class|if|elif|else|for|while|try|except|finally|with)\b/;

/** Most of a program is small letters and blanks, which the scans below pass over before they ask anything else. */
const isSmallLetter = (code: number): boolean => code >= 97 && code <= 122;
const SPACE = 32;

/** The first of the marks in `stops` outside brackets, or the bracket that closes around `from`. It gives up after `steps`. */
export function scanTo(
  { bare, partners }: Outline,
  from: number,
  stops: string,
  steps = MAX_STATEMENT,
): number {
  let at = from;
  for (let left = steps; at < bare.length && left > 0; at++, left--) {
    const code = bare.charCodeAt(at);
    if (code === SPACE || isSmallLetter(code)) continue;
    const character = bare.charAt(at);
    if (character === '\\') at++;
    else if (stops.includes(character) || ')]}'.includes(character)) return at;
    else if ('([{'.includes(character)) at = partners.get(at) ?? at;
  }
  return Math.min(at, bare.length);
}

/** Where the statement or argument that runs up to `offset` starts. It may start on the line above. */
export function statementStart({ bare, partners, language }: Outline, offset: number): number {
  // Go puts a statement before a condition: `if err := lend(); err != nil`.
  const stops = language === 'go' ? '{}([' : '{}([;';
  let start = offset;
  for (let at = offset - 1, steps = 0; at >= 0 && steps < MAX_HEADER; at--, steps++) {
    const code = bare.charCodeAt(at);
    if (isSmallLetter(code)) start = at;
    if (code === SPACE || isSmallLetter(code)) continue;
    const character = bare.charAt(at);
    if (stops.includes(character) || (character === '\n' && start < offset)) break;
    if (character === ')' || character === ']') at = partners.get(at) ?? at;
    if (code > SPACE) start = at;
  }
  return start;
}

/** The blocks around `offset`, innermost first. */
export function blocksAround({ blocks }: Outline, offset: number): Block[] {
  const around: Block[] = [];
  let block = blocks[countBelow(blocks, offset + 1, ({ start }) => start) - 1];
  for (let steps = 0; block && steps < 64; block = block.parent, steps++)
    if (block.end > offset) around.push(block);
  return around;
}

/** The first block that opens at or after `offset`. */
export function blockAfter({ blocks }: Outline, offset: number): Block | undefined {
  return blocks[countBelow(blocks, offset, ({ start }) => start)];
}

/** The comma-separated parts inside the bracket at `opening`. */
export function argumentsAt(outline: Outline, opening: number): Span[] {
  const closing = outline.partners.get(opening) ?? opening;
  const parts: Span[] = [];
  for (let start = opening + 1; start < closing;) {
    const end = Math.min(scanTo(outline, start, ',', Infinity), closing);
    while (start < end && !outline.bare.charAt(start).trim()) start++;
    if (start < end) parts.push({ start, end });
    start = end + 1;
  }
  return parts;
}

/** A span's code, without comments. */
export function codeIn({ uncommented }: SourceCode, { start, end }: Span): string {
  return uncommented.slice(start, end).trim();
}

const NOT_A_NAME =
  /^(?:if|for|while|switch|catch|with|function|func|return|match|synchronized|try|async|else)$/;
const FUNCTION_NAMES = [
  /\b(?:function\*?|def|fn|fun|func(?: ?\([^()]*\))?) +([\w$]+)/,
  /([\w$]+) ?(?::[^=]{1,80})?[=:] ?(?:async ?)?(?:function\b|(?:\(.*\)|[\w$]+)(?::.{1,80})? ?=>$)/,
  /^(?:[\w$<>[\],.?@*]+ ){0,8}([\w$]+) ?\(.*\)(?: ?:.{1,80}| throws .{1,80})?$/,
];

/** The name of the function whose body this is, if it is one and has one. */
export function functionName({ header }: Pick<Block, 'header'>): string | undefined {
  const flat = header.replace(/\s+/g, ' ');
  if (/^(?:if|elif|else|for|while|with|class|except|match|switch|new|return)\b/.test(flat)) return undefined;
  return FUNCTION_NAMES.map((pattern) => pattern.exec(flat)?.[1]).find(
    (name) => name && !NOT_A_NAME.test(name),
  );
}
