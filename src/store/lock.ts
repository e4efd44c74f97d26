// A lock is a folder that holds one file, named after its holder. It is taken by renaming a prepared folder
// into place, which fails while the old one is not empty. A dead holder is removed by its own name, so two
// processes that take over at once cannot remove each other.
import { basename, dirname, join } from 'node:path';
import { PanError } from '../error';
import { nowMs, sleep } from '../platform/clock';
import {
  exists,
  ifTheDiskAllows,
  listFolder,
  makeFolder,
  removeFile,
  removeFolderIfEmpty,
  removeRecursively,
  rename,
  tolerating,
  writeFile,
} from '../platform/files';
import { isRunning, ownIdentity, type ProcessIdentity } from '../platform/processes/identity';

export interface HeldLock {
  /** False if a process that could not see ours took it for dead. */
  readonly isStillHeld: () => boolean;
}

interface Holder extends ProcessIdentity {
  readonly since: number;
}

const PATIENCE_MS = 30_000;
/** Shorter than the patience, so that one wait outlasts it. */
const UNSEEN_LIFE_MS = 24_000;
const TAKEN = ['ENOTEMPTY', 'EEXIST', 'EPERM', 'ENOENT'];

const nameOf = ({ pid, birth, realm, since }: Holder): string => [pid, birth, realm, since].join('-');

function holderOf(name: string): Holder | undefined {
  const [, pid, birth = '', realm = '', since] = /^(\d+)-(\d*)-(\w*)-(\d+)$/.exec(name) ?? [];
  return pid ? { pid: Number(pid), birth, realm, since: Number(since) } : undefined;
}

/** Runs `work` under the lock at `path`. `patienceMs` is how long any one holder is waited for. */
export function withLock<T>(path: string, work: (lock: HeldLock) => T, patienceMs = PATIENCE_MS): T {
  const mark = join(path, acquire(path, patienceMs));
  try {
    return work({ isStillHeld: () => exists(mark) });
  } finally {
    // If this fails, the next caller finds a dead holder and clears it.
    ifTheDiskAllows(() => {
      removeFile(mark);
      removeFolderIfEmpty(path);
    });
  }
}

function acquire(path: string, patienceMs: number): string {
  const self = ownIdentity();
  const isGone = (name: string): boolean => {
    const holder = holderOf(name);
    if (!holder) return true;
    // A process in another sandbox or on another machine cannot be asked, so only its age tells.
    return holder.realm === self.realm
      ? !isRunning(holder)
      : Math.abs(nowMs() - holder.since) > UNSEEN_LIFE_MS;
  };
  let waiting: { for?: string; since: number } = { since: nowMs() };
  for (;;) {
    const holder = listFolder(path)[0]?.name;
    if (holder !== waiting.for) waiting = { for: holder, since: nowMs() };
    if (holder !== undefined && isGone(holder)) {
      removeRecursively(join(path, holder));
      continue;
    }
    const name = nameOf({ ...self, since: nowMs() });
    if (holder === undefined && claim(path, name)) {
      removeAbandonedClaims(path, isGone);
      return name;
    }
    if (nowMs() - waiting.since > patienceMs) throw timedOut(path, holder);
    sleep(5 + Math.random() * 20);
  }
}

function claim(path: string, name: string): boolean {
  const prepared = `${path}.${name}`;
  try {
    makeFolder(prepared);
    writeFile(join(prepared, name), '');
    // Windows does not rename over an empty folder.
    removeFolderIfEmpty(path);
    tolerating(TAKEN, () => rename(prepared, path));
    return exists(join(path, name));
  } finally {
    if (exists(prepared)) removeRecursively(prepared);
  }
}

function removeAbandonedClaims(path: string, isGone: (name: string) => boolean): void {
  const prefix = `${basename(path)}.`;
  for (const { name } of listFolder(dirname(path))) {
    if (name.startsWith(prefix) && isGone(name.slice(prefix.length)))
      removeRecursively(join(dirname(path), name));
  }
}

function timedOut(path: string, holder = ''): PanError {
  return new PanError(
    'lock_timeout',
    `Process ${holderOf(holder)?.pid ?? 'unknown'} still holds the lock ${path}.`,
    {
      remedy: 'Wait for it to finish, or end it, and run this again. A dead holder is cleared automatically.',
    },
  );
}
