// Finds the lines of a roadmap that name a milestone. A version in running prose is never one.
import { parseField } from '../../text/fields';
import type { Line } from '../../text/lines';
import { parseListItem } from '../../text/list-items';
import type { LineRange, Markdown, Section } from '../../text/markdown';
import type { PhaseId } from '../phase-id';
import { DASH, DATE, type Marker, markersIn, STATUS_WORD, SYMBOL } from './markers';
import { type PhaseSection, phasesNamedIn } from './sections';

export type MilestoneStatus = 'shipped' | 'current' | 'planned';

/** Version and name always come from one line. */
export interface MilestoneLabel {
  readonly version: string;
  readonly name: string | undefined;
  readonly status: MilestoneStatus | undefined;
  readonly date: string | undefined;
  /** The phases that the line says the milestone has. */
  readonly phases: readonly PhaseId[];
}

export interface MilestoneLine extends MilestoneLabel {
  /** In order of how far such a line is trusted. */
  readonly kind: 'bullet' | 'field' | 'heading' | 'summary' | 'title';
  readonly line: Line;
  /** The text that was read. */
  readonly text: string;
  /** What lies under a heading, or inside a collapsed block. */
  readonly range: LineRange | undefined;
}

const VERSION = String.raw`v\d+(?:\.\d+)+(?:-[a-z]+\.?\d*\b(?!\.md))?`;
const BARE_VERSION = String.raw`v?\d+(?:\.\d+)+|v\d+`;
const LEAD = String.raw`(?:${SYMBOL}|[\s*_~:(\[\])-]|\[[xX]\]|${STATUS_WORD}\b){0,16}?`;
const LEADING = new RegExp(
  String.raw`^(${LEAD})(?:(${VERSION})|milestone[\s:*]{1,5}(${BARE_VERSION}))(?![\w.]*\w)`,
  'i',
);
const LEADING_BARE = new RegExp(String.raw`^(${LEAD})(?:(${VERSION})|(${BARE_VERSION}))(?![\w.]*\w)`, 'i');
const ANYWHERE = new RegExp(
  String.raw`^(.{0,120}?)\b(?:(${VERSION})|milestone\s(${BARE_VERSION}))(?![\w.]*\w)`,
  'i',
);
const END_OF_NAME = new RegExp(
  String.raw`\*\*|\]|\s?\(|\s?${SYMBOL}|\s${DASH}\s(?:phases?\s\d|${DATE}|(?:\w+\s)?${STATUS_WORD}(?:$|\s?[\d(,;—–-]|\s(?:and|locally|on)\b))`,
  'i',
);
const STATUSES: Partial<Record<Marker, MilestoneStatus>> = {
  done: 'shipped',
  active: 'current',
  planned: 'planned',
  dropped: 'planned',
};
const MAX_LINE = 400;

/** Reads "✅ **v1.0 Basics** - Phases 1-2 (shipped 2027-03-09)" and its many relatives. */
export function parseMilestoneLabel(written: string, pattern = LEADING_BARE): MilestoneLabel | undefined {
  const text = written
    .slice(0, MAX_LINE)
    .replace(/\]\([^()]*\)/g, ']')
    .replace(/<\/?\w+>/g, '');
  const match = pattern.exec(text);
  if (!match) return undefined;
  const [whole, lead = '', prefixed, bare] = match;
  const afterVersion = text.slice(whole.length).replace(/^(?:\*\*|\])/, '');
  const cut = afterVersion.search(END_OF_NAME);
  const [named, rest] = cut < 0 ? [afterVersion, ''] : [afterVersion.slice(0, cut), afterVersion.slice(cut)];
  const [name, phasesInName = ''] = named
    .replace(/^(?:\s+roadmap\b)?[\s:—–-]*/i, '')
    .split(/\s(?:--|[-–—])\s(?=phases?\s)/i);
  const markers = [
    ...markersIn(rest.replace(/\bphases?\s\d[^(,;]*?(?=[(,;]|\s(?:--|[-–—])\s|$)/gi, '')),
    ...markersIn(pattern === ANYWHERE ? '' : lead),
  ];
  return {
    version: prefixed ?? bare ?? '',
    name: name?.replace(/\s+roadmap$/i, '').trim() || undefined,
    status: markers.map((marker) => STATUSES[marker]).find(Boolean),
    date: new RegExp(DATE).exec(rest)?.[0],
    phases: phasesNamedIn(` ${/\bphases?\s\d[^()]*/i.exec(phasesInName + rest)?.[0] ?? ''}`),
  };
}

export function findMilestoneLines(
  document: Markdown,
  phaseSections: readonly PhaseSection[],
): MilestoneLine[] {
  const headings = new Map(document.sections.map((section) => [section.heading.index, section]));
  const phaseHeadings = new Map(phaseSections.map((section) => [section.heading.index, section]));
  const found: MilestoneLine[] = [];
  let section: Section | undefined;
  for (let index = document.from; index < document.to; index++) {
    const line = document.lines[index];
    section = headings.get(index) ?? section;
    if (!line || document.kinds[index] !== 'prose') continue;
    const phase = phaseHeadings.get(index);
    // Inside a phase's section only a heading can start a milestone.
    if (phase) index = nextHeading(headings, phase) - 1;
    else if (/\d\.\d|v\d/i.test(line.text)) found.push(...(readLine(document, line, section) ?? []));
  }
  return found;
}

function nextHeading(headings: ReadonlyMap<number, Section>, { from, to }: LineRange): number {
  let index = from;
  while (index < to && !headings.has(index)) index++;
  return index;
}

function readLine(document: Markdown, line: Line, section: Section | undefined): [MilestoneLine] | undefined {
  const as = (
    kind: MilestoneLine['kind'],
    text: string,
    pattern: RegExp,
    range?: LineRange,
  ): [MilestoneLine] | undefined => {
    const label = parseMilestoneLabel(text, pattern);
    return label && [{ ...label, kind, line, text, range }];
  };
  if (section?.heading === line) {
    return section.level === 1 && section === document.sections[0]
      ? as('title', section.title, ANYWHERE)
      : as('heading', section.title, LEADING, section);
  }
  const summary = /<summary>(.*)/i.exec(line.text.slice(0, MAX_LINE))?.[1];
  if (summary) return as('summary', summary, LEADING, collapsedRange(document, line));
  const field = parseField(line);
  if (field && /^(?:current |active )?milestone$/.test(field.label))
    return as('field', field.value, LEADING_BARE);
  const item = parseListItem(line);
  if (!item || item.indent > 1) return undefined;
  const inList = /milestones/i.test(section?.title ?? '');
  const bullet = as('bullet', (item.box?.ticked ? '✅ ' : '') + item.text, inList ? LEADING_BARE : LEADING);
  return inList || bullet?.[0].phases.length ? bullet : undefined;
}

function collapsedRange({ lines, to }: Markdown, summary: Line): LineRange {
  let depth = 1;
  for (let index = summary.index + 1; index < to; index++) {
    const text = lines[index]?.text ?? '';
    if (text.includes('<details')) depth++;
    // A block that was never closed ends where the next milestone's begins.
    if ((text.includes('</details') && --depth === 0) || /<summary>.{0,20}\bv\d/i.test(text))
      return { from: summary.index + 1, to: index };
  }
  return { from: summary.index + 1, to };
}
