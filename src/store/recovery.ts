import { join } from 'node:path';
import { removeFile } from '../platform/files';
import { assertInsideProject, discardStaged, isStillStaged, publish, stage } from './apply';
import { ABSENT, bytesOf, type Change, imageAt, reversed, sameImage } from './image';
import { finishEntry, type JournalEntry, readEntry } from './journal';
import { journalNames, journalPath, UNFINISHED } from './journal-index';
import type { Store } from './store';

/** Settles a transaction that a crash interrupted. The caller holds the lock. */
export function recover(store: Store): void {
  const names = journalNames(store);
  const name = Object.values(UNFINISHED).find((candidate) => names.includes(candidate));
  if (!name) return;
  const entry = readEntry(store, name);
  assertInsideProject(store, entry.changes);
  const { outcome, edited } = settle(store, name, entry);
  const kept =
    edited.length > 0
      ? ` ${edited.join(', ')} changed after that and was left as it is; check it against the rest.`
      : '';
  store.notify(`"${entry.label}" was interrupted and has been ${outcome}.${kept}`);
}

/**
 * Rolls an unfinished transaction back, since nobody was told that it had worked. The exception is when
 * someone has since edited only files that it had already written: they built on it, so it is finished.
 */
export function settle(
  store: Store,
  name: string,
  entry: JournalEntry,
): { outcome: 'rolled back' | 'finished'; edited: string[] } {
  const states = entry.changes.map((change, index) => {
    const now = imageAt(join(store.projectDir, change.path));
    const edited = !sameImage(now, change.before) && !sameImage(now, change.after);
    const written =
      name === UNFINISHED.applying && Boolean(bytesOf(change.after)) && !isStillStaged(store, change, index);
    return { change, now, edited, written };
  });
  const edits = states.filter(({ edited }) => edited);
  // Deletions come before any file is written. If anything that was done is undone, the user did that.
  const wasReverted = states.some(
    ({ change, now, written }) =>
      (written || (change.after.kind === 'absent' && bytesOf(change.before))) &&
      sameImage(now, change.before),
  );
  const forward = edits.length > 0 && edits.every(({ written }) => written) && !wasReverted;
  // Each change keeps its index, so that its temporary file has one name however often this is interrupted.
  const remaining = (forward ? entry.changes : reversed(entry.changes)).map((change, index): Change => {
    const state = states[index];
    // While staging only folders were made, so a file that looks written is someone else's doing.
    const untouched = name === UNFINISHED.staging && change.before.kind !== 'folder';
    const settled = !state || untouched || state.edited || sameImage(state.now, change.after);
    return settled ? { path: change.path, before: ABSENT, after: ABSENT } : change;
  });
  discardStaged(store, entry.changes);
  stage(store, remaining);
  publish(store, remaining);
  if (forward) finishEntry(store, name, entry.undoes);
  else removeFile(journalPath(store, name));
  return { outcome: forward ? 'finished' : 'rolled back', edited: edits.map(({ change }) => change.path) };
}
