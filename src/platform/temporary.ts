import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { operatingSystem } from './environment';
import { removeRecursively, tolerating } from './files';

/** A new folder that only this user can read. The caller removes it. */
export function makeTemporaryFolder(): string {
  return mkdtempSync(join(operatingSystem().tmpdir(), 'pan-'));
}

/** Gives `use` such a folder, and removes it as soon as `use` returns. */
export function inTemporaryFolder<T>(use: (folder: string) => T): T {
  const folder = makeTemporaryFolder();
  try {
    return use(folder);
  } finally {
    discardFolder(folder);
  }
}

/** Removes a folder that programs have run in, unless something in it is still held or protected. */
export function discardFolder(folder: string): void {
  tolerating(['EBUSY', 'EPERM', 'EACCES', 'ENOTEMPTY'], () => removeRecursively(folder));
}
