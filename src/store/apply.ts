// Puts changes on the disk in two steps. Staging needs space and may fail, but changes no file.
// Publishing only renames and deletes.
import { dirname, join } from 'node:path';
import { PanError } from '../error';
import {
  exists,
  fileFacts,
  makeFolder,
  makeLink,
  pathWithin,
  realPath,
  removeFile,
  removeFolderIfEmpty,
  rename,
  writeFile,
} from '../platform/files';
import { bytesOf, type Change } from './image';
import type { Store } from './store';

const IN_GIT = /(^|\/)\.git(\/|$)/i;

const fullPath = (store: Store, { path }: Change): string => join(store.projectDir, path);

/** Each track has its own lock, and two may write into one folder, so the name says whose it is. */
function stagedPath(store: Store, change: Change, index: number): string {
  return join(dirname(fullPath(store, change)), `.pan-${tagOf(store.treeDir)}-${index}.tmp`);
}

export function isStagedFile(path: string): boolean {
  return /(?:^|\/)\.pan-[\da-f]{8}-\d+\.tmp$/.test(path);
}

/** Journals are checked too, since a cloned repository can bring one with it. */
export function assertInsideProject(store: Store, changes: readonly Change[]): void {
  const allowed = [store.projectDir, join(store.projectDir, store.treeDir)].map(realPath);
  const isOwn = (folder: string): boolean => {
    const real = realPath(folder);
    const inside = allowed.flatMap((root) => pathWithin(root, real) ?? []);
    return inside.length > 0 && !inside.some((path) => IN_GIT.test(path));
  };
  const checked = new Set<string>();
  for (const change of changes) {
    const folder = dirname(fullPath(store, change));
    const isAllowed = !IN_GIT.test(change.path) && (checked.has(folder) || isOwn(folder));
    checked.add(folder);
    if (isAllowed) continue;
    throw new PanError('outside_project', `${change.path} is not one of the project's own files.`, {
      remedy:
        'PAN writes only inside the project and never into .git. Check for a link that leads elsewhere.',
    });
  }
}

export function stage(store: Store, changes: readonly Change[]): void {
  // What replaces a file, or may be the only copy once another is deleted, has to survive a power cut.
  const deletes = changes.some(({ before, after }) => before.kind === 'file' && after.kind === 'absent');
  changes.forEach((change, index) => {
    const { before, after, isExpendable } = change;
    if (after.kind === 'folder') makeFolder(fullPath(store, change));
    if (!('bytes' in after)) return;
    const staged = stagedPath(store, change, index);
    makeFolder(dirname(staged));
    // Looking first is far cheaper than the error of removing nothing.
    if (fileFacts(staged, false)) removeFile(staged);
    const flush = before.kind === 'file' || (deletes && !isExpendable);
    if (after.kind === 'link') makeLink(staged, after.bytes.toString());
    else writeFile(staged, after.bytes, { mode: after.mode, flush });
  });
}

export function publish(store: Store, changes: readonly Change[]): void {
  // Deletions come first, so that a rename which only changes letter case works on every disk.
  for (const change of changes) {
    if (change.after.kind === 'absent' && bytesOf(change.before)) removeFile(fullPath(store, change));
  }
  changes.forEach((change, index) => {
    if (bytesOf(change.after)) rename(stagedPath(store, change, index), fullPath(store, change));
  });
  const emptied = changes.filter(({ before, after }) => before.kind === 'folder' && after.kind === 'absent');
  for (const change of emptied.sort((a, b) => b.path.length - a.path.length))
    removeFolderIfEmpty(fullPath(store, change));
}

export function isStillStaged(store: Store, change: Change, index: number): boolean {
  return exists(stagedPath(store, change, index));
}

/** Removes the temporary files of `changes`, and those that an interrupted recovery may have left. */
export function discardStaged(store: Store, changes: readonly Change[]): void {
  changes.forEach((change, index) => removeFile(stagedPath(store, change, index)));
}

/** Only has to tell a project's few trees apart, which is not worth the 4 ms that `crypto` takes to load. */
function tagOf(treeDir: string): string {
  return Buffer.from(treeDir)
    .reduce((hash, byte) => (hash * 31 + byte) % 2 ** 32, 0)
    .toString(16)
    .padStart(8, '0');
}
