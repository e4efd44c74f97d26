import { join, resolve } from 'node:path';
import { PanError } from '../error';
import { fileFacts, pathWithin, realPath } from '../platform/files';
import { oneWord, type Param, type ParamSite } from './params';

/** A path inside the project. The verb gets it relative to the project, with forward slashes. */
export function projectPath(summary: string): Param<string> {
  return oneWord('path', summary, 'a path', (word, site) =>
    word.trim() ? insideProject(word, site) : undefined,
  );
}

/** For a check, which would pass on a mistyped path. */
export function presentPath(summary: string): Param<string> {
  return oneWord('path', summary, 'a path', (word, site) => {
    if (!word.trim()) return undefined;
    const path = insideProject(word, site);
    if (fileFacts(join(site.root.projectDir, path), false)) return path;
    throw new PanError('path_not_found', `There is no ${path} in the project.`, {
      remedy: 'Check the path. It counts from here, or from the root of the project.',
    });
  });
}

/** Answers give paths from the project's root and people type them from where they are, so both work. */
export function insideProject(word: string, { dir, root }: Pick<ParamSite, 'dir' | 'root'>): string {
  const candidates = [resolve(dir, word), resolve(root.projectDir, word)];
  const full =
    candidates.find((path) => fileFacts(path, false)) ??
    resolve(word.startsWith(root.treeDir) ? root.projectDir : dir, word);
  const real = realPath(full);
  const inProject = pathWithin(realPath(root.projectDir), real);
  // The planning tree itself may be a link to a folder kept elsewhere.
  const inTree = pathWithin(realPath(join(root.projectDir, root.treeDir)), real);
  const path = inProject ?? (inTree === undefined ? undefined : `${root.treeDir}/${inTree}`);
  if (path !== undefined) return (pathWithin(root.projectDir, full) ?? path) || '.';
  throw new PanError('outside_project', `${word} lies outside the project.`, {
    remedy: `Name a path inside ${root.projectDir}.`,
  });
}
