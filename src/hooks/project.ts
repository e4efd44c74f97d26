import { Tree } from '../planning/tree';
import { DiskView } from '../store/view';
import type { ProjectCall } from './hook';

/** The planning tree, read without the lock: a hook must never wait. */
export function treeOf({ root }: ProjectCall): Tree {
  return new Tree(root, new DiskView(root.projectDir));
}
