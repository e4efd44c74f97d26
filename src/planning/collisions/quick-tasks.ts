// Settles quick tasks that two branches gave one number.
import { applyEdits, type Edit } from '../../text/edits';
import { type Row, setCell } from '../../text/tables';
import { compareTexts } from '../../text/three-way';
import { spelledLike } from '../phase-id';
import { countIn, nextQuickNumber } from '../quick-tasks';
import { markdownFiles } from '../renumber/apply';
import { readState } from '../state/state';
import type { EditableTree, Tree } from '../tree';
import type { Past } from './claims';
import { sortingEdits } from './order';
import { collidingQuickTasks, numberOf, quickRows, type QuickTask } from './quick-numbers';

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
