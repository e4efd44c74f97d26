import { PanError } from '../error';
import { timestamp } from '../platform/clock';
import { rename } from '../platform/files';
import { assertInsideProject, publish, stage } from './apply';
import { Draft } from './draft';
import type { Change } from './image';
import { finishEntry, type JournalEntry, writeEntry } from './journal';
import { journalPath, UNFINISHED } from './journal-index';
import { type HeldLock, withLock } from './lock';
import { recover, settle } from './recovery';
import { preparePrivateFolder, privatePath, type Store } from './store';

export interface Transacted<T> {
  readonly result: T;
  readonly changes: readonly Change[];
  /** The transaction's id in the journal. Undefined if it changed nothing. */
  readonly id: number | undefined;
}

const MAX_ATTEMPTS = 5;

/** Runs `work` under the tree's lock, once any interrupted transaction is settled. */
export function withSettledTree<T>(store: Store, work: (lock: HeldLock) => T): T {
  preparePrivateFolder(store);
  return withLock(privatePath(store, 'lock'), (lock) => {
    recover(store);
    return work(lock);
  });
}

/** Applies all that `change` does to its draft, or none of it. `change` may run more than once. */
export function transact<T>(store: Store, label: string, change: (draft: Draft) => T): Transacted<T> {
  return withSettledTree(store, (lock) => {
    for (let attempt = 0; attempt < MAX_ATTEMPTS && lock.isStillHeld(); attempt++) {
      const draft = new Draft(store.projectDir);
      const result = change(draft);
      const changes = draft.changes();
      if (changes.length === 0) return { result, changes, id: undefined };
      const id = commit(
        store,
        { label, at: timestamp(), changes },
        () => lock.isStillHeld() && !draft.isOutdated(),
      );
      if (id !== undefined) return { result, changes, id };
    }
    throw new PanError(
      'tree_busy',
      'Something else keeps changing the planning files, so nothing was written.',
      {
        remedy: 'Wait until the other editor or agent has finished, and run this again.',
      },
    );
  });
}

/**
 * Journals and applies an entry, and returns its id. `stillApplies` is asked at the last moment, after the
 * slow writing is done; if it says no, nothing is changed. The caller holds the lock.
 */
export function commit(store: Store, entry: JournalEntry, stillApplies: () => boolean): number | undefined {
  assertInsideProject(store, entry.changes);
  writeEntry(store, UNFINISHED.staging, entry);
  let unfinished: string | undefined = UNFINISHED.staging;
  try {
    stage(store, entry.changes);
    if (!stillApplies()) return undefined;
    rename(journalPath(store, UNFINISHED.staging), journalPath(store, UNFINISHED.applying));
    unfinished = UNFINISHED.applying;
    publish(store, entry.changes);
    const id = finishEntry(store, UNFINISHED.applying, entry.undoes);
    unfinished = undefined;
    return id;
  } finally {
    if (unfinished) settle(store, unfinished, entry);
  }
}
