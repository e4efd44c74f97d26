// Commits the index as it stands, as `git commit` does, behind the same checks as any other commit.
import { git, isRepository, runGit, splitOnNul } from '../../platform/git';
import type { ReadContext } from '../../verb/context';
import { operationInProgress } from './checkout';
import type { CommitRequest } from './commit';
import { refuseUnsafe, searchable } from './commit-safety';
import {
  type CommitOutcome,
  committed,
  patiently,
  refuseConflicts,
  refusedByGit,
  withCommitLock,
} from './committing';
import type { WorkingChange } from './working-changes';

const NOTHING_STAGED = 'Nothing is staged. Stage files with "git add", or pass --all.';

export function commitStaged(context: ReadContext, request: Omit<CommitRequest, 'paths'>): CommitOutcome {
  if (!isRepository(context.project))
    return { committed: false, hash: null, reason: 'not_a_git_repo', files: [] };
  // The index is the whole repository's, so what is staged outside the project is checked too.
  const project = { ...context.project, dir: git(context.project, 'rev-parse', '--show-toplevel') };
  const { message, amend, dryRun } = request;
  const attempt = (): CommitOutcome => {
    refuseConflicts(project);
    const listing = splitOnNul(git(project, 'diff', '--staged', '--name-status', '-z', '--no-renames'));
    const changes = listing.flatMap((code, index): WorkingChange | [] => {
      const kind = code === 'D' ? 'deleted' : code === 'A' ? 'new' : 'changed';
      return index % 2 === 0 ? { path: listing[index + 1] ?? '', kind, untracked: false } : [];
    });
    const files = changes.map(({ path }) => path);
    const isMerge = operationInProgress(project) === 'merge';
    if (files.length === 0 && !amend && !isMerge)
      return { committed: false, hash: null, reason: 'nothing_to_commit', files, note: NOTHING_STAGED };
    const staged = (path: string): string =>
      searchable(runGit(project, ['cat-file', 'blob', `:0:${path}`]).stdout);
    const allowDeletions = isMerge || request.allowDeletions;
    refuseUnsafe({ ...context, project }, { ...request, allowDeletions }, changes, staged);
    if (dryRun) return { committed: false, hash: null, reason: 'dry_run', files };
    const words = [...(amend ? ['--amend'] : []), ...(message ? ['-m', message] : ['--no-edit'])];
    const result = patiently(project, ['commit', '--quiet', ...words]);
    if (result.status !== 0) throw refusedByGit(result);
    return { ...committed(project), files };
  };
  return dryRun ? attempt() : withCommitLock(project, attempt);
}
