// The files that make up a project, for checks that read all of them.
import { join, posix } from 'node:path';
import { PanError } from '../../../error';
import type { Place } from '../../../platform/environment';
import { fileFacts, listFolder, readBytes, tolerating } from '../../../platform/files';
import { unignoredFiles } from '../../../platform/git';
import { GENERATED_FOLDERS } from '../changes/file-kinds';

const NEVER_OURS = new Set([...GENERATED_FOLDERS, '.git', '.pan', 'vendor', 'pan-wizard-core']);
/** Without git there is no telling what is ignored, so the usual output is left out by name. */
const USUALLY_IGNORED = new Set(['dist', 'build', 'out', 'target', 'coverage', 'venv', '.next', '.cache']);
const NOT_READABLE = ['EACCES', 'EPERM', 'ELOOP'];

export const isMarkdown = (path: string): boolean => /\.(?:md|markdown|mdx)$/i.test(path);

/** What git tracks or would track, without dependencies. Sorted. */
export function ownFiles(project: Place): string[] {
  const listed = unignoredFiles(project, '--exclude=node_modules/');
  if (!listed?.length) return filesBelow(project, '.', USUALLY_IGNORED);
  return listed.filter((path) => !path.split('/').some((name) => NEVER_OURS.has(name))).sort();
}

/** The files at or below a path that the user named, whether git ignores them or not. */
export function filesAt(project: Place, path: string): string[] {
  const kind = fileFacts(join(project.dir, path))?.kind;
  if (kind) return kind === 'folder' ? filesBelow(project, path) : [path];
  throw new PanError('path_not_found', `There is no ${path} in the project.`, {
    remedy: 'Check the path. It counts from here, or from the root of the project.',
  });
}

function filesBelow(project: Place, folder: string, skipped?: ReadonlySet<string>): string[] {
  return (tolerating(NOT_READABLE, () => listFolder(join(project.dir, folder))) ?? []).flatMap(
    ({ name, kind }) => {
      if (kind !== 'folder') return posix.join(folder, name);
      return NEVER_OURS.has(name) || skipped?.has(name)
        ? []
        : filesBelow(project, posix.join(folder, name), skipped);
    },
  );
}

/** Undefined for a link, which may lead anywhere, and for what is gone, forbidden or larger than `maxBytes`. */
export function ownBytes({ dir }: Place, path: string, maxBytes: number): Buffer | undefined {
  const full = join(dir, path);
  return tolerating(NOT_READABLE, () => {
    const facts = fileFacts(full, false);
    if (facts?.kind !== 'file' || facts.size > maxBytes) return undefined;
    // A pipe has no size, and reading one would never end.
    return facts.size > 0 ? readBytes(full) : Buffer.alloc(0);
  });
}
