// The folders under quick/, and the numbers that they and state.md have used.
import { quickTaskNumbers } from './state/sections';
import { readState } from './state/state';
import type { Tree } from './tree';

/** GSD starts its names with a six-digit date, which is no count. */
export function countIn(name: string): number {
  return Number(/^\d{1,5}(?=-|$)/.exec(name)?.[0] ?? 0);
}

export function quickFolders(tree: Tree): string[] {
  return tree.files.list(tree.path('quick')).flatMap(({ name, kind }) => (kind === 'folder' ? name : []));
}

function recordedCounts(tree: Tree): number[] {
  const state = readState(tree);
  return state ? quickTaskNumbers(state).map(countIn) : [];
}

export function nextQuickNumber(tree: Tree): number {
  return (
    [...quickFolders(tree).map(countIn), ...recordedCounts(tree)].reduce((a, b) => Math.max(a, b), 0) + 1
  );
}

/** The latest folder's number if state.md has no row for it yet, and otherwise a new one. */
export function unrecordedQuickNumber(tree: Tree): number {
  const next = nextQuickNumber(tree);
  return next > 1 && !recordedCounts(tree).includes(next - 1) ? next - 1 : next;
}

export function quickFolder(tree: Tree, number: number): string | undefined {
  const name = quickFolders(tree).find((folder) => countIn(folder) === number);
  return name && `${tree.path('quick')}/${name}`;
}
