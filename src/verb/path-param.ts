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
