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
  remedyFor,
  requireBranch,
  requireCommitAt,
  requireCommittedWork,
  requireNoOperation,
  requireRepository,
  someNames,
} from '../repo/checkout';
import { remoteFlag, requireRemote } from '../repo/remotes';
import { repairAndCommit, repairLines } from './merging/repair';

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
      remedy: `Settle them, "git add" each, run "git ${operation} --continue" and then "pan-tools merge repair"; or go back with "git ${operation} --abort".`,
      data: { files, operation },
    });
  if (operation) runGit(project, [operation, '--abort']);
  throw new PanError('git_failed', `Nothing was brought in: ${complaint}`, { remedy: remedyFor(complaint) });
}

const sync = defineVerb({
  name: 'git sync',
  summary: "Fetch a remote's branch, merge it or rebase onto it, and repair the plan",
  effect: 'external',
  tree: 'optional',
  flags: {
    remote: remoteFlag,
    branch: optional(text("The remote's branch (default: the one that this branch follows)")),
    rebase: toggle("Put this branch's commits on top, in place of merging"),
  },
  examples: ['git sync', 'git sync --branch main --rebase'],
  orchestrate({ remote: givenRemote, branch: givenBranch, rebase }, context) {
    const { project, dryRun } = context;
    requireRepository(project);
    requireNoOperation(project);
    const own = requireBranch(project);
    const remote = requireRemote(project, givenRemote, own);
    const followed = askGit(project, 'config', `branch.${own}.merge`)?.replace(/^refs\/heads\//, '');
    const branch = checkedRefName(project, 'branch', givenBranch ?? followed ?? own);
    requireCommittedWork(project);
    if (dryRun) return { synced: false, remote, branch, commits_received: 0, repair: null };
    changeWithGit(project, 'fetch', '--quiet', '--', remote, `refs/heads/${branch}`);
    const [head, theirs] = [headCommit(project), requireCommitAt(project, 'FETCH_HEAD')];
    const received = Number(git(project, 'rev-list', '--count', theirs, ...(head ? [`^${head}`] : [])));
    if (received > 0) bringIn(project, theirs, `${remote}/${branch}`, rebase && head !== undefined);
    const wereJoined = received > 0 && headCommit(project) !== theirs;
    const repair = wereJoined ? repairAndCommit(context) : null;
    return { synced: true, remote, branch, commits_received: received, repair };
  },
  raw: ({ synced, remote, branch, commits_received: received, repair }) =>
    synced
      ? [`Received ${counted(received, 'commit')} from ${remote}/${branch}.`, ...repairLines(repair)].join(
          '\n',
        )
      : `Would fetch ${branch} from ${remote}.`,
});

export const verbs = [sync];
