// Finds quick tasks that two branches gave one number.
import { groupBy } from '../../text/groups';
import { keywords, likeness } from '../../text/likeness';
import { findSection } from '../../text/markdown';
import { columnIndex, type Row, tablesIn } from '../../text/tables';
import { countIn, quickFolders } from '../quick-tasks';
import { readState, type State } from '../state/state';
import type { Tree } from '../tree';

/** A task has a row in the state, a folder, or both. */
export interface QuickTask {
  readonly number: number;
  readonly name: string;
  readonly row?: Row;
  readonly folder?: string;
}

export function quickRows(state: State | undefined): Row[] {
  const section = state && findSection(state, 'Quick Tasks Completed', 'Quick Tasks');
  const tables = section ? tablesIn(state, section) : [];
  return tables.flatMap((table) =>
    columnIndex(table, /^(?:#|id|no\.?|num(?:ber)?)$/) === 0 ? table.rows : [],
  );
}

export const numberOf = ({ cells }: Row): number => countIn(cells[0]?.text ?? '');
const nameOf = ({ cells }: Row): string => cells[1]?.text ?? '';

/** The groups of tasks that share a number. */
export function collidingQuickTasks(tree: Tree): QuickTask[][] {
  const rows = groupBy(quickRows(readState(tree)), numberOf);
  const folders = groupBy(quickFolders(tree), countIn);
  const numbers = [...new Set([...rows.keys(), ...folders.keys()])].filter(Boolean).sort((a, b) => a - b);
  return numbers
    .map((number) => tasksOf(number, rows.get(number) ?? [], folders.get(number) ?? []))
    .filter((tasks) => tasks.length > 1);
}

/** A row goes with the folder that it names, and one that names none with the folder most like it. */
function tasksOf(number: number, rows: readonly Row[], folders: readonly string[]): QuickTask[] {
  const names = (row: Row, folder: string): boolean => row.line.text.split(/[\s/\\|()[\]`]/).includes(folder);
  const pairs = rows
    .flatMap((row) =>
      folders.map((folder) => ({
        row,
        folder,
        score: names(row, folder) ? 2 : likeness(keywords(nameOf(row)), keywords(folder)),
      })),
    )
    .filter(({ score }) => score > 0 || (rows.length === 1 && folders.length === 1))
    .sort((a, b) => b.score - a.score);
  const folderOf = new Map<Row, string>();
  const unpaired = new Set(folders);
  for (const { row, folder } of pairs)
    if (!folderOf.has(row) && unpaired.delete(folder)) folderOf.set(row, folder);
  return [
    ...rows.map((row) => ({ number, name: nameOf(row), row, folder: folderOf.get(row) })),
    ...[...unpaired].map((folder) => ({ number, name: folder, folder })),
  ];
}
