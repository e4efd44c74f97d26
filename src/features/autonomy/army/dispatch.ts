// Hands out the next step of every mission, and counts it.
import { TARGETS } from '../../../hosts/all';
import { servedHost } from '../../../hosts/served';
import { agentLimit } from '../../../planning/config';
import type { PhaseId } from '../../../planning/phase-id';
import type { ReadContext } from '../../../verb/context';
import { isUnattended } from '../../lifecycle/next/gates';
import type { Step } from '../../lifecycle/next/move';
import { haltOf, withinCaps } from './caps';
import { type Mission, missionsOf } from './missions';
import { type Order, orderFor, pointsOf, startWith } from './orders';
import { agentsIn, type Handed, handedFor, pointsIn, type Run } from './run';
import { COORDINATOR } from './squads';

export interface MissionReport {
  readonly phase: string;
  readonly name: string;
  readonly branch: string | null;
  readonly state: Order['state'];
  readonly reason: string;
  readonly spawns: number;
  readonly points: number;
}

export interface Dispatch {
  readonly run: Run;
  readonly step: Step | undefined;
  readonly halt: string | undefined;
  readonly missions: readonly MissionReport[];
  readonly waiting: readonly string[];
}

function reportOn(run: Run, { phase, branch }: Mission, { state, reason }: Order): MissionReport {
  const handed = handedFor(run, phase.number);
  const counts = { spawns: agentsIn(handed).length, points: pointsIn(handed) };
  return { phase: phase.number, name: phase.name, branch, state, reason, ...counts };
}

function hostNests(): boolean {
  return TARGETS.find(({ id }) => id === servedHost()?.host)?.nestsAgents ?? true;
}

function delegated(context: ReadContext, { phase }: Mission, order: Order): Order {
  if (!order.step?.agents?.length || order.step.name === 'release') return order;
  const agents = [
    startWith(
      context,
      'conductor',
      `Conduct phase ${phase.number}.`,
      `army next --conducting ${phase.number}`,
    ),
  ];
  return { state: 'working', reason: order.reason, step: { name: 'conduct', agents } };
}

/** `conducting` is the phase of the conductor that asks, if it is not the user's session. */
export function dispatch(context: ReadContext, before: Run, conducting: PhaseId | undefined): Dispatch {
  const { tree } = context;
  const { missions, waiting } = missionsOf(context, before);
  const halt = haltOf(tree, before);
  const slots = agentLimit(tree);
  const canAsk = !conducting && !before.scheduled && !isUnattended(context);
  // This is the cap on depth. Conductors go out only before any agent has, when none can be the one that asks.
  const delegates = agentsIn(before.handed).length === 0 && hostNests();
  const steps: Step[] = [];
  let run = before;

  const admitted = (mission: Mission, order: Order): Order => {
    const { step, reason } = order;
    if (!step) return order;
    if (halt) return { state: 'capped', reason: halt };
    if (step.ask && !canAsk) return { state: 'needs_user', reason: `${reason}\n${step.ask}` };
    // The session closes a phase in the user's own checkout, since it may have a deep review to do first.
    const isSessions = conducting && !mission.branch && step.name === 'complete_phase';
    if (isSessions || steps.length >= slots || (step.ask && steps.some(({ ask }) => ask)))
      return { state: 'queued', reason };
    const allowed = withinCaps(tree, run, mission, order);
    return delegates ? delegated(context, mission, allowed) : allowed;
  };

  const reports = missions
    .filter(({ phase }) => (conducting ?? phase.id) === phase.id)
    .map((mission) => {
      const order = admitted(mission, orderFor(context, run, mission));
      if (order.step) {
        const { name, agents = [] } = order.step;
        const handed: Handed = {
          phase: mission.phase.number,
          step: name,
          reason: order.reason,
          agents: agents.map(({ agent }) => agent),
          depth: conducting ? 2 : 1,
          points: agents.reduce((sum, agent) => sum + pointsOf(mission, agent), 0),
        };
        run = { ...run, handed: [...run.handed, handed] };
        steps.push(order.step);
      }
      return reportOn(run, mission, order);
    });
  return { run, step: joined(steps), halt, missions: reports, waiting };
}

function joined(steps: readonly Step[]): Step | undefined {
  if (steps.length <= 1) return steps[0];
  const { ask, after } = steps.find((step) => step.ask) ?? {};
  const [run, agents] = [steps.flatMap((step) => step.run ?? []), steps.flatMap((step) => step.agents ?? [])];
  return {
    name: [...new Set(steps.map(({ name }) => name))].join(', '),
    ...(run.length > 0 && { run }),
    ...(agents.length > 0 && { agents }),
    ask,
    after,
  };
}

export function hasConductor(run: Run, phase: string): boolean {
  return agentsIn(handedFor(run, phase)).includes(COORDINATOR);
}

/** Where each mission stands, with nothing handed out. */
export function standing(context: ReadContext, run: Run): Pick<Dispatch, 'missions' | 'waiting'> {
  const { missions, waiting } = missionsOf(context, run);
  const report = (mission: Mission): MissionReport => {
    const order = orderFor(context, run, mission);
    const { state, reason } = run.ended_at ? withinCaps(context.tree, run, mission, order) : order;
    const waits = order.step?.ask ? 'needs_user' : run.ended_at && state === 'working' && 'queued';
    return { ...reportOn(run, mission, order), state: waits || state, reason };
  };
  return { missions: missions.map(report), waiting };
}
