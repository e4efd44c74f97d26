import { join } from 'node:path';
import { PanError } from '../error';
import { timestamp } from '../platform/clock';
import { listFolder } from '../platform/files';
import { bytesOf, type Change, imageAt, reversed, sameImage } from './image';
import {
  changedFiles,
  type JournalEntry,
  outsideEffects,
  type PastTransaction,
  pastTransactions,
  readEntry,
} from './journal';
import type { Store } from './store';
import { commit, withSettledTree } from './transaction';

export interface Undoable extends JournalEntry {
  readonly id: number;
  /** Commits and tags that followed it. Undoing restores files only. */
  readonly leftInPlace: readonly string[];
}

/** Newest first. */
function standing(store: Store): PastTransaction[] {
  const past = pastTransactions(store);
  const undone = new Set(past.map(({ undoes }) => undoes));
  return past.filter(({ id, undoes }) => undoes === undefined && !undone.has(id)).reverse();
}

function load(store: Store, { id, name }: PastTransaction): Undoable {
  return { ...readEntry(store, name), id, leftInPlace: outsideEffects(store, id) };
}

/** What can be undone, newest first. */
export function undoableTransactions(store: Store): Undoable[] {
  return standing(store).map((transaction) => load(store, transaction));
}

/** The last transaction, if its files are still as it left them. */
export function lastUndoable(store: Store): Undoable {
  const [last] = standing(store);
  if (!last) {
    throw new PanError('nothing_to_undo', 'There is nothing to undo.', {
      remedy:
        'The journal keeps the last 50 changes that pan-tools made on this machine. For anything else, use git.',
    });
  }
  const undoable = load(store, last);
  const files = [
    ...changedFiles(changedSince(store, undoable.changes)),
    ...addedSince(store, undoable.changes),
  ];
  if (files.length > 0) {
    throw new PanError(
      'changed_since',
      `"${undoable.label}" cannot be undone: ${files.join(', ')} changed after it.`,
      {
        remedy: 'Revert those edits first, or make the change you want by hand.',
        data: { files },
      },
    );
  }
  return undoable;
}

export function undoLast(store: Store): Undoable {
  return withSettledTree(store, () => {
    for (;;) {
      const undoable = lastUndoable(store);
      const entry = {
        label: `undo ${undoable.label}`,
        at: timestamp(),
        undoes: undoable.id,
        changes: reversed(undoable.changes),
      };
      if (commit(store, entry, () => changedSince(store, undoable.changes).length === 0)) return undoable;
    }
  });
}

function changedSince(store: Store, changes: readonly Change[]): Change[] {
  const written = new Set(
    changes.filter(({ after }) => bytesOf(after)).map(({ path }) => path.toLowerCase()),
  );
  return changes.filter(({ path, before, after }) => {
    // On some disks a file renamed to another letter case still answers to its old name.
    const renamedInCase = after.kind === 'absent' && written.has(path.toLowerCase());
    return (
      (bytesOf(before) ?? bytesOf(after)) &&
      !renamedInCase &&
      !sameImage(after, imageAt(join(store.projectDir, path)))
    );
  });
}

/** What has been put into a folder that undoing would take away, and would be cut off from the rest. */
function addedSince(store: Store, changes: readonly Change[]): string[] {
  const known = new Set(changes.map(({ path }) => path));
  return changes
    .filter(({ before, after }) => before.kind === 'absent' && after.kind === 'folder')
    .flatMap(({ path }) => listFolder(join(store.projectDir, path)).map(({ name }) => `${path}/${name}`))
    .filter((path) => !known.has(path) && !/\/\.[^/]*$/.test(path));
}
