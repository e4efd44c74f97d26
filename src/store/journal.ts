// The journal's entries: the before and after images of each transaction.
import { PanError } from '../error';
import {
  fileFacts,
  ifTheDiskAllows,
  makeFolder,
  readBytes,
  removeFile,
  rename,
  textOfFile,
  writeFile,
} from '../platform/files';
import { bytesOf, type Change, type Image } from './image';
import { journalNames, journalPath } from './journal-index';
import type { Store } from './store';

export interface JournalEntry {
  /** The verb, as typed. */
  readonly label: string;
  readonly at: string;
  /** The id of the transaction that this one reverts. */
  readonly undoes?: number;
  readonly changes: readonly Change[];
}

export interface PastTransaction {
  readonly id: number;
  readonly name: string;
  readonly undoes: number | undefined;
}

interface StoredImage {
  readonly kind: Image['kind'];
  readonly blob?: number;
  readonly mode?: number;
}

interface StoredEntry extends Omit<JournalEntry, 'changes'> {
  readonly v: number;
  readonly changes: readonly { path: string; before: StoredImage; after: StoredImage }[];
  /** In base64. A file that is moved is kept once. */
  readonly blobs: readonly string[];
}

const FORMAT_VERSION = 1;
const MAX_ENTRIES = 50;
const MAX_BYTES = 64 * 1024 * 1024;
const PAST_NAME = /^(\d{8})(?:-undoes-(\d+))?\.json$/;

const padded = (id: number): string => String(id).padStart(8, '0');
const notePath = (store: Store, id: number): string => journalPath(store, `${padded(id)}.note`);

export function writeEntry(store: Store, name: string, entry: JournalEntry): void {
  const blobs = new Map<string, number>();
  const stored = (image: Image): StoredImage => {
    if (!('bytes' in image)) return image;
    const text = image.bytes.toString('base64');
    if (!blobs.has(text)) blobs.set(text, blobs.size);
    return { kind: image.kind, blob: blobs.get(text), mode: image.mode };
  };
  const changes = entry.changes.map(({ path, before, after }) => ({
    path,
    before: stored(before),
    after: stored(after),
  }));
  const content: StoredEntry = { v: FORMAT_VERSION, ...entry, changes, blobs: [...blobs.keys()] };
  const temporary = journalPath(store, 'entry.tmp');
  makeFolder(journalPath(store));
  try {
    writeFile(temporary, JSON.stringify(content), { flush: true });
    rename(temporary, journalPath(store, name));
  } finally {
    removeFile(temporary);
  }
}

export function readEntry(store: Store, name: string): JournalEntry {
  const path = journalPath(store, name);
  const text = textOfFile(path);
  try {
    const { v, blobs, changes, ...rest } = JSON.parse(text) as StoredEntry;
    if (v !== FORMAT_VERSION) throw new RangeError(`format ${v} is not known to this version of PAN`);
    const image = ({ kind, blob, mode }: StoredImage): Image =>
      kind === 'file' || kind === 'link'
        ? { kind, mode, bytes: Buffer.from(blobs[blob ?? -1] as string, 'base64') }
        : { kind };
    return {
      ...rest,
      changes: changes.map((change) => ({
        path: change.path,
        before: image(change.before),
        after: image(change.after),
      })),
    };
  } catch (error) {
    throw new PanError(
      'journal_unreadable',
      `The journal entry ${path} cannot be read: ${(error as Error).message}.`,
      {
        remedy:
          'Upgrade PAN if a newer version wrote it. Otherwise check the tree with "git status" and delete that file.',
      },
    );
  }
}

/** Oldest first. */
export function pastTransactions(store: Store): PastTransaction[] {
  return journalNames(store).flatMap((name) => {
    const [, id, undoes] = PAST_NAME.exec(name) ?? [];
    return id ? { id: Number(id), name, undoes: undoes ? Number(undoes) : undefined } : [];
  });
}

/** Makes the unfinished entry `name` the newest past one, and returns its id. The oldest ones make room. */
export function finishEntry(store: Store, name: string, undoes: number | undefined): number {
  const past = pastTransactions(store);
  let bytes = 0;
  past.toReversed().forEach((old, age) => {
    bytes += fileFacts(journalPath(store, old.name))?.size ?? 0;
    if (age === 0 || (age + 1 < MAX_ENTRIES && bytes <= MAX_BYTES)) return;
    removeFile(notePath(store, old.id));
    removeFile(journalPath(store, old.name));
  });
  // The rename is last, because it is what makes the transaction final.
  const id = (past.at(-1)?.id ?? 0) + 1;
  rename(
    journalPath(store, name),
    journalPath(store, `${padded(id)}${undoes ? `-undoes-${undoes}` : ''}.json`),
  );
  return id;
}

/** Records a commit or tag that followed a transaction, which undoing it will leave in place. */
export function noteOutsideEffect(store: Store, id: number, effect: string): void {
  ifTheDiskAllows(() => writeFile(notePath(store, id), [...outsideEffects(store, id), effect].join('\n')));
}

export function outsideEffects(store: Store, id: number): string[] {
  return readBytes(notePath(store, id))?.toString().split('\n').filter(Boolean) ?? [];
}

/** The files of a transaction, without the folders that came and went with them. */
export function changedFiles(changes: readonly Change[]): string[] {
  return changes.filter(({ before, after }) => bytesOf(before) ?? bytesOf(after)).map(({ path }) => path);
}
