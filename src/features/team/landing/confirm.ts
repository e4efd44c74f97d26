// Carries out a request that a person has approved. It merges the commit that was checked, and no other.
import { PanError } from '../../../error';
import type { Place } from '../../../platform/environment';
import { git, runGit } from '../../../platform/git';
import {
  complaintOf,
  conflictedFiles,
  currentBranch,
  remedyFor,
  requireBranchTip,
  requireCommittedWork,
  requireHead,
  requireNoOperation,
  someNames,
} from '../../repo/checkout';
import { type MergeRequest, readRequest, saveRequest } from '../../repo/merge-requests';
import { TASK_PREFIX } from '../../repo/worktrees';

export interface Merged {
  readonly merged: boolean;
  readonly branch: string;
  readonly into: string;
  readonly hash: string | null;
  readonly request_id: string;
}

/** The branch's request, if it can be carried out here and now. */
export function readyRequest(project: Place, branch: string): MergeRequest {
  requireHead(project);
  const request = readRequest(project, branch);
  const remedy = `Run "pan-tools merge request ${branch}".`;
  if (request?.status === 'refused')
    throw new PanError('request_refused', `The request was refused. ${request.reasons.join(' ')}`, {
      remedy: `Mend that. ${remedy}`,
    });
  if (request?.status !== 'awaiting_approval')
    throw new PanError('no_merge_request', `No request to merge ${branch} is waiting.`, { remedy });
  if (requireBranchTip(project, branch) !== request.commit)
    throw new PanError('request_outdated', `${branch} has changed since it was checked.`, { remedy });
  requireNoOperation(project);
  if (currentBranch(project) !== request.into)
    throw new PanError(
      'wrong_branch',
      `The request is to merge into ${request.into}, which is not checked out here.`,
      {
        remedy: `Run this in the checkout of ${request.into}.`,
      },
    );
  requireCommittedWork(project);
  return request;
}

/** What the person sees before saying yes. */
export function describeRequest(project: Place, request: MergeRequest): string {
  const { branch, into, commit, squash, checks } = request;
  const hasMoved = requireHead(project) !== request.into_commit;
  const sections = [
    `${squash ? 'Squash' : 'Merge'} ${branch} into ${into}:`,
    git(project, 'log', '--format=  %h %s', '--max-count=20', `HEAD..${commit}`),
    git(project, 'diff', '--no-color', '--stat', '--stat-count=20', `HEAD...${commit}`),
    checks.join('\n'),
    hasMoved ? `${into} has moved since then, so this very combination is untested.` : '',
  ];
  // A commit's subject must not be able to redraw the terminal on which it is approved.
  return sections
    .filter(Boolean)
    .join('\n\n')
    .replaceAll(/(?!\n)\p{Cc}/gu, ' ');
}

export function notMerged({ branch, into, request_id }: MergeRequest): Merged {
  return { merged: false, branch, into, hash: null, request_id };
}

export function carryOut(project: Place, request: MergeRequest): Merged {
  const { branch, commit, squash } = request;
  const message = ['-m', `Merge ${branch}`];
  let result = runGit(project, [
    'merge',
    '--quiet',
    ...(squash ? ['--ff', '--squash'] : ['--no-ff', ...message]),
    commit,
  ]);
  if (squash && result.status === 0) result = runGit(project, ['commit', '--quiet', ...message]);
  if (result.status !== 0) {
    const [files, complaint] = [conflictedFiles(project), complaintOf(result)];
    runGit(project, ['reset', '--quiet', '--merge']);
    if (files.length === 0)
      throw new PanError('git_failed', `Nothing was merged: ${complaint}`, { remedy: remedyFor(complaint) });
    const byHand = `Merge ${request.into} into ${branch}, settle the conflicts there, and request again.`;
    throw new PanError('merge_conflict', `Nothing was merged: ${branch} conflicts in ${someNames(files)}.`, {
      remedy: branch.startsWith(TASK_PREFIX)
        ? `${byHand} For a phase of a campaign, /pan:army does that.`
        : byHand,
      data: { files },
    });
  }
  saveRequest(project, { ...request, status: 'merged' });
  return { ...notMerged(request), merged: true, hash: git(project, 'rev-parse', '--short', 'HEAD') };
}
