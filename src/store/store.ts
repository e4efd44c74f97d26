import { join } from 'node:path';
import { fileFacts, makeFolder, writeFile } from '../platform/files';

/** Where one planning tree's transactions happen. */
export interface Store {
  readonly projectDir: string;
  /** The planning tree, relative to the project. */
  readonly treeDir: string;
  /** Tells the user something that is no part of the verb's answer. */
  readonly notify: (message: string) => void;
}

export const PRIVATE_FOLDER = '.pan';

/** A path among the lock, the journal and the caches. */
export function privatePath(store: Pick<Store, 'projectDir' | 'treeDir'>, ...parts: string[]): string {
  return join(store.projectDir, store.treeDir, PRIVATE_FOLDER, ...parts);
}

/** Makes the private folder, which keeps itself out of git. */
export function preparePrivateFolder(store: Pick<Store, 'projectDir' | 'treeDir'>): void {
  const ignoreFile = privatePath(store, '.gitignore');
  if (fileFacts(ignoreFile)?.size) return;
  makeFolder(privatePath(store));
  writeFile(ignoreFile, '*\n');
}
