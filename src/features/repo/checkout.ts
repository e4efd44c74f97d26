// The state that a checkout is in, and the refusals that git's awkward states call for.
import { resolve } from 'node:path';
import { PanError } from '../../error';
import type { Place } from '../../platform/environment';
import { exists } from '../../platform/files';
import { askGit, commitAt, git, headCommit, isRepository, runGit, splitOnNul } from '../../platform/git';
import type { Finished } from '../../platform/processes/programs';
import { someOf } from '../../text/wording';

export type Operation = 'rebase' | 'merge' | 'cherry-pick' | 'revert';

const OPERATION_MARKS: readonly (readonly [string, Operation])[] = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
];

const REMEDIES: readonly (readonly [sign: RegExp, remedy: string])[] = [
  [
    /tell me who you are|empty ident|identity unknown|auto-detect(?:ion)? /i,
    'Git does not know who you are. Set "git config user.name" and "git config user.email", and run this again.',
  ],
  [
    /permission denied(?! \()|read-only file system|operation not permitted|insufficient permission/i,
    "Git's folder cannot be written from here, as in some hosts' sandboxes. Run this where it can.",
  ],
  [
    /\.lock': File exists/,
    'Another git is at work here. Wait for it; if none is running, delete the lock file that git names.',
  ],
];

export function remedyFor(complaint: string): string {
  return REMEDIES.find(([sign]) => sign.test(complaint))?.[1] ?? 'Mend what git reports, and run this again.';
}

export function complaintOf({ stderr, stdout }: Finished): string {
  return `${stderr}${stdout.toString()}`.replaceAll(/^hint:.*\n?/gm, '').trim();
}

/** Runs a git command that changes something. A refusal becomes an error that says what to do. */
export function changeWithGit(place: Place, ...args: string[]): void {
  const result = runGit(place, args);
  if (result.status === 0) return;
  const complaint = complaintOf(result);
  throw new PanError('git_failed', `"git ${args[0]}" failed: ${complaint}`, { remedy: remedyFor(complaint) });
}

export function requireRepository(place: Place): void {
  if (isRepository(place)) return;
  throw new PanError('not_a_git_repo', `${place.dir} is not in a git repository.`, {
    remedy: 'Run "git init" there first.',
  });
}

export function requireHead(place: Place): string {
  requireRepository(place);
  const head = headCommit(place);
  if (head) return head;
  throw new PanError('no_commits', 'This branch has no commits yet.', { remedy: 'Make a first commit.' });
}

/** Undefined while HEAD is detached. */
export function currentBranch(place: Place): string | undefined {
  return askGit(place, 'symbolic-ref', '--quiet', 'HEAD')?.replace(/^refs\/heads\//, '');
}

export function requireBranch(place: Place): string {
  const branch = currentBranch(place);
  if (branch) return branch;
  throw new PanError('detached_head', 'HEAD is detached, so there is no branch to act on.', {
    remedy: 'Switch to a branch, or keep this work on one: pan-tools git branch create --name NAME',
  });
}

export function operationInProgress(place: Place): Operation | undefined {
  const folder = git(place, 'rev-parse', '--absolute-git-dir');
  return OPERATION_MARKS.find(([mark]) => exists(resolve(folder, mark)))?.[1];
}

export function requireNoOperation(place: Place): void {
  const operation = operationInProgress(place);
  if (!operation) return;
  throw new PanError('operation_in_progress', `A ${operation} is under way, so nothing was done.`, {
    remedy: `Finish it with "git ${operation} --continue", or give it up with "git ${operation} --abort".`,
    data: { operation },
  });
}

/** Untracked files are no obstacle: git refuses by itself to overwrite one. */
export function requireCommittedWork(place: Place): void {
  const status = git(place, 'status', '--porcelain', '-z', '--untracked-files=no', '--no-renames');
  const files = splitOnNul(status).map((entry) => entry.slice(3));
  if (files.length === 0) return;
  throw new PanError('uncommitted_changes', `There are uncommitted changes in ${someNames(files)}.`, {
    remedy: 'Commit them, or set them aside with "pan-tools git stash save".',
    data: { files },
  });
}

export function conflictedFiles(place: Place): string[] {
  return splitOnNul(git(place, 'diff', '--name-only', '-z', '--diff-filter=U'));
}

export const someNames = (names: readonly string[]): string => someOf(names, 5);

export function requireCommitAt(place: Place, ref: string): string {
  const commit = commitAt(place, ref);
  if (commit) return commit;
  throw new PanError('ref_not_found', `There is no branch, tag or commit "${ref}".`, {
    remedy: 'See "pan-tools git branch list" and "pan-tools git tag list".',
  });
}

export function branchTip(place: Place, branch: string): string | undefined {
  return askGit(place, 'show-ref', '--verify', '--hash', `refs/heads/${branch}`);
}

export function requireBranchTip(place: Place, branch: string): string {
  const tip = branchTip(place, branch);
  if (tip) return tip;
  throw new PanError('branch_not_found', `There is no branch "${branch}".`, {
    remedy: 'See "pan-tools git branch list".',
  });
}

/** A name that starts with a hyphen would be read by git as a flag, and one with a plus as a forced push. */
export function checkedRefName(place: Place, kind: 'branch' | 'tag', name: string): string {
  const isValid = !/^[-+]|^HEAD$/.test(name) && askGit(place, 'check-ref-format', `refs/tags/${name}`) === '';
  if (isValid) return name;
  throw new PanError(`invalid_${kind}_name`, `"${name}" cannot be the name of a ${kind}.`, {
    remedy: 'Use no spaces, none of ~ ^ : ? * [ \\, and no hyphen at the start.',
  });
}

/** Git's folder that all worktrees of the repository share. */
export function commonGitFolder(place: Place): string {
  return resolve(place.dir, git(place, 'rev-parse', '--git-common-dir'));
}
