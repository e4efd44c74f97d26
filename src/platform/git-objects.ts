// Git's objects in bulk, without standard input, which some sandboxes refuse.
import type { Place } from './environment';
import { askGit, git, literalPath, runGit, splitOnNul } from './git';
import { hexDigest } from './hash';

/** Windows has room for 32,000 characters on a command line. */
const MAX_ARGUMENT_CHARACTERS = 24_000;

export function inBatches(words: readonly string[]): string[][] {
  const batches: string[][] = [];
  let room = 0;
  for (const word of words) {
    if (word.length > room) {
      batches.push([]);
      room = MAX_ARGUMENT_CHARACTERS;
    }
    batches.at(-1)?.push(word);
    room -= word.length + 16;
  }
  return batches;
}

/** The ids that these files would have if they were committed now. */
export function hashFiles(place: Place, paths: readonly string[]): string[] {
  return inBatches(paths).flatMap((batch) => git(place, 'hash-object', '--', ...batch).split(/\r?\n/));
}

export function objectId(place: Place, type: 'blob' | 'tree', content: string): string {
  const algorithm = askGit(place, 'rev-parse', '--show-object-format') === 'sha256' ? 'sha256' : 'sha1';
  return hexDigest(algorithm, `${type} ${Buffer.byteLength(content)}\0${content}`);
}

/** The files at `commit`, by path. One that is absent or larger than `maxBytes` is left out. */
export function readFilesAt(
  place: Place,
  commit: string,
  paths: readonly string[],
  maxBytes: number,
): Map<string, Buffer> {
  const contents = new Map<string, Buffer>();
  const blobs = inBatches(paths.map(literalPath))
    .flatMap((batch) => splitOnNul(git(place, 'ls-tree', '-l', '-z', commit, '--', ...batch)))
    .flatMap((entry) => {
      const [, id, size, path] = /^\d+ blob (\w+) +(\d+)\t(.*)$/s.exec(entry) ?? [];
      return id && path && Number(size) <= maxBytes ? { id, size: Number(size), path } : [];
    });
  const sizes = new Map(blobs.map(({ id, size }) => [id, size]));
  const byId = new Map<string, Buffer>();
  for (const batch of inBatches([...sizes.keys()])) {
    const { stdout } = runGit(place, ['show', ...batch]);
    let offset = 0;
    for (const id of batch) byId.set(id, stdout.subarray(offset, (offset += sizes.get(id) ?? 0)));
  }
  for (const { id, path } of blobs) contents.set(path, byId.get(id) ?? Buffer.alloc(0));
  return contents;
}

/** The full id of the commit that a hash names. A branch or HEAD moves, so it names none here. */
export function commitNamed(place: Place, hash: string | undefined): string | undefined {
  if (!hash || !/^[\da-f]{7,64}$/i.test(hash)) return undefined;
  return askGit(place, 'rev-parse', '--verify', '--quiet', `${hash}^{commit}`);
}

export function isAncestor(place: Place, older: string, newer: string): boolean {
  return askGit(place, 'merge-base', '--is-ancestor', older, newer) !== undefined;
}
