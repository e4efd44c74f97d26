// Takes phases out of the documents that list them. Their numbers are dealt with afterwards, by renumbering.
import { asTexts } from '../../text/data';
import { type Edit, remove, type Span } from '../../text/edits';
import { readFrontmatter } from '../../text/frontmatter';
import { setFrontmatter } from '../../text/frontmatter-edit';
import { itemRange } from '../../text/list-items';
import { lastFilledLine, type LineRange, type Markdown, spanOf } from '../../text/markdown';
import { leadingPhaseId, type PhaseId } from '../phase-id';
import { listedIn, single } from '../phase-lists';
import type { Requirements } from '../requirements';
import { readProgressRows } from '../roadmap/progress-table';
import { ownBody } from '../roadmap/own-body';
import type { Roadmap, RoadmapPhase } from '../roadmap/roadmap';
import { fieldRange, type PhaseSection, readPhaseDetails, sectionBody } from '../roadmap/sections';
import { dropMembers, type Replacement } from './drop';
import { ordersOfExecution } from './mentions';
import { chainIn } from './references';

/** From the end of the line before `range`, so that the blank lines above go with it and those below stay. */
function removeBlock(document: Markdown, range: LineRange): Edit {
  const before = lastFilledLine(document, { from: 0, to: range.from });
  const last = lastFilledLine(document, range);
  return remove({ start: before?.end ?? spanOf(document, range).start, end: last?.end ?? 0 });
}

export function removeSection(
  document: Markdown,
  section: PhaseSection,
  body = sectionBody(document, section),
): Edit {
  const { to: bodyEnd, closingRule } = body;
  const from = section.heading.index;
  // Of the rules before and after the section, one is enough.
  const isRuled = closingRule && lastFilledLine(document, { from: 0, to: from })?.text === closingRule.text;
  return removeBlock(document, { from, to: isRuled ? closingRule.index + 1 : bodyEnd });
}

/** A phase's section, and each checklist line and table row that has its number and is not history. */
export function removePhaseLines(
  roadmap: Roadmap,
  phase: RoadmapPhase,
  history: ReadonlySet<number>,
): Edit[] {
  const items = roadmap.checklist
    .filter((item) => item.phase.id === phase.id)
    .map((item) => itemRange(roadmap, item));
  const rows = roadmap.progressTables
    .flatMap(readProgressRows)
    .flatMap(({ phase: { id }, line }) => (id === phase.id ? { from: line.index, to: line.index + 1 } : []));
  const section = phase.section && removeSection(roadmap, phase.section, ownBody(roadmap, phase.section));
  const lines = [...items, ...rows]
    .filter(({ from }) => !history.has(from))
    .map(({ from, to }) =>
      remove({ start: roadmap.lines[from - 1]?.end ?? 0, end: roadmap.lines[to - 1]?.end ?? 0 }),
    )
    .filter(({ start, end }) => !section || end <= section.start || start >= section.end);
  return section ? [section, ...lines] : lines;
}

function dropFromSpan(
  source: string,
  { start, end }: Span,
  gone: ReadonlySet<PhaseId>,
  replacement: Replacement,
): Edit[] {
  const text = source.slice(start, end);
  return dropMembers({ text, offset: start }, listedIn(text), gone, replacement);
}

/** Makes a section depend on `heirs` in place of the phases that go. */
export function replaceDependencies(
  document: Markdown,
  section: PhaseSection,
  gone: ReadonlySet<PhaseId>,
  heirs: readonly string[],
): Edit[] {
  const field = readPhaseDetails(document, section).dependsOnField;
  if (!field) return [];
  const end = lastFilledLine(document, fieldRange(document, field, section))?.end ?? field.line.end;
  return dropFromSpan(document.source, { start: field.valueSpan.start, end }, gone, {
    heirs,
    empty: 'Nothing',
  });
}

export function dropFromOrderOfExecution(
  roadmap: Roadmap,
  gone: ReadonlySet<PhaseId>,
  history: ReadonlySet<number>,
): Edit[] {
  return ordersOfExecution(roadmap)
    .filter((line) => !history.has(line.index))
    .flatMap(({ text, start }) => {
      const chain = chainIn(text).map((number) => single(number));
      const edits = dropMembers({ text, offset: start }, chain, gone, { empty: 'None' });
      // Taking out one side of a pair of emphasis marks would spoil the line; such a mention is marked instead.
      return edits.some((edit) => roadmap.source.slice(edit.start, edit.end).includes('*')) ? [] : edits;
    });
}

/** Leaves the requirements of the phases that go without a phase. */
export function unassignRequirements({ source, byKey }: Requirements, gone: ReadonlySet<PhaseId>): Edit[] {
  const rows = [...byKey.values()].flatMap((requirement) => requirement.rows);
  const cells = new Set(rows.flatMap(({ phaseCell }) => phaseCell ?? []));
  return [...cells].flatMap((cell) => dropFromSpan(source, cell, gone, { empty: 'Unassigned' }));
}

/** A plan's text, without its dependencies on plans of the phases that go. */
export function withoutPlanDependencies(source: string, gone: ReadonlySet<PhaseId | undefined>): string {
  const dependsOn = asTexts(readFrontmatter(source).data.depends_on);
  const kept = dependsOn.filter((plan) => !(/\d-\d/.test(plan) && gone.has(leadingPhaseId(plan))));
  return kept.length === dependsOn.length ? source : setFrontmatter(source, ['depends_on'], kept);
}
