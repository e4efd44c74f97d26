// When a run ends, and why.
import { counted } from '../../../text/wording';
import { type Cycle, type Run, type Status, totalsOf } from './run';

export type Stop = Pick<Run, 'status' | 'stop_reason' | 'stop_detail'>;

/** These have a list that the engine can see the end of. */
const FINITE = ['security', 'distill', 'prompts'];
/** An optimizing cycle that yields less than this share of the one before is the last. */
const LEAST_YIELD = 0.3;

export const GOING: Stop = { status: 'in_progress', stop_reason: null, stop_detail: null };

export function stop(status: Status, reason: string, detail: string): Stop {
  return { status, stop_reason: reason, stop_detail: detail };
}

export function budgetLeft(run: Run): { all: number; forNewWork: number } {
  const all = run.total_budget - totalsOf(run).points_used;
  const reserve = Math.floor(run.total_budget * run.verify_reserve);
  return { all: Math.max(all, 0), forNewWork: Math.max(all - reserve, 0) };
}

export function limitReached(run: Run): Stop | undefined {
  const { all, forNewWork } = budgetLeft(run);
  if (run.budget_enforce && all === 0)
    return stop('completed', 'budget_cap', `The budget of ${run.total_budget} points is spent.`);
  if (run.budget_enforce && forNewWork === 0)
    return stop(
      'completed',
      'budget_reserve_reached',
      `The last ${counted(all, 'point')} are kept for verification.`,
    );
  return run.cycles.length >= run.max_cycles
    ? stop('completed', 'max_cycles', `The limit of ${counted(run.max_cycles, 'cycle')} is reached.`)
    : undefined;
}

const yieldOf = ({ items_completed: items, points_used: points }: Cycle): number =>
  items / Math.max(points, 1);

export function hasFallenOff([before, last]: readonly Cycle[]): boolean {
  return before !== undefined && last !== undefined && yieldOf(last) < LEAST_YIELD * yieldOf(before);
}

/** `run` holds the cycle already. `harm` says what it did to the tests, if anything. */
export function stopAfter(run: Run, cycle: Cycle, harm: string | undefined): Stop | undefined {
  if (harm) return stop('stopped', 'regression', `Cycle ${cycle.cycle} harmed the tests. ${harm}`);
  const limit = limitReached(run);
  if (limit) return limit;
  // To show that a finding is no fault shortens the list too.
  if (cycle.items_completed + cycle.items_dismissed === 0)
    return stop(
      'stopped',
      'zero_completed',
      `Cycle ${cycle.cycle} finished nothing, so the rest needs a person.`,
    );
  return run.category === 'optimize' && hasFallenOff(run.cycles.slice(-2))
    ? stop(
        'completed',
        'diminishing_returns',
        `Cycle ${cycle.cycle} gained far less for its points than the one before.`,
      )
    : undefined;
}

/** For a plan that came out empty. `left` counts the items that were found all the same. */
export function stopForWantOfWork({ category }: Run, left: number, isCapped: boolean): Stop {
  if (isCapped)
    return stop('completed', 'budget_cap', 'Nothing that is left fits into the rest of the budget.');
  if (left > 0)
    return stop(
      'completed',
      'exhausted',
      `What is left (${counted(left, 'item')}) failed, is blocked, or does not fit the mode or a cycle's budget.`,
    );
  const reason = category && FINITE.includes(category) ? `${category}_complete` : 'no_items';
  return stop('completed', reason, `No ${category ? `${category} ` : ''}work was found.`);
}
