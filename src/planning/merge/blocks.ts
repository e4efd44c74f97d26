// A markdown document as a tree of blocks, each with a key by which it is known in every version.
import { parseField } from '../../text/fields';
import { indentOf, type Line } from '../../text/lines';
import { itemRange, parseListItem } from '../../text/list-items';
import { type Markdown, plainLabel, type Section } from '../../text/markdown';
import { madeUnique } from '../../text/three-way';
import { findPhaseSections, sectionBody } from '../roadmap/sections';
import { PLACEHOLDER } from '../state/lists';

export type BlockKind = 'section' | 'item' | 'row' | 'field' | 'prose' | 'placeholder';

export interface Block {
  readonly kind: BlockKind;
  readonly key: string;
  /** Its key is only its wording, so an edit gives it another. */
  readonly isLoose: boolean;
  /** The blank lines before it. */
  readonly gap: string;
  /** Its own lines: of a section, the heading. */
  readonly head: string;
  readonly children: readonly Block[];
  /** With its children, and without its gap. */
  readonly text: string;
  /** The title of the section that it stands in. */
  readonly under: string;
  /** A heading's level; 0 for any other block. */
  readonly level: number;
}

/** The key that a format gives the block starting on a line; null for one that is known by its wording alone. */
export type Identify = (line: Line, kind: BlockKind) => string | null | undefined;

interface Reading {
  readonly document: Markdown;
  readonly identify: Identify;
  readonly sections: ReadonlyMap<number, Section>;
}

interface Extent {
  readonly kind: BlockKind;
  /** Where its own lines end, and where its children do. */
  readonly ends: readonly [head: number, whole: number];
  readonly key?: string;
}

const EMPTY_ROW = /^[\s|-]*$/;
const RULE_ROW = /^\s*\|[\s|:-]*-[\s|:-]*$/;
const STANDS_ALONE = /^\s*(?:\||<\/?(?:details|summary)|[-*_]{3,}\s*$)/i;

export function readBlocks(document: Markdown, identify: Identify): Block[] {
  const all = [...document.sections, ...findPhaseSections(document)];
  // The footer is the document's, not the last section's, or it would follow each section that is added.
  const body = sectionBody(document, document);
  const footer = body.closingRule ? document.to : body.to;
  const sections = new Map(all.map((one) => [one.heading.index, { ...one, to: Math.min(one.to, footer) }]));
  return blocksIn({ document, identify, sections }, 0, document.to, '');
}

function blocksIn(reading: Reading, from: number, to: number, under: string): Block[] {
  const { lines, kinds } = reading.document;
  const joined = (start: number, end: number): string =>
    reading.document.source.slice(lines[start]?.start, lines[end]?.start);
  const blocks: Block[] = [];
  for (let index = from, end = from; index < to; index = Math.max(index + 1, end)) {
    const line = lines[index];
    if (!line || kinds[index] === 'blank') continue;
    const { kind, ends, key: usual } = extentAt(reading, line, to);
    const gap = end < index ? joined(end, index) : '';
    for (end = Math.min(ends[1], to); kinds[end - 1] === 'blank';) end--;
    const section = reading.sections.get(index);
    const [head, given] = [joined(index, ends[0]), reading.identify(line, kind)];
    const key = given === undefined ? usual : given;
    blocks.push({
      kind,
      key: `${kind} ${key ?? (kind === 'item' ? parseListItem(line)?.text : head)}`,
      isLoose: !key,
      gap,
      head,
      children: blocksIn(reading, ends[0], end, section?.title ?? under),
      text: joined(index, end),
      under,
      level: section?.level ?? 0,
    });
  }
  const keys = madeUnique(blocks.map(({ key }) => key));
  return blocks.map((block, index) => ({ ...block, key: keys[index] ?? block.key }));
}

function extentAt({ document, sections }: Reading, line: Line, limit: number): Extent {
  const { index, text } = line;
  const { lines, kinds } = document;
  const next = index + 1;
  const runEnd = (continues: (other: Line) => boolean): number => {
    let end = next;
    for (let other = lines[end]; other && end < limit && kinds[end] === kinds[index] && continues(other);)
      other = lines[++end];
    return end;
  };
  const whole = (kind: BlockKind, end: number, key?: string): Extent => ({ kind, ends: [end, end], key });
  if (kinds[index] === 'frontmatter') {
    const key = /^\s*([\w-]+):/.exec(text)?.[1];
    const isNested = (other: Line): boolean =>
      indentOf(other.text) > indentOf(text) || (key !== undefined && other.text.startsWith('- '));
    return { kind: key ? 'field' : 'prose', ends: [next, runEnd(isNested)], key: key && `${key}:` };
  }
  if (kinds[index] !== 'prose')
    return whole(
      'prose',
      runEnd(() => true),
    );
  const section = sections.get(index);
  if (section) return { kind: 'section', ends: [next, Math.max(section.to, next)] };
  if (RULE_ROW.test(lines[next]?.text ?? '') && text.includes('|') && !isRow(lines[index - 1]))
    return whole('prose', next + 1, `table ${plainLabel(text)}`);
  if (PLACEHOLDER.test(text) || (isRow(line) && EMPTY_ROW.test(text))) return whole('placeholder', next);
  if (isRow(line)) return whole('row', next, nameIn(text.split('|')[1] ?? ''));
  const [item, field] = [parseListItem(line), parseField(line)];
  if (item) {
    const key = nameIn(/^\*\*([^*]+)\*\*/.exec(item.text)?.[1] ?? '');
    return { kind: 'item', ends: [next, itemRange(document, item).to], key };
  }
  if (field) return whole('field', next, `${field.label} ${field.style} ${field.value === ''}`);
  const isPlain = (other: Line): boolean =>
    !sections.has(other.index) &&
    !STANDS_ALONE.test(other.text) &&
    !parseListItem(other) &&
    !parseField(other);
  return whole('prose', STANDS_ALONE.test(text) ? next : runEnd(isPlain));
}

function isRow(line: Line | undefined): boolean {
  return line?.text.trimStart().startsWith('|') ?? false;
}

/** A date or a running number does not say which entry this is. */
function nameIn(text: string): string | undefined {
  return /\p{L}/u.test(text) ? plainLabel(text) : undefined;
}
