// The figures in state.md that change when a phase comes or goes.
import { measureProgress } from '../progress';
import type { EditableTree, Tree } from '../tree';
import { editState, withField, withProgress } from './edit';
import { COUNT_AND_NAME, readState } from './state';

/** Some tools keep JSON under that name, which is theirs to change. */
export function hasMarkdownState(tree: Tree): boolean {
  const state = readState(tree);
  return state !== undefined && !/^\s*\{\s*"/.test(state.source);
}

/** Returns whether the file changed. The position stays where it is. */
export function refreshTotals(tree: EditableTree): boolean {
  const before = readState(tree)?.source;
  if (!hasMarkdownState(tree)) return false;
  const { phases, percent } = measureProgress(tree);
  const withTotal = (old: string): string => {
    const [, number = '', of = '', total] = COUNT_AND_NAME.exec(old) ?? [];
    return total ? `${number}${of}${phases.length}${old.slice((number + of + total).length)}` : old;
  };
  editState(
    tree,
    withField('current phase', withTotal),
    withField('total phases', (old) => old.replace(/^\d+/, String(phases.length))),
    withProgress(percent),
  );
  return readState(tree)?.source !== before;
}
