// The files that a plan's promises name.
import { join, posix } from 'node:path';
import type { Place } from '../../../platform/environment';
import { fileFacts, MAX_FILE_BYTES, pathWithin, realPath } from '../../../platform/files';
import { expandWildcards } from '../../../platform/wildcards';
import { workingText } from '../changes/texts';

/** The existing paths inside the project that `written` names. It may hold wildcards, or a remark after it. */
export function pathsNamed(project: Place, written: string): string[] {
  for (const candidate of new Set([written, leadingPath(written) ?? written])) {
    const path = posix.normalize(candidate.replaceAll('\\', '/')).replace(/^\/|\/$/g, '');
    const isInside = (found: string): boolean =>
      pathWithin(realPath(project.dir), realPath(join(project.dir, found))) !== undefined;
    const exact = fileFacts(join(project.dir, path)) ? [path] : [];
    const found = exact.length > 0 || path.startsWith('..') ? exact : expandWildcards(project.dir, path);
    if (found.length > 0) return found.filter(isInside);
  }
  return [];
}

/** The path that a text such as "`src/app.js:12` (the router)" starts with. Undefined for prose. */
export function leadingPath(written: string): string | undefined {
  const word = /^[`'"]?([^\s`'":#]+)/.exec(written.trim())?.[1] ?? '';
  const hasExtension =
    /\.(?:[cm]?[jt]sx?|json|vue|svelte|py|go|rs|java|kt|rb|php|cs|c|h|cpp|swift|sh|sql|html|s?css|ya?ml|toml|md)$/i.test(
      word,
    );
  return hasExtension || /^[\w.@-]+\/.*\.\w{1,8}$/.test(word) ? word : undefined;
}

export function readWhole(project: Place, path: string): string | undefined {
  return workingText(project, path, MAX_FILE_BYTES);
}
