// Finds the lines of a roadmap that name a milestone. A version in running prose is never one.
import { parseField } from '../../text/fields';
import type { Line } from '../../text/lines';
import { parseListItem } from '../../text/list-items';
import type { LineRange, Markdown, Section } from '../../text/markdown';
import {
  MAX_LABEL,
  type MilestoneLabel,
  parseMilestoneLabel,
  parseSummaryLabel,
  type VersionPlace,
} from './milestone-label';
import type { PhaseSection } from './sections';

export interface MilestoneLine extends MilestoneLabel {
  /** In order of how far such a line is trusted. */
  readonly kind: 'bullet' | 'field' | 'heading' | 'summary' | 'title';
  readonly line: Line;
  /** The text that was read. */
  readonly text: string;
  /** What lies under a heading, or inside a collapsed block. */
  readonly range: LineRange | undefined;
}

const HAS_VERSION = /\d\.\d|v\d/i;

export function findMilestoneLines(
  document: Markdown,
  phaseSections: readonly PhaseSection[],
): MilestoneLine[] {
  const found: MilestoneLine[] = [];
  const phases = new Map(phaseSections.map((section) => [section.heading, section]));
  const read = (from: number, to: number, section?: Section): void => {
    for (let index = from; index < to; index++) {
      const line = document.lines[index];
      if (line && HAS_VERSION.test(line.text) && document.kinds[index] === 'prose')
        found.push(...(readLine(document, line, section) ?? []));
    }
  };
  read(document.from, document.sections[0]?.heading.index ?? document.to);
  document.sections.forEach((section, index) => {
    const next = document.sections[index + 1]?.heading.index ?? document.to;
    // Inside a phase's section only a heading can start a milestone.
    read(phases.get(section.heading)?.to ?? section.heading.index, next, section);
  });
  return found;
}

function readLine(document: Markdown, line: Line, section: Section | undefined): [MilestoneLine] | undefined {
  const as = (
    kind: MilestoneLine['kind'],
    text: string,
    place: VersionPlace,
    range?: LineRange,
  ): [MilestoneLine] | undefined => {
    const label = parseMilestoneLabel(text, place);
    return label && [{ ...label, kind, line, text, range }];
  };
  if (section?.heading === line) {
    return section.level === 1 && section === document.sections[0]
      ? as('title', section.title, 'anywhere')
      : as('heading', section.title, 'leading', section);
  }
  const summary = /<summary>(.*)/i.exec(line.text.slice(0, MAX_LABEL))?.[1];
  if (summary) {
    const [found] = as('summary', summary, 'leading') ?? [];
    return found && [{ ...found, range: collapsedRange(document, line) }];
  }
  const field = parseField(line);
  if (field && /^(?:current |active )?milestone$/.test(field.label))
    return as('field', field.value, 'leading-bare');
  const item = parseListItem(line);
  if (!item || item.indent > 1) return undefined;
  const inList = /milestones/i.test(section?.title ?? '');
  const bullet = as(
    'bullet',
    (item.box?.ticked ? '✅ ' : '') + item.text,
    inList ? 'leading-bare' : 'leading',
  );
  return inList || bullet?.[0].phases.length ? bullet : undefined;
}

function collapsedRange({ lines, to }: Markdown, summary: Line): LineRange {
  let depth = 1;
  for (let index = summary.index + 1; index < to; index++) {
    const text = lines[index]?.text ?? '';
    if (text.includes('<details')) depth++;
    // A block that was never closed ends where the next milestone's begins.
    if ((text.includes('</details') && --depth === 0) || parseSummaryLabel(text))
      return { from: summary.index + 1, to: index };
  }
  return { from: summary.index + 1, to };
}
