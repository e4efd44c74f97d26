// The text of the project's own files, for checks that read code.
import { join } from 'node:path';
import type { Place } from '../../../platform/environment';
import { fileFacts, pathWithin, realPath, textOfFile } from '../../../platform/files';
import { readFilesAt } from '../../../platform/git-objects';
import { normalized } from '../../../text/lines';

/** Larger files are bundles and data, which no one wrote by hand. */
export const MAX_SOURCE_BYTES = 2 * 1024 * 1024;

/** Undefined if it is no file, is too large, or leads outside the project. */
export function workingText({ dir }: Place, path: string, maxBytes = MAX_SOURCE_BYTES): string | undefined {
  const full = join(dir, path);
  const facts = fileFacts(full);
  if (facts?.kind !== 'file' || facts.size > maxBytes) return undefined;
  if (pathWithin(realPath(dir), realPath(full)) === undefined) return undefined;
  return normalized(textOfFile(full));
}

export function textsAt(project: Place, commit: string, paths: readonly string[]): Map<string, string> {
  const files = readFilesAt(project, commit, paths, MAX_SOURCE_BYTES);
  return new Map([...files].map(([path, bytes]) => [path, normalized(bytes.toString())]));
}
