import type { Markdown } from '../../text/markdown';
import { type Cell, type Row, type Table, tablesIn } from '../../text/tables';
import { PHASE_WORD } from '../phase-lists';
import { parseCellTitle, type PhaseTitle } from './phase-title';

/** A phase's row. A cell is undefined where the table has no such column. */
export interface ProgressRow extends Row {
  readonly phase: PhaseTitle;
  readonly table: Table;
  readonly phaseCell: Cell;
  readonly milestone: Cell | undefined;
  readonly plans: Cell | undefined;
  readonly status: Cell | undefined;
  readonly completed: Cell | undefined;
}

export const PROGRESS_COLUMNS = {
  phase: new RegExp(`^(?:${PHASE_WORD}|#)(?: #| name)?$`),
  name: /^(?:(?:phase )?name|title|phase)$/,
  milestone: /^milestone$/,
  plans: /^plans?\b/,
  status: /^status$/,
  completed: /^(?:completed(?: on)?|date|completion date)$/,
};

/** A table that starts with the phase and has a status. One of requirements or tasks does not. */
function isProgressTable(table: Table): boolean {
  const [first = '', second = ''] = table.columns;
  const title = first === '#' ? second : first;
  const namesPhases = title === 'phase' || (title !== '#' && PROGRESS_COLUMNS.phase.test(title));
  return namesPhases && table.columns.includes('status');
}

export function findProgressTables(document: Markdown): Table[] {
  return tablesIn(document).filter(isProgressTable);
}

export function readProgressRows(table: Table): ProgressRow[] {
  const [name, milestone, plans, status, completed] = (
    ['name', 'milestone', 'plans', 'status', 'completed'] as const
  ).map((column) =>
    table.columns.findIndex((title, index) => index > 0 && PROGRESS_COLUMNS[column].test(title)),
  );
  const rows: ProgressRow[] = [];
  for (const { line, cells } of table.rows) {
    const phaseCell = cells[0];
    const title = phaseCell && parseCellTitle(phaseCell.text);
    if (!phaseCell || !title) continue;
    // Earlier tools wrote four-column values into five-column tables, over the milestone's cell.
    const shift = Number(milestone === 1 && /^\d+\/(?:\d+|TBD|\?)$/.test(cells[1]?.text ?? ''));
    const cell = (index = -1): Cell | undefined => (index < 0 ? undefined : cells[index - shift]);
    rows.push({
      line,
      cells,
      table,
      phaseCell,
      phase: title.name ? title : { ...title, name: cell(name)?.text ?? '' },
      milestone: shift ? undefined : cell(milestone),
      plans: cell(plans),
      status: cell(status),
      completed: cell(completed),
    });
  }
  return rows;
}
