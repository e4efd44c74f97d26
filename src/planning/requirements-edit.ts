import type { Edit } from '../text/edits';
import { appendBlock, findSection } from '../text/markdown';
import { appendRow, renderTable, setCell } from '../text/tables';
import { toPhaseId } from './phase-id';
import { findRequirement, type Requirements, TRACE_COLUMNS } from './requirements';

/** Makes the traceability table give each requirement to its phase, adding rows or the table as needed. */
export function traceEdits(
  requirements: Requirements,
  assignments: readonly { id: string; phase: string }[],
): Edit[] {
  const edits: Edit[] = [];
  const untraced: (readonly [string, string, string])[] = [];
  for (const { id, phase } of assignments) {
    const rows = findRequirement(requirements, id)?.rows ?? [];
    const own = rows.find(({ isOwn }) => isOwn)?.phaseCell;
    if (rows.some(({ phases }) => phases.includes(toPhaseId(phase)))) continue;
    if (own) edits.push(setCell(own, `Phase ${phase}`));
    else untraced.push([id, `Phase ${phase}`, 'Pending']);
  }
  const table = requirements.traceTables.at(-1);
  if (table) {
    const titles = Object.values(TRACE_COLUMNS);
    const cellsOf = (row: readonly string[]): string[] =>
      table.columns.map((column) => row[titles.findIndex((title) => title.test(column))] ?? '-');
    return [...edits, ...untraced.map((row) => appendRow(requirements, table, cellsOf(row)))];
  }
  if (untraced.length === 0) return edits;
  const section = findSection(requirements, 'Traceability');
  const rendered = renderTable(['Requirement', 'Phase', 'Status'], untraced);
  return [
    appendBlock(requirements, section ?? requirements, section ? rendered : `## Traceability\n\n${rendered}`),
  ];
}
