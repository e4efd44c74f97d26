// Takes our own files from what the manifest and the disk say to what is desired.
import { PanError } from '../error';
import type { Files } from '../hosts/host';
import { ENGINE_FOLDER } from '../hosts/rendering';
import { sha256 } from '../platform/hash';
import { lineEndingOf, normalized, withLineEnding } from '../text/lines';
import { mergeThreeWays } from '../text/merge';
import { isPristine, type Manifest } from './manifest';
import { savePatch } from './patches';
import { isEditable, PRISTINE_FILE, unpackPristine } from './pristine';
import type { HostFolder } from './site';

export interface FilesOutcome {
  /** For the manifest. */
  readonly hashes: Record<string, string>;
  /** Edited files whose edits are still in place, merged with the new version if there is one. */
  readonly kept: string[];
  /** The copies of edited files that were replaced or removed. */
  readonly saved: string[];
  /** Files of the user's that have a name we wanted. */
  readonly foreign: string[];
}

/** A file with one of `otherHashes` is as PAN wrote it, whatever the manifest says. */
export function convergeFiles(
  folder: HostFolder,
  manifest: Manifest | undefined,
  desired: Files,
  otherHashes: ReadonlySet<string>,
): FilesOutcome {
  const outcome: FilesOutcome = { hashes: {}, kept: [], saved: [], foreign: [] };
  const listed = manifest?.files ?? {};
  const pristine = unpackPristine(textOf(folder, PRISTINE_FILE));

  for (const path of new Set([...Object.keys(listed), ...Object.keys(desired)])) {
    const [hash, wanted, base] = [listed[path], desired[path], pristine[path]];
    const isAsWritten = (actual: string): boolean => actual === hash || otherHashes.has(actual);
    if (wanted === undefined && folder.removeIf(path, (bytes) => isAsWritten(sha256(bytes)))) continue;
    const found = textOf(folder, path);
    const isCurrent = found !== undefined && normalized(found) === wanted;
    const isEdited = found !== undefined && !isCurrent && !isPristine(found, hash) && path !== PRISTINE_FILE;
    if (isEdited && hash === undefined && !path.startsWith(`${ENGINE_FOLDER}/`)) {
      outcome.foreign.push(path);
      continue;
    }
    if (wanted !== undefined) outcome.hashes[path] = sha256(wanted);
    if (isEdited) {
      const canMerge = isEditable(path) && base !== undefined && wanted !== undefined;
      // Emptying a file of rules withdraws what they allow, whatever a later version would add.
      const isWithdrawn = canMerge && path.endsWith('.rules') && !found.trim();
      const merged = canMerge
        ? mergeThreeWays(base, normalized(found), isWithdrawn ? base : wanted)
        : undefined;
      if (merged !== undefined) {
        if (merged !== normalized(found)) folder.write(path, withLineEnding(merged, lineEndingOf(found)));
        outcome.kept.push(path);
        continue;
      }
      outcome.saved.push(savePatch(folder, path, found, { base, version: manifest?.version }));
    }
    if (wanted === undefined) folder.remove(path);
    else if (!isCurrent) folder.write(path, wanted);
  }
  return outcome;
}

/** A reinstall has to get past any damage to the engine. A prompt in another encoding is for its editor to mend. */
function textOf(folder: HostFolder, path: string): string | undefined {
  try {
    return folder.text(path);
  } catch (error) {
    const isGarbled = error instanceof PanError && error.code === 'not_utf8';
    if (isGarbled && path.startsWith(`${ENGINE_FOLDER}/`) && !isEditable(path)) return folder.roughText(path);
    throw error;
  }
}

/** The empty folders that `paths` would be written into. */
export function emptyFoldersAbove(folder: HostFolder, paths: readonly string[]): string[] {
  return foldersAbove(folder, paths).filter((path) => isEmptyFolder(folder, path));
}

export function pruneFoldersAbove(folder: HostFolder, paths: readonly string[], keep: object = {}): void {
  for (const path of foldersAbove(folder, paths))
    if (isEmptyFolder(folder, path) && !Object.hasOwn(keep, path) && !folder.isLink(path))
      folder.remove(path);
}

const isEmptyFolder = (folder: HostFolder, path: string): boolean =>
  folder.kind(path) === 'folder' && folder.names(path).length === 0;

/** The deepest first. */
function foldersAbove(folder: HostFolder, paths: readonly string[]): string[] {
  const onePerFolder = new Map(paths.map((path) => [path.replace(/[^/]*$/, ''), path]));
  const folders = new Set([...onePerFolder.values()].flatMap((path) => folder.foldersAbove(path)));
  return [...folders].sort((a, b) => folder.absolute(b).length - folder.absolute(a).length);
}
