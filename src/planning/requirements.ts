import type { Edit } from '../text/edits';
import { type ListItem, listItems, setBox, wholeItemText } from '../text/list-items';
import { type Cell, columnIndex, type Row, setCell, type Table, tablesIn } from '../text/tables';
import { missingDocument, type PlanningDocument, readDocument } from './document';
import type { PhaseId } from './phase-id';
import { phasesNamedIn } from './phase-lists';
import { parseRequirementIds, REQUIREMENT_ID, requirementKey } from './requirement-ids';
import { leadingMarker } from './roadmap/markers';
import type { Tree } from './tree';

export interface TraceRow extends Row {
  readonly phaseCell: Cell | undefined;
  readonly phases: readonly PhaseId[];
  readonly status: Cell | undefined;
  /** False if the row covers several requirements, so that its status is not this one's alone. */
  readonly isOwn: boolean;
}

export interface Requirement {
  readonly id: string;
  readonly text: string;
  /** Its line in the lists. One without a box is for a later version. */
  readonly item: ListItem | undefined;
  readonly rows: readonly TraceRow[];
  readonly complete: boolean;
  /** It has no box, or its row says that it was deferred or dropped. */
  readonly deferred: boolean;
}

export interface Requirements extends PlanningDocument {
  /** In document order, by `requirementKey`. */
  readonly byKey: ReadonlyMap<string, Requirement>;
  readonly traceTables: readonly Table[];
}

export const TRACE_COLUMNS = {
  id: /^(?:requirements?(?: id)?|req(?:[ -]?id)?|id)$/,
  phase: /^phases?\b/,
  status: /^status$/,
};

const DEFINITION = new RegExp(
  String.raw`^[*_~\x60[]{0,4}(${REQUIREMENT_ID})(?![\w-])(?:\s\([^()]{0,120}\))?[*_~\x60\]]{0,4}\s?(?:[:：—–-]{1,2}[*_]{0,2})?\s?`,
);

/** The id that opens a requirement's line, with its emphasis and its colon. */
export function definitionOpening(text: string): string {
  return DEFINITION.exec(text)?.[0] ?? '';
}

const loadRequirements = (tree: Tree): Requirements | undefined => {
  const document = readDocument(tree, tree.documentPath('requirements'));
  return document && parseRequirements(document);
};

/** Undefined between milestones, when there is no such file. */
export function readRequirements(tree: Tree): Requirements | undefined {
  return tree.cached(loadRequirements);
}

export function requireRequirements(tree: Tree): Requirements {
  const requirements = readRequirements(tree);
  if (requirements) return requirements;
  throw missingDocument(tree, 'requirements', 'Run /pan:new-project to write it.');
}

export function findRequirement(requirements: Requirements | undefined, id: string): Requirement | undefined {
  return requirements?.byKey.get(requirementKey(id));
}

interface Found {
  readonly id: string;
  readonly item: ListItem | undefined;
  readonly text: string;
  readonly rows: TraceRow[];
}

export function parseRequirements(document: PlanningDocument): Requirements {
  const found = readDefinitions(document);
  const traceTables = tablesIn(document).filter(
    (table) => columnIndex(table, TRACE_COLUMNS.id) >= 0 && columnIndex(table, TRACE_COLUMNS.phase) >= 0,
  );
  for (const table of traceTables) addTraceRows(found, table);
  const byKey = new Map<string, Requirement>();
  found.forEach((one, key) => byKey.set(key, withStanding(one)));
  return { ...document, byKey, traceTables };
}

function readDefinitions(document: PlanningDocument): Map<string, Found> {
  const found = new Map<string, Found>();
  for (const item of listItems(document)) {
    const { 0: opening, 1: id } = DEFINITION.exec(item.text) ?? [];
    if (!opening || !id) continue;
    const earlier = found.get(requirementKey(id));
    // A line with a box defines the requirement; one without may only be talking about it.
    if (earlier && (earlier.item?.box || !item.box)) continue;
    found.set(requirementKey(id), {
      id,
      item,
      text: wholeItemText(document, item).slice(opening.length).trim(),
      rows: [],
    });
  }
  return found;
}

function addTraceRows(found: Map<string, Found>, table: Table): void {
  const [idColumn = 0, phaseColumn = 0, statusColumn = 0] = Object.values(TRACE_COLUMNS).map((title) =>
    columnIndex(table, title),
  );
  for (const { line, cells } of table.rows) {
    const ids = parseRequirementIds(cells[idColumn]?.text ?? '');
    const phaseCell = cells[phaseColumn];
    const phases = phasesNamedIn(phaseCell?.text ?? '');
    const row = { line, cells, phaseCell, phases, status: cells[statusColumn], isOwn: ids.length === 1 };
    for (const id of ids) {
      const key = requirementKey(id);
      if (!found.get(key)?.rows.push(row)) found.set(key, { id, item: undefined, text: '', rows: [row] });
    }
  }
}

function withStanding({ id, item, text, rows }: Found): Requirement {
  const markers = rows.map(({ status }) => leadingMarker(status?.text ?? ''));
  const deferred =
    markers.includes('dropped') ||
    (item !== undefined && !item.box && rows.every(({ phases }) => phases.length === 0));
  return { id, text, item, rows, deferred, complete: item?.box ? item.box.ticked : markers.includes('done') };
}

/** Ticks a requirement's box and turns its rows to Complete. */
export function completionEdits({ item, rows }: Requirement): Edit[] {
  const cells = rows.flatMap(({ status, isOwn }) =>
    status && isOwn && leadingMarker(status.text) !== 'done' ? status : [],
  );
  return [...(item?.box ? setBox(item.box, true) : []), ...cells.map((cell) => setCell(cell, 'Complete'))];
}

/** Takes back what `completionEdits` did. */
export function reopeningEdits({ item, rows }: Requirement): Edit[] {
  const cells = rows.flatMap(({ status, isOwn }) =>
    status && isOwn && leadingMarker(status.text) === 'done' ? status : [],
  );
  return [...(item?.box ? setBox(item.box, false) : []), ...cells.map((cell) => setCell(cell, 'Pending'))];
}
