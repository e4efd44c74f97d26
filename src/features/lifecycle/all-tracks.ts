// What `--all-tracks` means, for every verb that takes it.
import { UsageError } from '../../error';
import { everyTree } from '../../planning/tracks';
import { Tree } from '../../planning/tree';
import { readSettled } from '../../store/snapshot';
import type { Store } from '../../store/store';
import { DiskView } from '../../store/view';
import type { ReadContext } from '../../verb/context';
import { toggle } from '../../verb/params';

export const allTracks = toggle('Answer for the root tree and for every track');

export interface Sweep<T> {
  readonly all_tracks: true;
  readonly track_count: number;
  readonly tracks: readonly T[];
}

/** One answer for each tree. A track chosen in the environment gives way to the flag. */
function sweepTracks<T>(tree: Tree, answer: (each: Tree) => T): Sweep<T> {
  const { source } = tree.root;
  if (source.startsWith('flag:')) {
    throw new UsageError(
      `--all-tracks and ${source.slice('flag:'.length)} cannot be used together.`,
      'Pass one of them.',
    );
  }
  const tracks = everyTree(tree).map(answer);
  return { all_tracks: true, track_count: tracks.length, tracks };
}

/** Each tree has a journal of its own, so a write that was interrupted in it is settled first. */
function readTree<T>(store: Store, { root }: Tree, read: (tree: Tree) => T): T {
  return readSettled({ ...store, treeDir: root.treeDir }, () =>
    read(new Tree(root, new DiskView(root.projectDir))),
  );
}

export function sweepSettled<T>({ tree, store }: ReadContext, answer: (each: Tree) => T): Sweep<T> {
  return sweepTracks(tree, (each) => readTree(store, each, answer));
}

/** Reads the tree that the call was aimed at, or every tree. */
export function readChosenTrees<T>(
  context: ReadContext,
  isSweep: boolean,
  read: (tree: Tree) => T,
): readonly T[] {
  return isSweep ? sweepSettled(context, read).tracks : [readTree(context.store, context.tree, read)];
}
