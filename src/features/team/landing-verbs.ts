import { terminalCall } from '../../content/spelling';
import { PanError } from '../../error';
import { timestamp } from '../../platform/clock';
import type { Place } from '../../platform/environment';
import { askGit } from '../../platform/git';
import { isAncestor } from '../../platform/git-objects';
import { sha256 } from '../../platform/hash';
import { canAsk, withQuestions } from '../../platform/questions';
import { aligned } from '../../text/wording';
import { many, optional, phaseId, text, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { branchTip, requireBranchTip, requireCommitAt, requireHead } from '../repo/checkout';
import { allRequests, type MergeRequest, REQUEST_VERSION, saveRequest } from '../repo/merge-requests';
import { allWorktrees } from '../repo/worktrees';
import { carryOut, describeRequest, type Merged, notMerged, readyRequest } from './landing/confirm';
import { type Preflight, preflight } from './landing/preflight';
import { examineBranch } from './landing/request';
import { type Repair, repairAndCommit, repairLines } from './merging/repair';

/** Set by a person, in the MCP server's environment, to the id of each request that they approve. */
export const APPROVAL_VARIABLE = 'PAN_MERGE_APPROVAL';

const tryBranches = defineVerb({
  name: 'worktree preflight',
  summary: 'Merge branches in a throwaway checkout and run the tests, to see whether they work together',
  effect: 'external',
  tree: 'optional',
  flags: {
    branches: many(text('The branches, separated by spaces or commas')),
    base: optional(text('What to merge them into (default: HEAD)')),
    test: optional(text("The test command (default: the project's)")),
  },
  examples: ['worktree preflight --branches army/search army/late-fees'],
  async orchestrate({ branches, base, test }, context) {
    const { project, dryRun } = context;
    const head = requireHead(project);
    const names = [...new Set(branches.flatMap((list) => list.split(',')).filter(Boolean))];
    const tips = names.map((name) => ({ name, commit: requireCommitAt(project, name) }));
    const start = base ? requireCommitAt(project, base) : head;
    const outcome: Partial<Preflight> = dryRun ? {} : await preflight(context, start, tips, test);
    return { verdict: null, summary: 'Nothing was run.', ...outcome, base: start, branches: names };
  },
  raw: ({ verdict, summary }) => `${verdict ?? 'dry_run'}\n${summary}`,
  passes: ({ verdict }) => verdict === null || verdict === 'clean' || verdict === 'no_test',
});

/** The branch of the main checkout, unless that is the one to be merged. */
function defaultTarget(project: Place, branch: string): string {
  const remoteHead = askGit(project, 'symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD');
  const candidates = [allWorktrees(project)[0]?.branch, remoteHead?.replace('refs/remotes/origin/', '')];
  const target = [...candidates, 'main', 'master'].find(
    (name) => name && name !== branch && branchTip(project, name),
  );
  if (target) return target;
  throw new PanError('no_target', `It is not clear what ${branch} is to be merged into.`, {
    remedy: 'Name that branch with --into.',
  });
}

const confirming = (branch: string): string => `\`${terminalCall(`merge confirm ${branch}`)}\``;

const request = defineVerb({
  name: 'merge request',
  summary: 'Check a branch, and ask a person to merge it',
  effect: 'external',
  tree: 'optional',
  args: { branch: text('The branch to merge') },
  flags: {
    into: optional(text("The branch to merge it into (default: the main checkout's, or else main)")),
    phase: optional(phaseId('Gate this phase too, beside those that the branch marks complete')),
    squash: toggle('Ask for one commit, in place of a merge commit'),
  },
  examples: ['merge request army/late-fees', 'merge request pan/phase-3 --into main --squash'],
  async orchestrate({ branch, into: given, phase, squash }, context) {
    const { project, dryRun } = context;
    requireHead(project);
    const commit = requireBranchTip(project, branch);
    const into = given ?? defaultTarget(project, branch);
    const target = requireBranchTip(project, into);
    if (isAncestor(project, commit, target))
      throw new PanError('nothing_to_merge', `${into} has every commit of ${branch} already.`, {
        remedy: `Commit the work on ${branch} first.`,
      });
    const findings = dryRun
      ? { checks: [], reasons: ['A preview checks nothing.'] }
      : await examineBranch(context, { name: branch, commit }, target, phase);
    const ok = findings.reasons.length === 0;
    const made: MergeRequest = {
      v: REQUEST_VERSION,
      request_id: sha256([branch, commit, into, squash].join('\0')).slice(0, 20),
      status: ok ? 'awaiting_approval' : 'refused',
      branch,
      commit,
      into,
      into_commit: target,
      squash,
      requested_at: timestamp(),
      ...findings,
    };
    if (!dryRun) saveRequest(project, made);
    const next = ok
      ? `A person merges it by running ${confirming(branch)} in a terminal.`
      : 'Mend that on the branch, and request again.';
    return { ok, ...made, next };
  },
  raw: ({ status, checks, reasons, next }) => [status, ...checks, ...reasons, next].join('\n'),
  passes: ({ ok }) => ok,
});

const list = defineVerb({
  name: 'merge list',
  summary: 'List the requests that wait for a person, and those that were refused',
  effect: 'read',
  tree: 'optional',
  examples: ['merge list --raw'],
  run(_, { project }) {
    requireHead(project);
    const requests = allRequests(project).filter(
      ({ status, branch, commit, into }) =>
        status !== 'merged' &&
        branchTip(project, branch) === commit &&
        !isAncestor(project, commit, `refs/heads/${into}`),
    );
    return { requests, count: requests.length };
  },
  raw: ({ requests }) =>
    aligned(
      requests.map(({ status, branch, into, request_id: id }) => [status, `${branch} into ${into}`, id]),
    ) || 'No request is waiting.',
});

const CONFIRM = {
  name: 'merge confirm',
  effect: 'destructive',
  tree: 'optional',
  args: { branch: text('The branch whose request to carry out') },
  examples: ['merge confirm army/late-fees'],
  raw: ({ merged, branch, into, hash, repair }: Merged & { repair?: Repair | null }): string =>
    merged
      ? [`Merged ${branch} into ${into} as ${hash}.`, ...repairLines(repair)].join('\n')
      : 'Nothing was merged.',
} as const;

// The command line takes no token: whatever a shell can be given, an agent can give it.
const confirm = defineVerb({
  ...CONFIRM,
  summary: 'Merge a requested branch. It asks, so only a person at a terminal can run it',
  async orchestrate({ branch }, context) {
    const { project, dryRun } = context;
    const waiting = readyRequest(project, branch);
    if (dryRun) return notMerged(waiting);
    if (!canAsk())
      throw new PanError('needs_terminal', 'Only a person at a terminal can confirm a merge.', {
        remedy: `Ask the user to run ${confirming(branch)} in a terminal of their own.`,
      });
    const question = `${describeRequest(project, waiting)}\n\nType "merge" to go ahead: `;
    const answer = await withQuestions((ask) => ask(question));
    if (answer?.trim().toLowerCase() !== 'merge') return notMerged(waiting);
    readyRequest(project, branch);
    return { ...carryOut(project, waiting), repair: repairAndCommit(context) };
  },
});

/** For the MCP server alone, whose environment a person sets and no tool call can change. Not in the registry. */
export const confirmByToken = defineVerb({
  ...CONFIRM,
  summary: 'Merge a branch that the user approved elsewhere',
  orchestrate({ branch }, context) {
    const { project, env, dryRun } = context;
    const waiting = readyRequest(project, branch);
    if (!(env[APPROVAL_VARIABLE] ?? '').split(/[\s,]+/).includes(waiting.request_id))
      throw new PanError('approval_missing', `The user has not approved the merge of ${branch}.`, {
        remedy: `Ask the user to run ${confirming(branch)} in a terminal, or to start this server with ${APPROVAL_VARIABLE}=${waiting.request_id}.`,
      });
    return dryRun ? notMerged(waiting) : { ...carryOut(project, waiting), repair: repairAndCommit(context) };
  },
});

export const verbs = [tryBranches, request, list, confirm];
