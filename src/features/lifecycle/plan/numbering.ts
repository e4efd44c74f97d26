// The numbers and file names that a phase's new plans get.
import { planNumber } from '../../../planning/phase-folders';
import { padPhase } from '../../../planning/phase-id';
import { type Phase, phaseDir } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';

/** Padded. `skipped` is how many other new plans come before it. */
export function nextPlanNumber({ plans }: Phase, skipped = 0): string {
  const highest = Math.max(0, ...plans.map(({ id }) => Number.parseInt(planNumber(id) ?? '1', 10)));
  return padPhase(String(highest + skipped + 1));
}

export function newPlanPath(tree: Tree, phase: Phase, number = nextPlanNumber(phase)): string {
  return `${phaseDir(tree, phase)}/${phase.padded}-${number}-${tree.markdownName('plan')}`;
}
