import { isForeseen } from '../../error';
import type { OutsideContext } from '../../verb/context';
import { commitPaths } from './commit';

export interface BookkeepingCommit {
  readonly commit_hash: string | null;
  /** `committed`, or why not. */
  readonly commit: string;
}

/**
 * Commits what this call's transactions changed, and the further planning paths in `also`. The work is
 * already saved by then, so a commit that fails is reported and does not fail the verb.
 */
export function commitBookkeeping(
  context: OutsideContext,
  message: string,
  also: readonly string[] = [],
): BookkeepingCommit {
  if (context.dryRun) return { commit_hash: null, commit: 'dry_run' };
  const covered = (path: string): boolean => also.some((named) => path.startsWith(`${named}/`));
  const paths = [...new Set([...also, ...context.changedFiles().filter((path) => !covered(path))])];
  if (paths.length === 0) return { commit_hash: null, commit: 'nothing_to_commit' };
  try {
    const { hash, reason } = commitPaths(context, { message, paths, allowDeletions: true });
    if (hash) context.noteOutsideEffect(`commit ${hash}`);
    return { commit_hash: hash, commit: reason };
  } catch (error) {
    if (!isForeseen(error)) throw error;
    context.notify(`The planning files are saved, but not committed. ${error.message}`);
    return { commit_hash: null, commit: 'commit_failed' };
  }
}
