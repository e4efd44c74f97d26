// Adds, rewords and moves the lines that define requirements, in the style of the lines around them.
import { type Edit, insert, remove, replace } from '../text/edits';
import { type Line, oneLine, withLineEnding } from '../text/lines';
import { itemRange, type ListItem, listItems, outerItems, withWrappedLines } from '../text/list-items';
import { appendBlock, findSection, insertAfter, plainLabel, type Section, spanOf } from '../text/markdown';
import { setCell } from '../text/tables';
import type { PhaseId } from './phase-id';
import { parseRequirementIds, requirementKey } from './requirement-ids';
import { definitionOpening, type Requirement, type Requirements } from './requirements';

/** `now` is the list with boxes, which phases must deliver. `later` has none. */
export type Horizon = 'now' | 'later';

const LATER_TITLE = /^(?:v[2-9]\b|future|later|deferred|backlog)/;
const CLOSING_TITLES = ['Out of Scope', 'Traceability'];

export const prefixOf = (id: string): string => id.slice(0, id.lastIndexOf('-'));

function lastLineOf(document: Requirements, item: ListItem): Line {
  return document.lines[itemRange(document, item).to - 1] ?? item.line;
}

function itemsBelow(document: Requirements, item: ListItem): ListItem[] {
  return outerItems(listItems(document, itemRange(document, item)).slice(1));
}

/** A requirement's own sentence, and the items below it. */
export function requirementParts(
  document: Requirements,
  { item, text }: Requirement,
): { statement: string; criteria: string[] } {
  if (!item) return { statement: text, criteria: [] };
  const starts = [item, ...itemsBelow(document, item)];
  const [first = '', ...criteria] = starts.map((start, index) => {
    const wrapped = document.lines.slice(
      start.line.index + 1,
      starts[index + 1]?.line.index ?? itemRange(document, item).to,
    );
    return withWrappedLines(start, wrapped);
  });
  return { statement: first.slice(definitionOpening(first).length).trim(), criteria };
}

const criterionLines = (indent: number, criteria: readonly string[]): string =>
  criteria.map((text) => `\n${' '.repeat(indent + 2)}- ${oneLine(text)}`).join('');

export function newRequirementEdit(
  document: Requirements,
  horizon: Horizon,
  id: string,
  text: string,
  criteria: readonly string[],
): Edit {
  const model = neighbour(document, horizon, id) ?? [...document.byKey.values()].find(({ item }) => item);
  const opening =
    model?.item &&
    definitionOpening(model.item.text)
      .replace(/\s\([^()]*\)/, '')
      .replace(model.id, id);
  return placeEdit(
    document,
    horizon,
    id,
    `${(opening ?? `**${id}**:`).trimEnd()} ${oneLine(text)}${criterionLines(0, criteria)}`,
  );
}

function neighbour(document: Requirements, horizon: Horizon, id: string): Requirement | undefined {
  const later = laterSection(document);
  const peers = [...document.byKey.values()].filter(({ item, deferred }) => {
    const isUnderLater = item && later && item.line.index >= later.from && item.line.index < later.to;
    return horizon === 'now' ? item?.box && !isUnderLater : isUnderLater && deferred;
  });
  return peers.findLast((peer) => prefixOf(peer.id) === prefixOf(id)) ?? peers.at(-1);
}

function laterSection(document: Requirements): Section | undefined {
  // Once a project has reached version 2, its list of that name has boxes.
  return document.sections.find(
    (section) =>
      section.level > 1 &&
      LATER_TITLE.test(plainLabel(section.title)) &&
      !listItems(document, section).some(({ box }) => box),
  );
}

/** `body` is what follows the bullet and the box, with any further lines indented from the margin. */
function placeEdit(document: Requirements, horizon: Horizon, id: string, body: string): Edit {
  const peer = neighbour(document, horizon, id)?.item;
  const line = `${peer?.bullet ?? '-'} ${horizon === 'now' ? '[ ] ' : ''}${body}`;
  if (peer)
    return insertAfter(
      document,
      lastLineOf(document, peer),
      line.replace(/^(?=.)/gm, ' '.repeat(peer.indent)),
    );
  const later = laterSection(document);
  const home =
    horizon === 'later'
      ? later
      : document.sections.find(
          (section) =>
            section !== later && section.level === 2 && /\brequirements\b/.test(plainLabel(section.title)),
        );
  if (home) return appendBlock(document, home, line);
  const block = `## ${horizon === 'later' ? 'Future Requirements' : 'Requirements'}\n\n${line}`;
  const closing = later ?? findSection(document, ...CLOSING_TITLES);
  return closing
    ? insert(closing.heading.start, withLineEnding(`${block}\n\n`, document.lineEnding))
    : appendBlock(document, document, block);
}

/** Takes a requirement's lines out, and gives the edit that puts them into the other list of what is left. */
export function moveRequirement(
  document: Requirements,
  { id, item }: Requirement,
  horizon: Horizon,
): { removal: Edit[]; placement: (rest: Requirements) => Edit[] } {
  if (!item) return { removal: [], placement: () => [] };
  const range = itemRange(document, item);
  const below = document.lines.slice(range.from + 1, range.to).map(({ text }) => text.slice(item.indent));
  const isAlone = document.kinds[range.from - 1] === 'blank' && document.kinds[range.to] === 'blank';
  return {
    removal: [remove(spanOf(document, { from: range.from, to: range.to + Number(isAlone) }))],
    placement: (rest) => [placeEdit(rest, horizon, id, [item.text, ...below].join('\n'))],
  };
}

/** Leaves the criteria and any further paragraph below it alone. */
export function statementEdit(document: Requirements, item: ListItem, text: string): Edit {
  const opening = definitionOpening(item.text).trimEnd();
  const [first] = itemsBelow(document, item);
  const own = document.lines.slice(item.line.index, first?.line.index ?? itemRange(document, item).to);
  const last = own.find((_, index) => !own[index + 1]?.text.trim()) ?? item.line;
  return replace({ start: item.textStart + opening.length, end: last.end }, ` ${oneLine(text)}`);
}

export function requirementCriteriaEdit(
  document: Requirements,
  item: ListItem,
  criteria: readonly string[],
  mode: 'replace' | 'append',
): Edit {
  const below = itemsBelow(document, item);
  const [first] = below;
  const { end } = lastLineOf(document, below.at(-1) ?? item);
  const start = (mode === 'replace' && first ? document.lines[first.line.index - 1]?.end : undefined) ?? end;
  const lines = criterionLines(first ? first.indent - 2 : item.indent, criteria);
  return replace({ start, end }, withLineEnding(lines, document.lineEnding));
}

/**
 * Takes the requirement from the phases that its rows give it, or only from `phase`. A row that it shares keeps the
 * others. Without `status`, its rows keep theirs.
 */
export function releaseRowEdits(
  { id, rows }: Requirement,
  status: string | undefined,
  phase?: PhaseId,
): Edit[] {
  return rows.flatMap((row) => {
    if (phase && !row.phases.includes(phase)) return [];
    const staying = row.phases.flatMap((other) => (phase && other !== phase ? `Phase ${other}` : []));
    if (row.isOwn)
      return [
        ...(row.phaseCell ? [setCell(row.phaseCell, staying.join(', ') || '-')] : []),
        ...(row.status && status && staying.length === 0 ? [setCell(row.status, status)] : []),
      ];
    return row.cells.flatMap((cell) => {
      const ids = parseRequirementIds(cell.text);
      const others = ids.filter((other) => requirementKey(other) !== requirementKey(id));
      return others.length > 0 && others.length < ids.length ? setCell(cell, others.join(', ')) : [];
    });
  });
}
