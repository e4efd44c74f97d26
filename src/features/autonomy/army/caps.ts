// The limits of a run, held by handing out no step that would pass them.
import { setting } from '../../../planning/config';
import type { Tree } from '../../../planning/tree';
import { today } from '../../../platform/clock';
import { counted } from '../../../text/wording';
import { priceRemedy } from '../../telemetry/cost/rates';
import { unpricedModels } from '../../telemetry/cost/report';
import { readSpending, sumOf } from '../../telemetry/cost/spending';
import { abortWords, isAborted } from '../abort';
import type { Mission } from './missions';
import { type Order, pointsOf } from './orders';
import { agentsIn, handedFor, pointsIn, type Run } from './run';
import { pointsToday, readSchedule } from './schedule';

const TRIES = 2;

/** Why the whole run must stop. */
export function haltOf(tree: Tree, run: Run): string | undefined {
  if (isAborted(tree.root)) return abortWords(tree.root);
  const schedule = run.scheduled ? readSchedule(tree) : undefined;
  if (schedule && (schedule.paused || !schedule.enabled)) return 'The campaign was paused or turned off.';
  const periods = [
    ['budget.max_usd_run', run.started_at],
    ['budget.max_usd_day', today()],
  ] as const;
  for (const [key, since] of periods) {
    const cap = setting(tree, key);
    if (cap === null) continue;
    const { rows } = readSpending(tree, ({ ts }) => ts >= since);
    const cost = sumOf(rows).cost ?? 0;
    if (cost >= cap) return `$${cost.toFixed(2)} is spent, and ${key} is ${cap}.`;
    // A row that names no model cannot be given a price, and would stop every run.
    const unpriced = unpricedModels(rows.filter(({ model }) => model));
    if (unpriced.length > 0)
      return `${key} cannot be kept to, as there is no price for ${unpriced.join(', ')}. ${priceRemedy(unpriced)}`;
  }
  return undefined;
}

interface Allowance {
  readonly name: string;
  readonly left: number;
}

function pointsLeft(tree: Tree, run: Run, phase: string): Allowance[] {
  const schedule = run.scheduled ? readSchedule(tree) : undefined;
  const allowances = [
    setting(tree, 'budget.enforce') && {
      name: 'budget.default_points',
      left: setting(tree, 'budget.default_points') - pointsIn(handedFor(run, phase)),
    },
    schedule?.enforce_budget && {
      name: "the campaign's daily budget",
      left: schedule.daily_budget - pointsToday(schedule) - pointsIn(run.handed),
    },
  ];
  return allowances.flatMap((allowance) => allowance || []);
}

/** The order with as many of its agents as the caps allow, or else the reason why it has to wait. */
export function withinCaps(tree: Tree, run: Run, mission: Mission, order: Order): Order {
  const { step, reason } = order;
  if (!step) return order;
  const handed = handedFor(run, mission.phase.number);
  const repeats = handed.slice(-TRIES).filter((one) => one.step === step.name && one.reason === reason);
  if (repeats.length === TRIES)
    return {
      state: 'stuck',
      reason: `The step ${step.name} was tried twice, and changed nothing. ${reason}`,
    };
  if (!step.agents?.length) return order;

  const most = setting(tree, 'army.max_spawns');
  const room = most - agentsIn(handed).length;
  if (room <= 0)
    return {
      state: 'capped',
      reason: `It has had its ${counted(most, 'agent')} for this run (army.max_spawns). ${reason}`,
    };
  const [tightest] = pointsLeft(tree, run, mission.phase.number).sort((a, b) => a.left - b.left);
  let left = Math.max(0, tightest?.left ?? Infinity);
  const agents = step.agents.slice(0, room).filter((agent) => (left -= pointsOf(mission, agent)) >= 0);
  return agents.length > 0
    ? { state: 'working', reason, step: { ...step, agents } }
    : {
        state: 'capped',
        reason: `Its next plan costs more points than ${tightest?.name} has left. ${reason}`,
      };
}
