import type { Phase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import type { Tree } from '../../../planning/tree';
import { planSetProblems } from './plan-set';
import { allOf, ofPlan, type Problems } from './problems';
import { reviewFocusProblems } from './review-focus';
import { structureProblems } from './structure';

/** All that a program can find wrong with a phase's plans. One that has a summary is history, and is left be. */
export function planProblems(tree: Tree, phase: Phase): Problems {
  const plans = readPhasePlans(tree, phase);
  return allOf([
    ...plans
      .filter(({ summaryPath }) => !summaryPath)
      .map((plan) => ofPlan(plan.id, allOf([structureProblems(plan), reviewFocusProblems(plan)]))),
    planSetProblems(tree, phase, plans),
  ]);
}
