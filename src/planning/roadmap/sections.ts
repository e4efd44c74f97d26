// A phase's own section of the roadmap, and the fields in it.
import { type Field, fieldsIn, findField, parseField } from '../../text/fields';
import type { Line } from '../../text/lines';
import { type ListItem, listItems, outerItems, parseListItem, wholeItemText } from '../../text/list-items';
import type { LineRange, Markdown, Section } from '../../text/markdown';
import { expandPhaseRange, PHASE_NUMBER, type PhaseId, toPhaseId } from '../phase-id';
import { parseRequirementIds } from '../requirement-ids';
import { PHASE_WORD, parseHeadingTitle, type PhaseTitle } from './phase-title';

/** Its range is what lies under the heading, up to the next phase or the edge of a collapsed block. */
export interface PhaseSection extends Section {
  readonly phase: PhaseTitle;
}

export interface PhaseDetails {
  readonly fields: readonly Field[];
  readonly goal: string | undefined;
  readonly dependsOnField: Field | undefined;
  readonly dependsOn: readonly PhaseId[];
  readonly requirements: readonly string[];
  readonly successCriteria: readonly string[];
}

const BLOCK_EDGE = /^\s*<\/?details\b/i;

export function findPhaseSections(document: Markdown): PhaseSection[] {
  const found = document.sections.flatMap((section) => {
    const phase = parseHeadingTitle(section.title);
    return phase ? { ...section, phase } : [];
  });
  return found.map((section, index) => {
    const to = Math.min(section.to, found[index + 1]?.heading.index ?? Infinity);
    return { ...section, to: endOfBlock(document, { from: section.from, to }) };
  });
}

/** A collapsed block that opens inside the section belongs to it only if it also closes there. */
function endOfBlock({ lines, kinds }: Markdown, { from, to }: LineRange): number {
  const opened: number[] = [];
  for (let index = from; index < to; index++) {
    const text = kinds[index] === 'prose' ? (lines[index]?.text ?? '') : '';
    if (!BLOCK_EDGE.test(text)) continue;
    const isMilestone = /<summary>.{0,20}\bv\d/i.test(text + (lines[index + 1]?.text ?? ''));
    if (isMilestone) return index;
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

export function readPhaseDetails(document: Markdown, section: LineRange): PhaseDetails {
  const fields = fieldsIn(document, section);
  const whole = (field: Field | undefined): string | undefined =>
    field && wholeValue(document, field, section);
  const dependsOnField = findField(
    fields,
    'depends on',
    'dependencies',
    'dependency',
    'prerequisites',
    'prerequisite',
  );
  const criteria = fields.find(({ label }) => label.startsWith('success criteria'));
  const listed = criteria
    ? itemsUnder(document, criteria, section).map((item) => wholeItemText(document, item))
    : [];
  return {
    fields,
    goal: whole(findField(fields, 'goal', 'objective')) || undefined,
    dependsOnField,
    dependsOn: parseDependencies(whole(dependsOnField) ?? ''),
    requirements: parseRequirementIds(whole(findField(fields, 'requirements', 'requirement')) ?? ''),
    successCriteria: listed.length === 0 && criteria?.value ? [criteria.value] : listed,
  };
}

/** A field's value with its wrapped lines or, if it has none, with the list under it. */
function wholeValue(document: Markdown, field: Field, range: LineRange): string {
  const parts = [field.value];
  for (let index = field.line.index + 1; index < range.to && document.kinds[index] === 'prose'; index++) {
    const line = document.lines[index];
    if (!line || parseField(line) || parseListItem(line) || /^\s*(?:[#|<>]|\*\*|---)/.test(line.text)) break;
    parts.push(line.text.trim());
  }
  return (
    parts.join(' ').trim() ||
    itemsUnder(document, field, range)
      .map(({ text }) => text)
      .join('; ')
  );
}

/** The list that follows a field, up to the next line that is not part of it. */
export function itemsUnder(document: Markdown, field: Field, range: LineRange): ListItem[] {
  const owner = parseListItem(field.line);
  let to = field.line.index + 1;
  for (let line = document.lines[to]; line && to < range.to; line = document.lines[++to]) {
    const item = parseListItem(line);
    if (document.kinds[to] !== 'prose') continue;
    if (item ? owner && item.indent <= owner.indent : !/^\s/.test(line.text)) break;
  }
  return outerItems(listItems(document, { from: field.line.index + 1, to }));
}

const NO_DEPENDENCY =
  /^\W{0,5}(?:nothing|none|no\b|n\/a|nada|nenhum|keine|nichts|aucun|rien|yok|无|無|없음)/i;
const JOINT = String.raw`\s{0,3}(?:,\s?and|,|;|&|\+|/|and|[-–]|through|to)\s{0,3}`;
const PHASE_LIST = new RegExp(
  String.raw`(?:^|${PHASE_WORD}\s{0,3})(${PHASE_NUMBER}(?:${JOINT}(?:${PHASE_WORD}\s)?${PHASE_NUMBER}){0,200})(?![\w%])`,
  'gi',
);
const LIST_MEMBER = new RegExp(
  String.raw`([-–]|\bthrough|\bto)?\s{0,3}(?:${PHASE_WORD}\s)?(?<![\w.])(${PHASE_NUMBER})`,
  'gi',
);

/** The phases that a text names: "Phase 1, Phase 2", "Phases 1–4" and "1, 2" are all read. */
export function phasesNamedIn(text: string): PhaseId[] {
  const ids: PhaseId[] = [];
  for (const [, list = ''] of text.matchAll(PHASE_LIST)) {
    for (const [, rangeMark, number = ''] of list.matchAll(LIST_MEMBER)) {
      const previous = ids.at(-1);
      ids.push(
        ...(rangeMark && previous ? expandPhaseRange(previous, toPhaseId(number)) : [toPhaseId(number)]),
      );
    }
  }
  return [...new Set(ids)];
}

/** A remark in parentheses may name a phase without depending on it. */
function parseDependencies(value: string): PhaseId[] {
  return NO_DEPENDENCY.test(value) ? [] : phasesNamedIn(value.replace(/\s?\([^()]*\)|\*/g, ''));
}
