// Gives a tree's files their lower-case names, and keeps what refers to them working.
import { posix } from 'node:path';
import { orDamage, PanError } from '../../../error';
import { lowerCaseName } from '../../../planning/file-names';
import type { EditableTree, Tree } from '../../../planning/tree';
import { filesUnder, pathInTree } from '../tree-files';
import { referenceEdits } from './references';

export interface Rename {
  readonly from: string;
  readonly to: string;
}

export interface Relinked {
  readonly updated: readonly { readonly file: string; readonly count: number }[];
  /** Why each of the other documents could not be read or written. */
  readonly untouched: readonly string[];
}

export function planRenames(tree: Tree): Rename[] {
  return filesUnder(tree).flatMap((from) => {
    const name = lowerCaseName(pathInTree(tree, from) ?? '');
    return name ? { from, to: `${posix.dirname(from)}/${name}` } : [];
  });
}

/** In the tree's documents, and in those at the project's root, where agents' instructions point to the plan. */
export function updateReferences(tree: EditableTree, renames: readonly Rename[]): Relinked {
  const renamed = new Set(renames.map(({ from }) => from));
  const atRoot = tree.files.list('.').flatMap(({ name, kind }) => (kind === 'file' ? name : []));
  const documents = renames.length > 0 ? [...filesUnder(tree), ...atRoot] : [];
  const updated: { file: string; count: number }[] = [];
  const untouched: string[] = [];
  for (const path of documents.filter((name) => /\.md$/i.test(name))) {
    const count = orDamage(() => {
      const source = tree.files.text(path) ?? '';
      const edits = referenceEdits(tree, path, source, renamed);
      tree.edit({ path, source }, edits);
      return edits.length;
    });
    if (count instanceof PanError) untouched.push(count.message);
    else if (count > 0) updated.push({ file: path, count });
  }
  return { updated, untouched };
}

export function applyRenames(tree: EditableTree, renames: readonly Rename[]): void {
  for (const { from, to } of renames) tree.files.move(from, to);
}
