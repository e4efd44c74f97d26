import { DEFAULT_TREE } from '../../planning/root';
import { everyTree } from '../../planning/tracks';
import { Tree } from '../../planning/tree';
import { DiskView } from '../../store/view';

export function rootTree(projectDir: string): Tree {
  const root = { projectDir, treeDir: DEFAULT_TREE, track: undefined, source: 'default' } as const;
  return new Tree(root, new DiskView(projectDir));
}

/** A project's planning tree and its tracks. */
export function treesOf(projectDir: string): Tree[] {
  const tree = rootTree(projectDir);
  return tree.exists ? everyTree(tree) : [];
}
