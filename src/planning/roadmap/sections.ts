// A phase's own section of the roadmap, and the fields in it.
import { type Field, fieldsIn, findField, parseField } from '../../text/fields';
import type { Line } from '../../text/lines';
import { type ListItem, listItems, outerItems, parseListItem, wholeItemText } from '../../text/list-items';
import type { LineRange, Markdown, Section } from '../../text/markdown';
import type { PhaseId } from '../phase-id';
import { phasesNamedIn } from '../phase-lists';
import { parseRequirementIds } from '../requirement-ids';
import { parseSummaryLabel } from './milestone-label';
import { parseHeadingTitle, type PhaseTitle } from './phase-title';

/** Its range is what lies under the heading, up to the next phase or the edge of a collapsed block. */
export interface PhaseSection extends Section {
  readonly phase: PhaseTitle;
}

export interface PhaseOutline {
  readonly goal: string | undefined;
  readonly dependsOnField: Field | undefined;
  readonly dependsOn: readonly PhaseId[];
}

export interface PhaseDetails extends PhaseOutline {
  readonly fields: readonly Field[];
  readonly requirements: readonly string[];
  readonly successCriteria: readonly string[];
}

export const DEPENDENCY_LABELS = [
  'depends on',
  'dependencies',
  'dependency',
  'prerequisites',
  'prerequisite',
];

const BLOCK_EDGE = /^\s*<\/?details\b/i;

export function findPhaseSections(document: Markdown): PhaseSection[] {
  const titled = document.sections
    .map((section) => ({ section, phase: parseHeadingTitle(section.title) }))
    .filter((found): found is { section: Section; phase: PhaseTitle } => found.phase !== undefined);
  const hasBlocks = /<\/?details/i.test(document.source);
  return titled.map(({ section: { level, title, titleSpan, heading, from, to: end }, phase }, index) => {
    const to = Math.min(end, titled[index + 1]?.section.heading.index ?? end);
    return {
      level,
      title,
      titleSpan,
      heading,
      from,
      to: hasBlocks ? endOfBlock(document, { from, to }) : to,
      phase,
    };
  });
}

/** A collapsed block that opens inside the section belongs to it only if it also closes there. */
function endOfBlock({ lines, kinds }: Markdown, { from, to }: LineRange): number {
  const opened: number[] = [];
  for (let index = from; index < to; index++) {
    const text = kinds[index] === 'prose' ? (lines[index]?.text ?? '') : '';
    if (!BLOCK_EDGE.test(text)) continue;
    if (parseSummaryLabel(text) ?? parseSummaryLabel(lines[index + 1]?.text ?? '')) return index;
    if (!text.includes('</details')) opened.push(index);
    else if (!/<details/i.test(text) && opened.pop() === undefined) return index;
  }
  return opened[0] ?? to;
}

const RULE = /^ {0,3}(?:-{3,}|\*{3,}|_{3,})\s*$/;
const FOOTNOTE = /^(?:[*_][^*_\s]|\**(?:last updated|created)\b)/i;

export interface SectionBody extends LineRange {
  /** The rule that sets the section off from the next one. */
  readonly closingRule: Line | undefined;
}

/** A section without what only follows it: a closing rule, or the document's own footer. */
export function sectionBody({ lines, kinds }: Markdown, { from, to }: LineRange): SectionBody {
  let isFooter = false;
  for (let index = to - 1; index >= from; index--) {
    const line = lines[index];
    if (!line || kinds[index] === 'blank') continue;
    if (kinds[index] !== 'prose') break;
    if (RULE.test(line.text)) return { from, to: index, closingRule: isFooter ? undefined : line };
    if (!FOOTNOTE.test(line.text)) break;
    isFooter = true;
  }
  return { from, to, closingRule: undefined };
}

function outlineFrom(document: Markdown, section: LineRange, fields: readonly Field[]): PhaseOutline {
  const goal = findField(fields, 'goal', 'objective');
  const dependsOnField = findField(fields, ...DEPENDENCY_LABELS);
  return {
    goal: (goal && wholeValue(document, goal, section)) || undefined,
    dependsOnField,
    dependsOn: dependsOnField ? parseDependencies(wholeValue(document, dependsOnField, section)) : [],
  };
}

const NO_DEPENDENCY =
  /^[\W_]{0,5}(?:nothing|none|no\b|n\/?a\b|nada|nenhum|keine|nichts|aucun|rien|yok|无|無|없음)/i;
/** These may go on to name phases, as in "Independent of phase 2, but needs phase 1". */
const STANDS_ALONE = /^[\s*_(`]*(?:independent|[-–—]|$)/i;

/** Whether it names the phases that it needs, or says that there are none. Any other follows the one before it. */
export function statesItsNeeds({ dependsOn, dependsOnField }: PhaseOutline): boolean {
  if (dependsOn.length > 0) return true;
  const written = dependsOnField?.value;
  return written !== undefined && (NO_DEPENDENCY.test(written) || STANDS_ALONE.test(written));
}

/** The part of the details that a listing of every phase needs. It reads no further than it must. */
export function readPhaseOutline(document: Markdown, section: LineRange): PhaseOutline {
  const opening = fieldsIn(document, { from: section.from, to: Math.min(section.from + 2, section.to) });
  const isUsual = opening[0]?.label === 'goal' && opening[1]?.label === 'depends on';
  return outlineFrom(document, section, isUsual ? opening : fieldsIn(document, section));
}

export function readPhaseDetails(document: Markdown, section: LineRange): PhaseDetails {
  const fields = fieldsIn(document, section);
  const { goal, dependsOnField, dependsOn } = outlineFrom(document, section, fields);
  const requirements = findField(fields, 'requirements', 'requirement');
  const criteria = fields.find(({ label }) => label.startsWith('success criteria'));
  const listed = criteria
    ? itemsUnder(document, criteria, section).map((item) => wholeItemText(document, item))
    : [];
  return {
    fields,
    goal,
    dependsOnField,
    dependsOn,
    requirements: requirements ? parseRequirementIds(wholeValue(document, requirements, section)) : [],
    successCriteria: listed.length === 0 && criteria?.value ? [criteria.value] : listed,
  };
}

/** Where a field's wrapped lines end. */
function endOfWrapping(document: Markdown, field: Field, range: LineRange): number {
  let index = field.line.index + 1;
  for (; index < range.to && document.kinds[index] === 'prose'; index++) {
    const line = document.lines[index];
    if (!line || /^\s*(?:[#|<>]|\*\S|---)/.test(line.text) || parseField(line) || parseListItem(line)) break;
  }
  return index;
}

/** Where the list that follows a field ends: at the next line that is not part of it. */
function endOfList(document: Markdown, field: Field, range: LineRange): number {
  const owner = parseListItem(field.line);
  let to = field.line.index + 1;
  for (let line = document.lines[to]; line && to < range.to; line = document.lines[++to]) {
    if (document.kinds[to] !== 'prose') continue;
    const item = parseListItem(line);
    if (item ? owner && item.indent <= owner.indent : !/^\s/.test(line.text)) break;
  }
  return to;
}

/** A field's line with its wrapped lines or, if it has no value, with the list under it. */
export function fieldRange(document: Markdown, field: Field, range: LineRange): LineRange {
  const [from, to] = [field.line.index, endOfWrapping(document, field, range)];
  return { from, to: field.value || to > from + 1 ? to : endOfList(document, field, range) };
}

function wholeValue(document: Markdown, field: Field, range: LineRange): string {
  const from = field.line.index + 1;
  const to = endOfWrapping(document, field, range);
  if (from === to && field.value) return field.value;
  const wrapped = document.lines.slice(from, to);
  return (
    [field.value, ...wrapped.map(({ text }) => text.trim())].join(' ').trim() ||
    itemsUnder(document, field, range)
      .map(({ text }) => text)
      .join('; ')
  );
}

export function itemsUnder(document: Markdown, field: Field, range: LineRange): ListItem[] {
  return outerItems(
    listItems(document, { from: field.line.index + 1, to: endOfList(document, field, range) }),
  );
}

function parseDependencies(value: string): PhaseId[] {
  return NO_DEPENDENCY.test(value) ? [] : phasesNamedIn(value);
}
