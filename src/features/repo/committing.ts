// The steps that every commit takes, whether of named files or of what is staged.
import { resolve } from 'node:path';
import { PanError, systemCode } from '../../error';
import { sleep } from '../../platform/clock';
import type { Place } from '../../platform/environment';
import { git, runGit } from '../../platform/git';
import type { Finished } from '../../platform/processes/programs';
import { withLock } from '../../store/lock';
import {
  complaintOf,
  conflictedFiles,
  currentBranch,
  operationInProgress,
  remedyFor,
  someNames,
} from './checkout';

export interface CommitOutcome {
  readonly committed: boolean;
  readonly hash: string | null;
  readonly reason:
    | 'committed'
    | 'nothing_to_commit'
    | 'skipped_commit_docs_false'
    | 'skipped_gitignored'
    | 'not_a_git_repo'
    | 'dry_run';
  readonly files: readonly string[];
  readonly note?: string;
}

/** Another executor's commit hook may be running the whole test suite. */
const PATIENCE_MS = 10 * 60_000;
const INDEX_RETRIES = 40;

const ON_NO_BRANCH =
  'HEAD is detached, so this commit is on no branch. Keep it with "pan-tools git branch create --name NAME".';

export function withCommitLock<T>(project: Place, attempt: () => T): T {
  const lock = resolve(project.dir, git(project, 'rev-parse', '--git-path', 'pan-commit'));
  try {
    return withLock(lock, attempt, PATIENCE_MS);
  } catch (error) {
    if (!['EACCES', 'EROFS', 'EPERM'].includes(systemCode(error) ?? '')) throw error;
    const { message } = error as Error;
    throw failed(`Nothing was committed: ${message}`, remedyFor(message));
  }
}

export function committed(project: Place): Omit<CommitOutcome, 'files'> {
  const isAdrift = !currentBranch(project) && !operationInProgress(project);
  const hash = git(project, 'rev-parse', '--short', 'HEAD');
  return { committed: true, hash, reason: 'committed', ...(isAdrift && { note: ON_NO_BRANCH }) };
}

/** Git would commit a named file with its conflict markers, and take it for settled. */
export function refuseConflicts(project: Place): void {
  const files = conflictedFiles(project);
  if (files.length === 0) return;
  throw failed(
    `There are unsettled conflicts in ${someNames(files)}, so nothing was committed.`,
    'Settle them and "git add" each file, or abort the merge or rebase.',
  );
}

export function refusedByGit(result: Finished): PanError {
  const complaint = complaintOf(result);
  const remedy = complaint.includes('partial commit')
    ? 'A merge is committed whole: stage your files with "git add", and run "pan-tools git commit".'
    : remedyFor(complaint);
  return failed(`Git refused the commit: ${complaint}`, `${remedy} Your files are untouched.`);
}

/** An editor, or an agent that runs git itself, may hold git's own lock for a moment. */
export function patiently(project: Place, args: readonly string[]): Finished {
  for (let attempt = 0; ; attempt++) {
    const result = runGit(project, args);
    if (result.status === 0 || attempt === INDEX_RETRIES || !result.stderr.includes(".lock': File exists"))
      return result;
    sleep(100);
  }
}

export function failed(message: string, remedy: string): PanError {
  return new PanError('commit_failed', message, {
    remedy,
    raw: 'failed',
    data: { committed: false, hash: null, reason: 'commit_failed' },
  });
}
