import { PanError } from '../../../error';
import { commitAt, headCommit } from '../../../platform/git';
import type { ReadContext } from '../../../verb/context';
import { emptyTree } from './base';
import { differences, listFiles } from './listing';

/** The files that differ from a revision, by default the last commit. */
export function changedSince(context: ReadContext, revision?: string): { base: string; paths: string[] } {
  const { project } = context;
  const now = listFiles(context);
  if (!now)
    throw new PanError('not_a_git_repo', 'Without git there is no telling what changed.', {
      remedy: 'Name the files with --files.',
    });
  const base = revision ? commitAt(project, revision) : (headCommit(project) ?? emptyTree(project));
  const before = base && listFiles(context, base);
  if (!base || !before)
    throw new PanError('revision_not_found', `There is no commit ${revision}.`, {
      remedy: 'Name a commit, branch or tag, such as HEAD~3.',
    });
  return { base, paths: differences(before, now).map(({ path }) => path) };
}

/** `paths` as the user named them, which must be files. */
export function namedFiles(
  { tree }: ReadContext,
  paths: readonly string[],
): { base: undefined; paths: readonly string[] } {
  const missing = paths.find((path) => tree.files.kind(path) !== 'file');
  if (missing)
    throw new PanError('file_not_found', `There is no file ${missing}.`, {
      remedy: 'Check the paths given to --files.',
    });
  return { base: undefined, paths };
}

export const NO_BASE = "neither a baseline nor a plan's commit shows where the phase began";
