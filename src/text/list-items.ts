import { type Edit, replace, type Span } from './edits';
import { indentOf, type Line } from './lines';
import { type LineRange, type Markdown, proseLines } from './markdown';

export interface Checkbox {
  readonly ticked: boolean;
  /** The character between the brackets. */
  readonly mark: Span;
}

export interface ListItem {
  readonly line: Line;
  readonly indent: number;
  /** As written: `-`, `*`, `+` or `1.`. */
  readonly bullet: string;
  readonly box: Checkbox | undefined;
  /** What follows the bullet and the box on the item's first line. */
  readonly text: string;
  readonly textStart: number;
}

const ITEM_OPENING = /^(\s*)([-*+]|\d{1,9}[.)])\s+(?:\[([ xX~-]?)\](?!\()\s*)?/;

export function parseListItem(line: Line): ListItem | undefined {
  const match = ITEM_OPENING.exec(line.text);
  if (!match) return undefined;
  const { 0: opening, 1: indent = '', 2: bullet = '-', 3: mark } = match;
  const markStart = line.start + opening.indexOf('[') + 1;
  const box =
    mark === undefined
      ? undefined
      : { ticked: mark.toLowerCase() === 'x', mark: { start: markStart, end: markStart + mark.length } };
  const text = line.text.slice(opening.length).trimEnd();
  return { line, indent: indent.length, bullet, box, text, textStart: line.start + opening.length };
}

export function listItems(document: Markdown, range: LineRange = document): ListItem[] {
  return proseLines(document, range)
    .map(parseListItem)
    .filter((item) => item !== undefined);
}

/** The items of a list without those nested under them. */
export function outerItems(items: readonly ListItem[]): ListItem[] {
  const indent = items[0]?.indent ?? 0;
  return items.filter((item) => item.indent <= indent);
}

/** An item's own line and the deeper-indented lines that continue it, also past blank lines. */
export function itemRange({ lines }: Markdown, item: ListItem): LineRange {
  let to = item.line.index + 1;
  for (let index = to; index < lines.length; index++) {
    const text = lines[index]?.text ?? '';
    if (!text.trim()) continue;
    // After a blank line, only what is indented past the bullet is still the item's.
    if (indentOf(text) <= item.indent + Number(index > to)) break;
    to = index + 1;
  }
  return { from: item.line.index, to };
}

/** An item's text with its wrapped lines joined. */
export function wholeItemText(document: Markdown, item: ListItem): string {
  const { from, to } = itemRange(document, item);
  if (to === from + 1) return item.text;
  return withWrappedLines(item, document.lines.slice(from + 1, to));
}

export function withWrappedLines({ text }: ListItem, lines: readonly Line[]): string {
  return [text, ...lines.flatMap((line) => line.text.trim() || [])].join(' ');
}

export function setBox(box: Checkbox, ticked: boolean): Edit[] {
  return box.ticked === ticked ? [] : [replace(box.mark, ticked ? 'x' : ' ')];
}
