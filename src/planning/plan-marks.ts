// The keys with which the engine marks a plan as submitted and its summary as closed.
import { asBoolean } from '../text/data';
import type { PhasePlanHead, PlanHead } from './plan';
import { readSummary } from './summary';
import type { Tree } from './tree';

export const PLANNED_AT = 'planned_commit';
/** The summary's template leaves this key out, and `plan close` adds it. */
export const CLOSED_ON = 'completed';

/** True in a plan that the engine wrote, until a planner submits it. */
export const LEAN = 'lean';
/** A digest of such a plan's body as the engine wrote it. */
export const LEAN_DIGEST = 'lean_digest';

export function isLean({ frontmatter }: PlanHead): boolean {
  return asBoolean(frontmatter.data[LEAN]) === true;
}

/** Plans that other tools wrote were never submitted, and are held only to the rules that they knew. */
export function isSubmitted({ frontmatter }: PlanHead): boolean {
  return Object.hasOwn(frontmatter.data, PLANNED_AT);
}

/** A summary that its executor wrote but did not get past `plan close`. */
export function isLeftUnclosed(tree: Tree, plan: PhasePlanHead): boolean {
  if (!plan.summaryPath || !isSubmitted(plan)) return false;
  return !Object.hasOwn(readSummary(tree, plan.summaryPath).frontmatter.data, CLOSED_ON);
}
