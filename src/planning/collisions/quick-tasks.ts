// Settles quick tasks that two branches gave one number.
import { applyEdits, type Edit } from '../../text/edits';
import { groupBy } from '../../text/groups';
import { keywords, likeness } from '../../text/likeness';
import { findSection } from '../../text/markdown';
import { columnIndex, type Row, setCell, tablesIn } from '../../text/tables';
import { compareTexts } from '../../text/three-way';
import { spelledLike } from '../phase-id';
import { countIn, nextQuickNumber, quickFolders } from '../quick-tasks';
import { markdownFiles } from '../renumber/apply';
import { readState, type State } from '../state/state';
import type { EditableTree, Tree } from '../tree';
import type { Past } from './claims';
import { sortingEdits } from './order';

/** A task has a row in the state, a folder, or both. */
export interface QuickTask {
  readonly number: number;
  readonly name: string;
  readonly row?: Row;
  readonly folder?: string;
}

function quickRows(state: State | undefined): Row[] {
  const section = state && findSection(state, 'Quick Tasks Completed', 'Quick Tasks');
  const tables = section ? tablesIn(state, section) : [];
  return tables.flatMap((table) =>
    columnIndex(table, /^(?:#|id|no\.?|num(?:ber)?)$/) === 0 ? table.rows : [],
  );
}

const numberOf = ({ cells }: Row): number => countIn(cells[0]?.text ?? '');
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

export interface QuickMove {
  readonly name: string;
  readonly from: number;
  readonly to: number;
}

type Moving = QuickTask & { readonly to: number };

/** It must look at the past before anything is written, so this gives the change, to be made later. */
export function planQuickMoves(tree: Tree, past: Past): (tree: EditableTree) => QuickMove[] {
  const path = tree.documentPath('state');
  const seniority = ({ row, name }: QuickTask): string => {
    const isPublished = row !== undefined && past.isPublishedLine(path, row.line.text);
    const time = row ? String(past.timeOf(path, row.line.index)).padStart(16, '0') : 'later';
    return `${Number(!isPublished)} ${time} ${name}`;
  };
  let next = nextQuickNumber(tree);
  const ranked = collidingQuickTasks(tree).map((tasks) =>
    tasks.sort((a, b) => compareTexts(seniority(a), seniority(b))),
  );
  const moves = ranked.flatMap((tasks) => tasks.slice(1)).map((task) => ({ ...task, to: next++ }));
  return (editable) => {
    for (const move of moves) renumberTask(editable, move);
    const state = moves.length > 0 ? readState(editable) : undefined;
    const rows = quickRows(state).flatMap((row) =>
      numberOf(row) ? { ...row.line, number: numberOf(row) } : [],
    );
    if (state)
      editable.edit(
        state,
        sortingEdits(state.source, rows, (a, b) => a.number - b.number),
      );
    return moves.map(({ name, number, to }) => ({ name, from: number, to }));
  };
}

function renumberTask(tree: EditableTree, { number, to, row, folder, name }: Moving): void {
  const renumbered = (text: string): string =>
    text.replace(/\d+/, (digits) => spelledLike(String(to), digits));
  const state = readState(tree);
  const place = row && quickRows(state).findLast((one) => numberOf(one) === number && isSameRow(one, row));
  const edits: Edit[] = place?.cells[0] ? [setCell(place.cells[0], renumbered(place.cells[0].text))] : [];
  const activity = `quick task ${number}: ${name}`;
  if (state)
    tree.files.write(
      state.path,
      applyEdits(state.source, edits).replaceAll(activity, () => renumbered(activity)),
    );
  if (!folder) return;

  const [old, target] = [tree.path('quick', folder), `${tree.path('quick')}/${renumbered(folder)}`];
  const ownFiles = tree.files
    .list(old)
    .flatMap((entry) => (countIn(entry.name) === number ? entry.name : []));
  const literal = (text: string): string => text.replaceAll(/[^\w-]/g, String.raw`\$&`);
  const files = ownFiles.map(literal).join('|') || '(?!)';
  const anywhere = String.raw`(?<![\w.-]|phases/)${literal(folder)}(?![\w-])|(?<=${literal(folder)}/)(?:${files})`;
  const inside = String.raw`(?<![\w/.-])(?:${files})|\bquick(?:[ _-]?task)?[ :#-]{1,3}0*${number}(?![\w.])`;
  for (const file of markdownFiles(tree, tree.root.treeDir)) {
    const text = tree.files.text(file) ?? '';
    const changed = text.replace(
      new RegExp(file.startsWith(`${old}/`) ? `${anywhere}|${inside}` : anywhere, 'gi'),
      renumbered,
    );
    if (changed !== text) tree.files.write(file, changed);
  }
  tree.files.move(old, target);
  for (const file of ownFiles) tree.files.move(`${target}/${file}`, `${target}/${renumbered(file)}`);
}

/** The numbers of phases in it may have changed since it was read. */
function isSameRow(a: Row, b: Row): boolean {
  const words = ({ line }: Row): string => line.text.replaceAll(/\d/g, '');
  return words(a) === words(b);
}
