// Tags that mark where a phase began, and the way back to one.
import { join, posix } from 'node:path';
import { PanError } from '../../error';
import { setting } from '../../planning/config';
import { timestamp } from '../../platform/clock';
import type { Place } from '../../platform/environment';
import { fileFacts } from '../../platform/files';
import { commitAt, git, headCommit, literalPath, runGit, splitOnLines, splitOnNul } from '../../platform/git';
import type { ReadContext } from '../../verb/context';
import { changeWithGit, someNames } from './checkout';

const PREFIX = 'pan-rollback-';
const TIME_LENGTH = 15;

/** `stem` and the time, such as pan-rollback-3-20270115T081500. */
export function unusedTagName(place: Place, stem: string): string {
  const name = `${stem}-${timestamp().replaceAll(/[-:]/g, '').slice(0, TIME_LENGTH)}`;
  for (let count = 1; ; count++) {
    const candidate = count === 1 ? name : `${name}-${count}`;
    if (!commitAt(place, `refs/tags/${candidate}`)) return candidate;
  }
}

export function snapshotName(place: Place, phase: string): string {
  return unusedTagName(place, PREFIX + phase);
}

/** A plain tag: `git tag` would open an editor for those who sign theirs. */
export function tagHead(place: Place, name: string): void {
  changeWithGit(place, 'update-ref', `refs/tags/${name}`, 'HEAD', '');
}

/** The tag is a convenience, so a phase begins just as well where it cannot be made. */
export function snapshotIfWanted({ project, tree }: ReadContext, phase: string): string | null {
  if (!setting(tree, 'execution.rollback_snapshots') || !headCommit(project)) return null;
  const name = snapshotName(project, phase);
  return runGit(project, ['update-ref', `refs/tags/${name}`, 'HEAD', '']).status === 0 ? name : null;
}

/** The latest snapshot in this branch's own history. Tags of other branches arrive with any fetch. */
export function latestSnapshot(place: Place, phase: string | undefined): string {
  const pattern = `refs/tags/${PREFIX}${phase === undefined ? '' : `${phase}-`}*`;
  const timeOf = (tag: string): string => /\d{8}T.*/.exec(tag)?.[0] ?? '';
  const [latest] = splitOnLines(
    git(place, 'for-each-ref', '--merged=HEAD', '--format=%(refname:lstrip=2)', pattern),
  ).sort((a, b) => (timeOf(a) < timeOf(b) ? 1 : -1));
  if (latest) return latest;
  throw new PanError('no_rollback_tags', `This branch has no snapshot${phase ? ` of phase ${phase}` : ''}.`, {
    remedy: 'Name another tag with --tag. "pan-tools git tag list" shows them.',
  });
}

/** What git would delete to make a file at `path`: a file there or above it, or what it lacks in a folder there. */
function obstaclesTo(place: Place, path: string): string[] {
  const kindAt = (one: string): string | undefined => fileFacts(join(place.dir, one), false)?.kind;
  let nearest = path;
  while (!kindAt(nearest)) nearest = posix.dirname(nearest);
  if (nearest !== '.' && kindAt(nearest) !== 'folder') return [nearest];
  return nearest === path
    ? splitOnNul(git(place, 'ls-files', '-z', '--others', '--', literalPath(path)))
    : [];
}

/** The project's files that differ from `commit`. It refuses if something that git does not have is in their way. */
export function filesToRestore(place: Place, commit: string): string[] {
  const differing = (...filter: string[]): string[] =>
    splitOnNul(
      git(place, 'diff', '--name-only', '-z', '--relative', '--no-renames', ...filter, 'HEAD', commit, '--'),
    );
  const files = differing();
  const going = new Set(differing('--diff-filter=D'));
  const inTheWay = [
    ...new Set(differing('--diff-filter=A').flatMap((path) => obstaclesTo(place, path))),
  ].filter((path) => !going.has(path));
  if (inTheWay.length === 0) return files;
  throw new PanError(
    'untracked_files',
    `Rolling back would overwrite ${someNames(inTheWay)}, which git does not have.`,
    {
      remedy: 'Move those files away first.',
    },
  );
}

/** One new commit makes the project what it was, so the history stays and can be pushed. */
export function commitRestoration(place: Place, commit: string, tag: string): void {
  const restore = (source: string): void =>
    changeWithGit(place, 'restore', `--source=${source}`, '--staged', '--worktree', '--', '.');
  restore(commit);
  try {
    changeWithGit(place, 'commit', '--quiet', '-m', `revert: roll back to ${tag}`);
  } catch (error) {
    restore('HEAD');
    throw error;
  }
}
