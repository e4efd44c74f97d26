import { join } from 'node:path';
import type { Tree } from '../../planning/tree';
import { today } from '../../platform/clock';
import { fileFacts } from '../../platform/files';
import { PRIVATE_FOLDER } from '../../store/store';

/** Where a repair keeps the files that it replaced. */
export const BACKUP_FOLDER = 'backups';

const NOT_THE_PLAN = new Set([PRIVATE_FOLDER, BACKUP_FOLDER, 'tracks']);

/** Every file of this tree, and none of its tracks'. Linked folders are not entered, as they may lead anywhere. */
export function filesUnder(tree: Tree, folder = tree.root.treeDir): string[] {
  return tree.files.list(folder).flatMap(({ name, kind }) => {
    const path = `${folder}/${name}`;
    if (kind !== 'folder') return path;
    const isSkipped =
      name === '.git' ||
      (folder === tree.root.treeDir && NOT_THE_PLAN.has(name)) ||
      fileFacts(join(tree.root.projectDir, path), false)?.kind === 'link';
    return isSkipped ? [] : filesUnder(tree, path);
  });
}

/** A project-relative path as the tree sees it. Undefined if it lies outside. */
export function pathInTree({ root }: Tree, path: string): string | undefined {
  return path.startsWith(`${root.treeDir}/`) ? path.slice(root.treeDir.length + 1) : undefined;
}

/** A folder under `parent` that is not there yet, named after the day. */
export function freshFolder(tree: Tree, parent: string): string {
  const first = `${tree.path(parent)}/${today()}`;
  let folder = first;
  for (let count = 2; tree.files.kind(folder); count++) folder = `${first}-${count}`;
  return folder;
}
