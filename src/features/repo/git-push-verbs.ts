import { PanError } from '../../error';
import { askGit, runGit } from '../../platform/git';
import { optional, text, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import {
  complaintOf,
  remedyFor,
  requireBranch,
  requireBranchTip,
  requireHead,
  requireNoOperation,
} from './checkout';
import { remoteFlag, requireRemote } from './remotes';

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

export const verbs = [push];
