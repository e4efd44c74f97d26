// What a mission needs next, before any cap is applied.
import { spell, terminalCall } from '../../../content/spelling';
import { PanError } from '../../../error';
import { findPhase, type Phase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { askGit } from '../../../platform/git';
import { shellWord } from '../../../text/shell-words';
import type { ReadContext } from '../../../verb/context';
import { nextMove } from '../../lifecycle/next/decide';
import { guidedMove } from '../../lifecycle/next/guide';
import { verifyWork } from '../../lifecycle/next/judging';
import { type AgentStart, engineCall, type Move, start, type Step } from '../../lifecycle/next/move';
import { planPoints } from '../../lifecycle/plan/points';
import { branchTip } from '../../repo/checkout';
import { type MergeRequest, readRequest } from '../../repo/merge-requests';
import type { Mission } from './missions';
import type { Run } from './run';

export type Rest =
  | 'complete'
  | 'awaiting_merge'
  | 'merge_refused'
  | 'blocked'
  | 'needs_user'
  | 'capped'
  | 'stuck'
  | 'queued';

export type Order =
  | { readonly state: 'working'; readonly reason: string; readonly step: Step }
  | { readonly state: Rest; readonly reason: string; readonly step?: undefined };

function orderFrom({ reason, step }: Pick<Move, 'reason' | 'step'>): Order {
  return step ? { state: 'working', reason, step } : { state: 'blocked', reason };
}

/** One mission's damaged file stops that mission alone. */
export function orderFor(context: ReadContext, run: Run, mission: Mission): Order {
  try {
    return nextOrder(context, run, mission);
  } catch (error) {
    if (!(error instanceof PanError)) throw error;
    return { state: 'blocked', reason: error.message };
  }
}

function nextOrder(context: ReadContext, run: Run, { phase, branch, site }: Mission): Order {
  if (!site) {
    const step = { name: 'equip', run: [engineCall(context, `army equip ${phase.number}`)] };
    return orderFrom({ reason: `Phase ${phase.number} has no worktree yet.`, step });
  }
  const own = findPhase(site.tree, phase.id);
  if (branch) return own?.complete ? release(context, run, branch, site, own) : build(site, phase.id);
  return own?.complete
    ? { state: 'complete', reason: `Phase ${phase.number} is complete.` }
    : orderFrom(guidedMove(context, { phase: phase.id, stage: 'execute' }));
}

export function inWorktree(site: ReadContext): string {
  return `Your checkout is ${site.dir}: read, edit and run things only there, and give every engine call --cwd ${shellWord(site.dir)}.`;
}

function build(site: ReadContext, id: Phase['id']): Order {
  const guided = guidedMove(site, { phase: id, stage: undefined });
  // The mission has its branch already, whatever `branching_strategy` says.
  const { reason, step } = guided.step?.name === 'switch_branch' ? nextMove(site, id, undefined) : guided;
  return orderFrom({ reason, step: step && movedTo(site, step) });
}

/** The step as it is done from the user's checkout. One builder at a time has the worktree to itself. */
function movedTo(site: ReadContext, { name, run, agents, ask, after }: Step): Step {
  const there = (call: string): string => `${call} --cwd ${shellWord(site.dir)}`;
  const withCalls = (text: string): string =>
    text.replaceAll(/`([^`]+)`/g, (span, call: string) =>
      call.startsWith(spell('pan-tools ')) ? `\`${there(call)}\`` : span,
    );
  return {
    name,
    run: run?.map(there),
    agents: agents
      ?.slice(0, name === 'execute_plans' ? 1 : undefined)
      .map((agent) => ({ ...agent, prompt: `${inWorktree(site)} ${withCalls(agent.prompt)}` })),
    ask,
    after: after && withCalls(after),
  };
}

/** For an agent whose first call is not a brief. */
export function startWith(context: ReadContext, role: string, task: string, words: string): AgentStart {
  return { ...start(context, role, task), prompt: `${task} Start with \`${engineCall(context, words)}\`.` };
}

/** From a phase that is complete on its branch to a request that a person can carry out. */
function release(
  context: ReadContext,
  { into }: Run,
  branch: string,
  site: ReadContext,
  phase: Phase,
): Order {
  const request = readRequest(context.project, branch);
  const call = `merge request ${branch} --into ${shellWord(into ?? '')} --squash`;
  if (request?.into === into && request.commit === branchTip(context.project, branch)) {
    const standing = whileItStands(context, request, site, phase);
    if (standing) return standing;
    // Its release note is written, so no agent is needed.
    if (request.status !== 'refused')
      return orderFrom({
        reason: `${into} has changed since ${branch} was checked against it.`,
        step: { name: 'recheck', run: [engineCall(context, call)] },
      });
  }
  // Catching up changes the code that was verified, and the request's gate would refuse it as it would an open phase.
  const asOpen = { ...phase, complete: false };
  const { action, reason, step } = verifyWork(site, asOpen, readPhasePlans(site.tree, phase), false);
  if (request && action === 'verify' && step) return orderFrom({ reason, step: movedTo(site, step) });
  const agents = [
    startWith(context, 'release', `Prepare ${branch}, checked out in ${site.dir}, for merging.`, call),
  ];
  return orderFrom({ reason: `The work on ${branch} is complete.`, step: { name: 'release', agents } });
}

/** What follows from a request, unless its target has moved so that the answer may be another. */
function whileItStands(
  context: ReadContext,
  request: MergeRequest,
  site: ReadContext,
  phase: Phase,
): Order | undefined {
  const { project, tree } = context;
  const { branch, into, into_commit: checkedAt } = request;
  if (request.status !== 'refused') {
    const outsidePlan = ['.', `:(exclude)${tree.root.treeDir}`];
    const hasMoved =
      request.status !== 'merged' &&
      askGit(project, 'diff', '--name-only', checkedAt, `refs/heads/${into}`, '--', ...outsidePlan);
    const reason = `To merge it, run \`${terminalCall(`merge confirm ${branch}`)}\` in a terminal.`;
    return hasMoved ? undefined : { state: 'awaiting_merge', reason };
  }
  if (checkedAt !== branchTip(project, into)) return undefined;
  const reason = request.reasons.join(' ');
  if (!request.conflicts && !request.breaks_tests) return { state: 'merge_refused', reason };
  return orderFrom({ reason, step: catchUp(context, request, site, phase) });
}

function catchUp(
  context: ReadContext,
  { into, reasons }: MergeRequest,
  site: ReadContext,
  phase: Phase,
): Step {
  const prompt = [
    inWorktree(site),
    `You have no plan this time, and write no summary. Phase ${phase.number} is built here, and does not yet work together with ${into}:`,
    ...reasons,
    `Run \`git merge --no-commit ${shellWord(into)}\` there. Settle each conflict and mend each failing test, so that what both sides built still works.`,
    'Once the tests pass, `git add` the files and commit them with `git commit -m`.',
    'If the two cannot both hold, run `git merge --abort` and say what has to be decided.',
  ].join(' ');
  return { name: 'catch_up', agents: [{ ...start(context, 'executor', ''), prompt }] };
}

/** A builder costs the points of its plan, each time that it is started. */
export function pointsOf({ phase, site }: Mission, { agent, prompt }: AgentStart): number {
  const own = agent === 'pan-executor' && site && findPhase(site.tree, phase.id);
  const plan = own && readPhasePlans(site.tree, own).find(({ id }) => prompt.includes(`plan ${id}.`));
  return plan ? planPoints(site.tree, plan) : 0;
}
