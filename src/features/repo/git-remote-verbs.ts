// The two verbs that talk to a remote.
import { PanError } from '../../error';
import type { Place } from '../../platform/environment';
import { askGit, git, headCommit, runGit } from '../../platform/git';
import { counted } from '../../text/wording';
import { optional, text, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import {
  changeWithGit,
  checkedRefName,
  complaintOf,
  conflictedFiles,
  operationInProgress,
  outputLines,
  remedyFor,
  requireBranch,
  requireBranchTip,
  requireCommitAt,
  requireCommittedWork,
  requireHead,
  requireNoOperation,
  requireRepository,
  someNames,
} from './checkout';

const remoteFlag = optional(text("The remote (default: the branch's own, or else origin)"));

function requireRemote(project: Place, given: string | undefined, branch: string): string {
  const remotes = outputLines(git(project, 'remote'));
  const own = remotes.find((name) => name === askGit(project, 'config', `branch.${branch}.remote`));
  const remote = given ?? own ?? (remotes.length === 1 ? remotes[0] : undefined) ?? 'origin';
  if (remotes.includes(remote)) return remote;
  throw new PanError('no_remote', `There is no remote "${remote}".`, {
    remedy:
      remotes.length > 0
        ? `Give one of: ${remotes.join(', ')}.`
        : 'Add one with "git remote add origin URL".',
  });
}

const push = defineVerb({
  name: 'git push',
  summary: 'Send a branch to a remote',
  effect: 'external',
  tree: 'optional',
  flags: {
    remote: remoteFlag,
    branch: optional(text('The branch (default: this one)')),
    force: toggle("Replace the remote's history, unless it has commits that were never seen here"),
  },
  examples: ['git push', 'git push --remote origin --branch pan/phase-3'],
  orchestrate({ remote: givenRemote, branch: givenBranch, force }, { project, dryRun }) {
    requireHead(project);
    requireNoOperation(project);
    const branch = givenBranch ?? requireBranch(project);
    requireBranchTip(project, branch);
    const remote = requireRemote(project, givenRemote, branch);
    const options = [
      ...(force ? ['--force-with-lease', '--force-if-includes'] : []),
      ...(askGit(project, 'config', `branch.${branch}.remote`) ? [] : ['--set-upstream']),
    ];
    const refs = `refs/heads/${branch}:refs/heads/${branch}`;
    const result = dryRun
      ? undefined
      : runGit(project, ['push', '--porcelain', ...options, '--', remote, refs]);
    if (!result || result.status === 0) return { pushed: !dryRun, remote, branch, force };
    const complaint = complaintOf(result);
    if (!complaint.includes('[rejected]'))
      throw new PanError('git_failed', `Nothing was pushed: ${complaint}`, { remedy: remedyFor(complaint) });
    throw new PanError('push_rejected', `${remote} has commits on ${branch} that this clone lacks.`, {
      remedy: 'Bring them in with "pan-tools git sync", and push again.',
    });
  },
  raw: ({ pushed, remote, branch }) => `${pushed ? 'Pushed' : 'Would push'} ${branch} to ${remote}.`,
});

function bringIn(project: Place, commit: string, source: string, rebase: boolean): void {
  const result = runGit(
    project,
    rebase ? ['rebase', '--quiet', commit] : ['merge', '--quiet', '--ff', '-m', `Merge ${source}`, commit],
  );
  if (result.status === 0) return;
  const [files, operation, complaint] = [
    conflictedFiles(project),
    operationInProgress(project),
    complaintOf(result),
  ];
  if (files.length > 0)
    throw new PanError('merge_conflict', `${source} conflicts with this branch in ${someNames(files)}.`, {
      remedy: `Settle them, "git add" each, and run "git ${operation} --continue"; or go back with "git ${operation} --abort".`,
      data: { files, operation },
    });
  if (operation) runGit(project, [operation, '--abort']);
  throw new PanError('git_failed', `Nothing was brought in: ${complaint}`, { remedy: remedyFor(complaint) });
}

const sync = defineVerb({
  name: 'git sync',
  summary: "Fetch a remote's branch, and merge it into this one or rebase onto it",
  effect: 'external',
  tree: 'optional',
  flags: {
    remote: remoteFlag,
    branch: optional(text("The remote's branch (default: the one that this branch follows)")),
    rebase: toggle("Put this branch's commits on top, in place of merging"),
  },
  examples: ['git sync', 'git sync --branch main --rebase'],
  orchestrate({ remote: givenRemote, branch: givenBranch, rebase }, { project, dryRun }) {
    requireRepository(project);
    requireNoOperation(project);
    const own = requireBranch(project);
    const remote = requireRemote(project, givenRemote, own);
    const followed = askGit(project, 'config', `branch.${own}.merge`)?.replace(/^refs\/heads\//, '');
    const branch = checkedRefName(project, 'branch', givenBranch ?? followed ?? own);
    requireCommittedWork(project);
    if (dryRun) return { synced: false, remote, branch, commits_received: 0, next: null };
    changeWithGit(project, 'fetch', '--quiet', '--', remote, `refs/heads/${branch}`);
    const [head, theirs] = [headCommit(project), requireCommitAt(project, 'FETCH_HEAD')];
    const received = Number(git(project, 'rev-list', '--count', theirs, ...(head ? [`^${head}`] : [])));
    if (received > 0) bringIn(project, theirs, `${remote}/${branch}`, rebase && head !== undefined);
    const wereJoined = received > 0 && headCommit(project) !== theirs;
    const next = wereJoined ? 'pan-tools merge repair' : null;
    return { synced: true, remote, branch, commits_received: received, next };
  },
  raw: ({ synced, remote, branch, commits_received: received, next }) =>
    synced
      ? `Received ${counted(received, 'commit')} from ${remote}/${branch}.${next ? ` Now run "${next}".` : ''}`
      : `Would fetch ${branch} from ${remote}.`,
});

export const verbs = [push, sync];
