import { type Edit, insert, type Span } from './edits';
import { findBodyStart } from './frontmatter-block';
import { type Line, lineEndingOf, normalized, splitLines, withLineEnding } from './lines';

/** Only `prose` lines can be structure: a heading inside a fence or a comment is just an example. */
export type LineKind = 'prose' | 'blank' | 'fence' | 'comment' | 'frontmatter';

/** Lines `from` up to but not including `to`, by index. */
export interface LineRange {
  readonly from: number;
  readonly to: number;
}

/** A heading. Its range is what lies under it, down to the next heading of its level or above. */
export interface Section extends LineRange {
  readonly level: number;
  readonly title: string;
  readonly titleSpan: Span;
  readonly heading: Line;
}

export interface Fence extends LineRange {
  readonly info: string;
}

/** A document: its original text, and where things are in it. Its own range is the body. */
export interface Markdown extends LineRange {
  readonly source: string;
  readonly lineEnding: string;
  readonly lines: readonly Line[];
  readonly kinds: readonly LineKind[];
  readonly sections: readonly Section[];
  readonly fences: readonly Fence[];
}

const HEADING_MARKS = /^ {0,3}(#{1,6})[ \t\u00A0]+(?=\S)/;
const FENCE_OPENING = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const COMMENT_OPENING = '<!--';
const PLAIN_WORDS = /^[A-Za-z]+(?: [A-Za-z]+){0,8}$/;

export function scanMarkdown(source: string): Markdown {
  const lines = splitLines(source);
  const from = findBodyStart(lines);
  const { kinds, fences } = classify(lines, from);
  const sections = outline(lines, kinds);
  return { source, lineEnding: lineEndingOf(source), lines, kinds, sections, fences, from, to: lines.length };
}

function classify(lines: readonly Line[], from: number): { kinds: LineKind[]; fences: Fence[] } {
  const kinds: LineKind[] = lines.slice(0, from).map(() => 'frontmatter');
  const fences: Fence[] = [];
  // A block that never closes is read as prose, or one slip would hide the rest of the plan.
  // Remembering it keeps the scan linear.
  const neverClosed = new Set<string>();
  for (let index = from; index < lines.length; index++) {
    const text = lines[index]?.text.trim() ?? '';
    kinds[index] = text ? 'prose' : 'blank';
    if (text[0] !== '<' && text[0] !== '`' && text[0] !== '~') continue;
    const opening = text.startsWith(COMMENT_OPENING) ? COMMENT_OPENING : FENCE_OPENING.exec(text)?.[0];
    if (!opening || neverClosed.has(opening.charAt(0))) continue;
    const last = closingLine(lines, index, opening);
    if (last === undefined) {
      neverClosed.add(opening.charAt(0));
      continue;
    }
    const kind = opening === COMMENT_OPENING ? 'comment' : 'fence';
    if (kind === 'fence') fences.push({ info: text.slice(opening.length).trim(), from: index + 1, to: last });
    kinds.length = last + 1;
    kinds.fill(kind, index);
    index = last;
  }
  return { kinds, fences };
}

function closingLine(lines: readonly Line[], from: number, opening: string): number | undefined {
  const isComment = opening === COMMENT_OPENING;
  for (let index = isComment ? from : from + 1; index < lines.length; index++) {
    const text = lines[index]?.text.trim() ?? '';
    if (isComment ? text.includes('-->') : text.startsWith(opening) && /^(?:`+|~+)$/.test(text)) return index;
  }
  return undefined;
}

function outline(lines: readonly Line[], kinds: readonly LineKind[]): Section[] {
  const sections: Section[] = [];
  const open: { level: number; to: number }[] = [];
  for (const heading of proseHolding({ lines, kinds }, '#')) {
    const marks = HEADING_MARKS.exec(heading.text);
    if (!marks) continue;
    const level = marks[1]?.length ?? 1;
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.to = heading.index;
      open.pop();
    }
    const written = heading.text.slice(marks[0].length).trimEnd();
    const title = written.endsWith('##') ? written.replace(/ #{2,6}$/, '').trimEnd() : written;
    const start = heading.start + marks[0].length;
    const titleSpan = { start, end: start + title.length };
    const section = { level, title, titleSpan, heading, from: heading.index + 1, to: lines.length };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

/** The lines of prose that hold `part`: a quick first cut, on a long document. */
export function proseHolding(
  { lines, kinds }: Pick<Markdown, 'lines' | 'kinds'>,
  part: string,
  range?: LineRange,
): Line[] {
  return lines
    .slice(range?.from, range?.to)
    .filter(({ text, index }) => text.includes(part) && kinds[index] === 'prose');
}

export function proseLines(document: Markdown, range: LineRange = document): Line[] {
  return document.lines.slice(range.from, range.to).filter((line) => document.kinds[line.index] === 'prose');
}

/** A title or label as it is compared: without emphasis, symbols, letter case or a closing colon. */
export function plainLabel(text: string): string {
  if (PLAIN_WORDS.test(text)) return text.toLowerCase();
  return text
    .toLowerCase()
    .replace(/[\s*_`:\u2190-\u2BFF\uD800-\uDFFF]+|\uFE0F/g, ' ')
    .trim();
}

/** The first section with one of `titles`, earlier titles first. A remark in parentheses is ignored. */
export function findSection(document: Markdown, ...titles: string[]): Section | undefined {
  const labels = document.sections.map((section) => plainLabel(section.title));
  for (const wanted of titles.map(plainLabel)) {
    const index = labels.findIndex((label) => label === wanted || label.startsWith(`${wanted} (`));
    if (index >= 0) return document.sections[index];
  }
  return undefined;
}

/** The part of a section that comes before its first subsection. */
export function ownRange(document: Markdown, section: Section): LineRange {
  const inner = document.sections[document.sections.indexOf(section) + 1];
  return { from: section.from, to: Math.min(section.to, inner?.heading.index ?? section.to) };
}

export function spanOf(document: Markdown, { from, to }: LineRange): Span {
  const { lines, source } = document;
  return { start: lines[from]?.start ?? source.length, end: lines[to]?.start ?? source.length };
}

export function textOf(document: Markdown, range: LineRange): string {
  const { start, end } = spanOf(document, range);
  return normalized(document.source.slice(start, end)).trim();
}

/** The last line with content before the end of `range`: its heading, if the range is empty. */
export function lastFilledLine(document: Markdown, range: LineRange): Line | undefined {
  let index = range.to - 1;
  while (document.kinds[index] === 'blank') index--;
  return document.lines[index];
}

/** Adds whole lines after `line`, in the document's own line ending. */
export function insertAfter(document: Markdown, line: Line, text: string): Edit {
  return insert(line.end, withLineEnding(`\n${text}`, document.lineEnding));
}

/** Adds a block at the end of `range`, set off by a blank line. */
export function appendBlock(document: Markdown, range: LineRange, block: string): Edit {
  const last = lastFilledLine(document, range);
  if (last) return insertAfter(document, last, `\n${block}`);
  return insert(document.source.length, withLineEnding(`${block}\n`, document.lineEnding));
}
