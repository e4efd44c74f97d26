// What a mission needs next, before any cap is applied.
import { spell } from '../../../content/spelling';
import { PanError } from '../../../error';
import { findPhase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { shellWord } from '../../../text/shell-words';
import type { ReadContext } from '../../../verb/context';
import { nextMove } from '../../lifecycle/next/decide';
import { guidedMove } from '../../lifecycle/next/guide';
import { type AgentStart, engineCall, type Move, start, type Step } from '../../lifecycle/next/move';
import { planPoints } from '../../lifecycle/plan/points';
import { branchTip } from '../../repo/checkout';
import { readRequest } from '../../repo/merge-requests';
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
  const isComplete = findPhase(site.tree, phase.id)?.complete;
  if (branch) return isComplete ? release(context, run, branch, site) : build(site, phase.id);
  return isComplete
    ? { state: 'complete', reason: `Phase ${phase.number} is complete.` }
    : orderFrom(guidedMove(context, { phase: phase.id, stage: 'execute' }));
}

export function inWorktree(site: ReadContext): string {
  return `Your checkout is ${site.dir}: read, edit and run things only there, and give every engine call --cwd ${shellWord(site.dir)}.`;
}

function build(site: ReadContext, id: Mission['phase']['id']): Order {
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

function release(context: ReadContext, { into }: Run, branch: string, site: ReadContext): Order {
  const request = readRequest(context.project, branch);
  const isCurrent = request?.into === into && request.commit === branchTip(context.project, branch);
  if (isCurrent && request.status !== 'refused')
    return {
      state: 'awaiting_merge',
      reason: `To merge it, run \`${engineCall(context, `merge confirm ${branch}`)}\` in a terminal.`,
    };
  // What was refused may pass once the target has moved.
  if (isCurrent && request.into_commit === branchTip(context.project, request.into))
    return { state: 'merge_refused', reason: request.reasons.join(' ') };
  const call = `merge request ${branch} --into ${shellWord(into ?? '')} --squash`;
  const agents = [
    startWith(context, 'release', `Prepare ${branch}, checked out in ${site.dir}, for merging.`, call),
  ];
  return orderFrom({ reason: `The work on ${branch} is complete.`, step: { name: 'release', agents } });
}

/** A builder costs the points of its plan, each time that it is started. */
export function pointsOf({ phase, site }: Mission, { agent, prompt }: AgentStart): number {
  const own = agent === 'pan-executor' && site && findPhase(site.tree, phase.id);
  const plan = own && readPhasePlans(site.tree, own).find(({ id }) => prompt.includes(`plan ${id}.`));
  return plan ? planPoints(site.tree, plan) : 0;
}
