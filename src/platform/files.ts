import { isUtf8 } from 'node:buffer';
import {
  appendFileSync,
  chmodSync,
  type Dirent,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { PanError, systemCode } from '../error';

export type FileKind = 'file' | 'folder' | 'link';

export interface Entry {
  readonly name: string;
  readonly kind: FileKind;
}

export interface FileFacts {
  readonly kind: FileKind;
  readonly size: number;
  readonly mode: number;
  readonly modifiedMs: number;
}

export const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** Runs `action`, and gives undefined if it fails with one of `codes`. */
export function tolerating<T>(codes: readonly string[], action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (codes.includes(systemCode(error) ?? '')) return undefined;
    throw error;
  }
}

/** For housekeeping, whose failure must not make finished work look undone. */
export function ifTheDiskAllows(action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!systemCode(error)) throw error;
  }
}

const ABSENT = ['ENOENT', 'ENOTDIR'];
/** A path that someone wrote may be too long for any file, or hold a NUL. */
export const NAMES_NO_FILE: readonly string[] = ['ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE'];

function kindOf(facts: Dirent | Stats): FileKind {
  if (facts.isSymbolicLink()) return 'link';
  return facts.isDirectory() ? 'folder' : 'file';
}

/** Undefined if nothing is there. Links are followed unless `followLinks` is false. */
export function fileFacts(path: string, followLinks = true): FileFacts | undefined {
  const facts = tolerating(ABSENT, () =>
    (followLinks ? statSync : lstatSync)(path, { throwIfNoEntry: false }),
  );
  return (
    facts && { kind: kindOf(facts), size: facts.size, mode: facts.mode & 0o777, modifiedMs: facts.mtimeMs }
  );
}

export function exists(path: string): boolean {
  return fileFacts(path) !== undefined;
}

export function readBytes(path: string): Buffer | undefined {
  return tolerating(ABSENT, () => readFileSync(path));
}

/** For a file that is only looked through. An absent one is empty, and bytes that are no text are no error. */
export function textOfFile(path: string): string {
  return readBytes(path)?.toString() ?? '';
}

/** One strict UTF-8 decode, which keeps a byte-order mark. `name` is what an error calls the text. */
export function decodeText(bytes: Buffer, name: string): string {
  if (isUtf8(bytes)) return bytes.toString();
  throw new PanError('not_utf8', `${name} is not UTF-8 text.`, {
    remedy: 'Save it as UTF-8 and try again.',
    data: { file: name },
  });
}

/** Undefined if there is no such file. */
export function readText(path: string, name = path): string | undefined {
  const facts = fileFacts(path);
  if (facts?.kind === 'folder') {
    throw new PanError('not_a_file', `${name} is a folder, not a file.`, {
      remedy: 'Name a file, or move the folder away.',
      data: { file: name },
    });
  }
  if (facts && facts.size > MAX_FILE_BYTES) {
    throw new PanError('file_too_large', `${name} is larger than the limit of 32 MB.`, {
      remedy: 'Move its older parts to another file.',
      data: { file: name },
    });
  }
  const bytes = facts && readBytes(path);
  return bytes && decodeText(bytes, name);
}

/** A folder's entries, sorted by name. An absent folder has none. */
export function listFolder(path: string): Entry[] {
  const entries = tolerating(ABSENT, () => readdirSync(path, { withFileTypes: true })) ?? [];
  return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry) })).sort(byName);
}

export function byName(a: Entry, b: Entry): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}

export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true });
}

export interface WriteOptions {
  readonly mode?: number;
  /** Wait until the bytes are on the disk, so that they survive a power cut. */
  readonly flush?: boolean;
}

export function writeFile(
  path: string,
  content: string | Uint8Array,
  { mode, flush }: WriteOptions = {},
): void {
  writeFileSync(path, content, { flush });
  if (mode !== undefined) chmodSync(path, mode);
}

export function appendText(path: string, text: string): void {
  appendFileSync(path, text);
}

/** Makes an empty file. False if one was there, so of several callers at once just one gets true. */
export function createFile(path: string): boolean {
  return tolerating(['EEXIST'], () => writeFileSync(path, '', { flag: 'wx' }) === undefined) ?? false;
}

/** Writes by temporary file and rename, so that a reader sees the old content or the new. */
export function replaceFile(path: string, content: string | Uint8Array, options?: WriteOptions): void {
  const temporary = join(dirname(path), `.${basename(path)}.${process.pid}.tmp`);
  makeFolder(dirname(path));
  try {
    writeFile(temporary, content, options);
    rename(temporary, path);
  } finally {
    removeFile(temporary);
  }
}

export function rename(from: string, to: string): void {
  renameSync(from, to);
}

export function removeFile(path: string): void {
  tolerating(ABSENT, () => unlinkSync(path));
}

export function removeFolderIfEmpty(path: string): void {
  tolerating([...ABSENT, 'ENOTEMPTY', 'EEXIST'], () => rmdirSync(path));
}

export function removeRecursively(path: string): void {
  rmSync(path, { recursive: true, force: true });
}

export function readLink(path: string): string {
  return readlinkSync(path);
}

export function makeLink(path: string, target: string): void {
  symlinkSync(target, path);
}

/** `path` with every link resolved, as far as it exists. */
export function realPath(path: string): string {
  const resolved = tolerating(ABSENT, () => realpathSync.native(path));
  if (resolved !== undefined) return resolved;
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

/** `path` relative to `folder`, with forward slashes, or undefined if it lies outside. Links are not resolved. */
export function pathWithin(folder: string, path: string): string | undefined {
  const inner = relative(folder, path);
  const outside = inner === '..' || inner.startsWith(`..${sep}`) || isAbsolute(inner);
  return outside ? undefined : forwardSlashes(inner);
}

export function forwardSlashes(path: string): string {
  return path.split(sep).join('/');
}
