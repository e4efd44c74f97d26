// A branch and a checkout for each task, so that builders at work together never share a file.
import { basename, dirname, join, resolve } from 'node:path';
import { PanError } from '../../error';
import type { Phase } from '../../planning/phases';
import type { Place } from '../../platform/environment';
import { exists, pathWithin, realPath, removeFolderIfEmpty, tolerating } from '../../platform/files';
import { commitAt, git, splitOnLines, splitOnNul } from '../../platform/git';
import { slugify } from '../../text/slug';
import { branchTip, changeWithGit, requireCommitAt, requireHead } from './checkout';
import { readRequest } from './merge-requests';

export const TASK_PREFIX = 'army/';
const LOCAL_TASK = new RegExp(`^refs/heads/${TASK_PREFIX}`);
const ANY_TASK = new RegExp(`^refs/(?:heads|remotes/[^/]+)/${TASK_PREFIX}`);

/** The branch on which a campaign builds the phase. */
export const missionBranch = ({ padded, slug }: Phase): string =>
  TASK_PREFIX + ['phase', ...padded.split('.'), slug].filter(Boolean).join('-').toLowerCase();

export interface Worktree {
  readonly worktree_path: string;
  /** Null while its HEAD is detached. */
  readonly branch: string | null;
  readonly head: string | null;
  readonly locked: boolean;
}

export interface NewWorktree {
  readonly worktree_path: string;
  readonly branch: string;
  readonly base: string;
}

/** The main checkout first. */
export function allWorktrees(place: Place): Worktree[] {
  return git(place, 'worktree', 'list', '--porcelain')
    .split(/\n\n/)
    .map((entry) => ({
      worktree_path: resolve(/^worktree (.*)/.exec(entry)?.[1] ?? ''),
      branch: /^branch refs\/heads\/(.*)/m.exec(entry)?.[1] ?? null,
      head: /^HEAD (\w+)/m.exec(entry)?.[1] ?? null,
      locked: /^locked\b/m.test(entry),
    }));
}

export function taskWorktrees(place: Place): Worktree[] {
  return allWorktrees(place)
    .slice(1)
    .filter(({ branch }) => branch?.startsWith(TASK_PREFIX));
}

export function taskBranches(place: Place): string[] {
  return splitOnLines(
    git(place, 'for-each-ref', '--format=%(refname:lstrip=2)', `refs/heads/${TASK_PREFIX}`),
  );
}

/** Beside the repository rather than in it, where test runners would find every test twice. */
export function worktreesFolder(place: Place): string {
  const main = allWorktrees(place)[0]?.worktree_path ?? place.dir;
  return join(dirname(main), `${basename(main)}.worktrees`);
}

/** Checks all that can be checked, and changes nothing. */
export function planWorktree(
  place: Place,
  task: string,
  { base, path, prefix = TASK_PREFIX }: { base?: string; path?: string; prefix?: string } = {},
): NewWorktree {
  const head = requireHead(place);
  const slug = slugify(task.startsWith(prefix) ? task.slice(prefix.length) : task);
  if (!slug)
    throw new PanError('invalid_task_name', `"${task}" has no letter or digit to name a branch by.`, {
      remedy: 'Name the task in words.',
    });
  const [branch, folder] = [prefix + slug, path ?? join(worktreesFolder(place), slug)];
  if (branchTip(place, branch) || exists(folder)) {
    const taken = exists(folder) ? `The folder ${folder}` : `The branch ${branch}`;
    throw new PanError('worktree_exists', `${taken} exists already.`, {
      remedy: 'Give the task another name, or clear away finished ones with "pan-tools worktree cleanup".',
      data: { branch, worktree_path: folder },
    });
  }
  return { worktree_path: folder, branch, base: base ? requireCommitAt(place, base) : head };
}

export function createWorktree(place: Place, { worktree_path: path, branch, base }: NewWorktree): void {
  changeWithGit(place, 'worktree', 'add', '--quiet', '--no-track', '-b', branch, '--', path, base);
}

/** Whether deleting the branch would lose no work. */
export const isKeptElsewhere = (place: Place, branch: string): boolean => isHeldIn(place, branch, LOCAL_TASK);

/** To have been pushed is not to have been merged. */
export const isMerged = (place: Place, branch: string): boolean => isHeldIn(place, branch, ANY_TASK);

/** Whether another branch has its commits, or a confirmed squash took them. `passedOver` are the refs that do not count. */
function isHeldIn(place: Place, branch: string, passedOver: RegExp): boolean {
  const tip = commitAt(place, `refs/heads/${branch}`) ?? '';
  const holders = splitOnLines(
    git(place, 'for-each-ref', '--format=%(refname)', `--contains=${tip}`, 'refs/heads', 'refs/remotes'),
  );
  const request = readRequest(place, branch);
  return (
    holders.some((ref) => ref !== `refs/heads/${branch}` && !passedOver.test(ref)) ||
    (request?.status === 'merged' && request.commit === tip)
  );
}

export function uncommittedIn({ env }: Place, { worktree_path: dir }: Worktree): string[] {
  if (!exists(dir)) return [];
  const status = git({ dir, env }, 'status', '--porcelain', '-z', '--no-renames', '--untracked-files=normal');
  return splitOnNul(status).map((entry) => entry.slice(3));
}

/** Why a worktree cannot go even by force. */
export function whyInUse(place: Place, worktree: Worktree): string | undefined {
  if (worktree.locked) return 'it is locked';
  const isHere = pathWithin(realPath(worktree.worktree_path), realPath(place.dir)) !== undefined;
  return isHere ? 'this call was made in it' : undefined;
}

export function removeWorktree(place: Place, { worktree_path: path }: Worktree): void {
  changeWithGit(place, 'worktree', 'remove', '--force', '--', path);
  tolerating(['EACCES', 'EPERM'], () => removeFolderIfEmpty(worktreesFolder(place)));
}

export function deleteBranch(place: Place, branch: string): void {
  changeWithGit(place, 'branch', '--quiet', '-D', '--', branch);
}
