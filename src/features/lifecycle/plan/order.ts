// Which of a phase's plans can run now, and which have to wait.
import type { Phase } from '../../../planning/phases';
import { findPlanIn, type PhasePlan, readPhasePlans } from '../../../planning/plan';
import type { Tree } from '../../../planning/tree';
import { declaredBy, declaredPath } from '../../evidence/plans/declared';

/** Those that are not built yet. */
export function waitingPlans(tree: Tree, phase: Phase): PhasePlan[] {
  return readPhasePlans(tree, phase).filter(({ summaryPath }) => !summaryPath);
}

/** The plans of the same phase that `plan` depends on. Anything else in `depends_on` is another phase's, or prose. */
export function prerequisitesOf(phase: Phase, plans: readonly PhasePlan[], plan: PhasePlan): PhasePlan[] {
  return plan.dependsOn
    .flatMap((reference) => findPlanIn(phase, plans, reference) ?? [])
    .filter((other) => other !== plan);
}

/** The unfinished plans that depend, directly or not, on those that `references` name. */
export function blockedBy(
  phase: Phase,
  plans: readonly PhasePlan[],
  references: readonly string[],
): PhasePlan[] {
  const failed = references.flatMap((reference) => findPlanIn(phase, plans, reference) ?? []);
  const reached = new Set(failed);
  for (const blocker of reached) {
    for (const plan of plans)
      if (!plan.summaryPath && prerequisitesOf(phase, plans, plan).includes(blocker)) reached.add(plan);
  }
  return plans.filter((plan) => reached.has(plan) && !failed.includes(plan));
}

/**
 * The unfinished plans that can start together, at most `limit`: those of the earliest wave whose
 * prerequisites are done and whose files do not overlap. Empty only if the dependencies run in a circle.
 */
export function nextWave(phase: Phase, plans: readonly PhasePlan[], limit: number): PhasePlan[] {
  const ready = plans.filter(
    (plan) =>
      !plan.summaryPath && prerequisitesOf(phase, plans, plan).every(({ summaryPath }) => summaryPath),
  );
  const wave = Math.min(...ready.map((plan) => plan.wave));
  const chosen: PhasePlan[] = [];
  for (const plan of ready) {
    const overlaps = chosen.some((other) => touches(plan, other) || touches(other, plan));
    if (plan.wave === wave && !overlaps && chosen.length < limit) chosen.push(plan);
  }
  return chosen;
}

/** However the two spell the file, and also through a folder or a wildcard. */
function touches(plan: PhasePlan, other: PhasePlan): boolean {
  return plan.filesModified.map(declaredPath).some(declaredBy([other]));
}
