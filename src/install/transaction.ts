// An install is one transaction of the store: all or nothing, and settled by the next run if it is killed.
import { dirname, join, relative } from 'node:path';
import { PanError } from '../error';
import type { Target } from '../hosts/host';
import { timestamp } from '../platform/clock';
import { exists, listFolder, removeFile, removeFolderIfEmpty, removeRecursively } from '../platform/files';
import { Draft } from '../store/draft';
import type { Change } from '../store/image';
import { hasUnfinished, journalNames, journalPath } from '../store/journal-index';
import { privatePath, type Store } from '../store/store';
import { commit, withSettledTree } from '../store/transaction';
import { PATCHES_FOLDER } from './patches';
import { boundsOf, type Site } from './site';

const WORK_FOLDER = '.pan-install';

export interface Applied<T> {
  readonly result: T;
  readonly changes: readonly { readonly path: string; readonly change: 'added' | 'changed' | 'removed' }[];
}

export interface Applying {
  readonly site: Site;
  readonly targets: readonly Target[];
  readonly dryRun: boolean;
  readonly notify: (message: string) => void;
}

export function wasInterrupted(site: Site, target: Target): boolean {
  return exists(join(boundsOf(site, [target]).base, WORK_FOLDER));
}

export function applyAtSite<T>(
  { site, targets, dryRun, notify }: Applying,
  change: (draft: Draft) => T,
): Applied<T> {
  const { root, base } = boundsOf(site, targets);
  const store: Store = { projectDir: root, treeDir: relative(root, join(base, WORK_FOLDER)), notify };
  const draft = new Draft(root);
  const plan = (): Applied<T> => ({
    result: change(draft),
    changes: draft.changes().flatMap(({ path, before, after }) => {
      if (before.kind === 'folder' || after.kind === 'folder') return [];
      const kind = before.kind === 'absent' ? 'added' : after.kind === 'absent' ? 'removed' : 'changed';
      return { path: site.scope === 'local' ? path : join(root, path), change: kind } as const;
    }),
  });
  if (dryRun) return plan();
  try {
    return withSettledTree(store, (lock) => {
      const applied = plan();
      const entry = { label: 'The last install', at: timestamp(), changes: draft.changes().map(asInstalled) };
      if (
        entry.changes.length > 0 &&
        commit(store, entry, () => lock.isStillHeld() && !draft.isOutdated()) === undefined
      ) {
        throw new PanError(
          'files_changed',
          "A host's files changed during the install, so nothing was written.",
          {
            remedy: 'Run this again.',
          },
        );
      }
      return applied;
    });
  } finally {
    clearAway(store);
  }
}

/** A file that starts with `#!` is a program. Of the new files, only a saved edit is the user's work. */
function asInstalled({ path, before, after }: Change): Change {
  const isProgram = after.kind === 'file' && after.bytes.toString('latin1', 0, 2) === '#!';
  const isExpendable = !path.includes(`/${PATCHES_FOLDER}/`);
  return { path, before, after: isProgram ? { ...after, mode: 0o755 } : after, isExpendable };
}

/** There is no undo of an install, so the journal goes, unless a rollback or another installer still needs it. */
function clearAway(store: Store): void {
  const inUse = listFolder(privatePath(store)).some(({ name }) => name.startsWith('lock'));
  if (inUse || hasUnfinished(journalNames(store))) return;
  removeRecursively(journalPath(store));
  removeFile(privatePath(store, '.gitignore'));
  for (const folder of [privatePath(store), dirname(privatePath(store))]) removeFolderIfEmpty(folder);
}
