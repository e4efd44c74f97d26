// The files of the project that a tool call would change.
import { join, resolve } from 'node:path';
import type { ToolCall } from '../../hosts/hooks/event';
import { pathWithin, realPath } from '../../platform/files';
import type { ProjectCall } from '../hook';
import { shellWrites } from './shell-writes';

export interface Write {
  /** Absolute, with links resolved. */
  readonly file: string;
  /** From the project's root. */
  readonly path: string;
  /** From the planning tree, if it lies there. */
  readonly inTree: string | undefined;
  readonly added: string;
}

export function writesOf({ root, event }: ProjectCall, { writes, command, dir = '.' }: ToolCall): Write[] {
  const all = writes.length > 0 ? writes : shellWrites(command ?? '');
  if (all.length === 0) return [];
  const [project, tree] = [realPath(root.projectDir), realPath(join(root.projectDir, root.treeDir))];
  return all.flatMap(({ path: written, added }) => {
    const file = realPath(resolve(event.dir, dir, written));
    const inTree = pathWithin(tree, file);
    const path = inTree === undefined ? pathWithin(project, file) : `${root.treeDir}/${inTree}`;
    return path ? { file, path, inTree, added } : [];
  });
}
