import { Tree } from '../../planning/tree';
import { readSettled } from '../../store/snapshot';
import { DiskView } from '../../store/view';
import type { ReadContext } from '../../verb/context';
import { sweepTracks } from '../lifecycle/all-tracks';

/** Reads the tree that the call was aimed at, or every tree, each with no transaction halfway through it. */
export function readChosenTrees<T>(
  { tree, store }: ReadContext,
  allTracks: boolean,
  read: (tree: Tree) => T,
): readonly T[] {
  const settled = ({ root }: Tree): T =>
    readSettled({ ...store, treeDir: root.treeDir }, () =>
      read(new Tree(root, new DiskView(root.projectDir))),
    );
  return allTracks ? sweepTracks(tree, settled).tracks : [settled(tree)];
}

export function rootKeys(tree: Tree): {
  planning_root: string;
  track: string | null;
  planning_root_source: string;
  planning_root_exists: boolean;
} {
  const { treeDir, track = null, source } = tree.root;
  return { planning_root: treeDir, track, planning_root_source: source, planning_root_exists: tree.exists };
}
