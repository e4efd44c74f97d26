// Whether a phase's plans work as a set: coverage, dependencies and waves.
import { comparePhaseIds, leadingPhaseId } from '../../../planning/phase-id';
import { findPhase, type Phase } from '../../../planning/phases';
import { findPlanIn, type PhasePlan } from '../../../planning/plan';
import { findRequirement, readRequirements } from '../../../planning/requirements';
import type { Tree } from '../../../planning/tree';
import { groupBy } from '../../../text/groups';
import { requirementCoverage } from './coverage';
import { declaredPath } from './declared';
import { allOf, ofPlan, type Problems } from './problems';

export function planSetProblems(tree: Tree, phase: Phase, plans: readonly PhasePlan[]): Problems {
  if (plans.length === 0)
    return { errors: [`Phase ${phase.number} has no plans. Write at least one.`], warnings: [] };
  return allOf([
    coverageProblems(tree, phase, plans),
    ...plans.map((plan) => ofPlan(plan.id, dependencyProblems(tree, phase, plans, plan))),
    { errors: [...cycles(phase, plans), ...sharedFiles(plans)], warnings: waveGaps(plans) },
  ]);
}

function coverageProblems(tree: Tree, phase: Phase, plans: readonly PhasePlan[]): Problems {
  const requirements = readRequirements(tree);
  return {
    errors: requirementCoverage(tree, phase, plans).unclaimed.map(
      (id) =>
        `No plan claims ${id}. Add it to "requirements" in the plan that delivers it, or write a plan that does.`,
    ),
    warnings: plans.flatMap((plan) =>
      plan.requirements
        .filter((id) => requirements && !findRequirement(requirements, id))
        .map(
          (id) =>
            `Plan ${plan.id}: It claims ${id}, which ${requirements?.path} does not define. Check the id.`,
        ),
    ),
  };
}

function dependencyProblems(
  tree: Tree,
  phase: Phase,
  plans: readonly PhasePlan[],
  plan: PhasePlan,
): Problems {
  const problems: Problems = { errors: [], warnings: [] };
  for (const reference of plan.dependsOn) {
    const sibling = findPlanIn(phase, plans, reference);
    const otherId = /^[\w.]+-\d/.test(reference) ? leadingPhaseId(reference) : undefined;
    const other = otherId && otherId !== phase.id ? findPhase(tree, otherId) : undefined;
    const problem = (text: string): number => problems.errors.push(`It depends on ${text}`);
    if (sibling === plan) problem('itself. Take that out of depends_on.');
    else if (sibling) {
      // A plan that is done can be waited for from any wave, as plans that close gaps do.
      if (sibling.wave >= plan.wave && !sibling.summaryPath)
        problem(
          `${sibling.id}, which is in wave ${sibling.wave}. Move it to wave ${sibling.wave + 1} or later.`,
        );
    } else if (other && !other.complete && comparePhaseIds(other.id, phase.id) > 0)
      problem(`${reference}, which belongs to a later phase. Move that work here, or drop the dependency.`);
    else if (
      other
        ? !findPlanIn(other, other.plans, reference) && !other.complete
        : /^[\d.]+[a-z]?(?:-\d+[a-z]?)?$/i.test(reference)
    )
      problem(`${reference}, which does not exist. This phase has ${plans.map(({ id }) => id).join(', ')}.`);
    else if (!other)
      problems.warnings.push(`"${reference}" in depends_on is no plan's id, so nothing waits for it.`);
  }
  return problems;
}

function cycles(phase: Phase, plans: readonly PhasePlan[]): string[] {
  const found: string[] = [];
  const visited = new Set<PhasePlan>();
  const visit = (plan: PhasePlan, trail: readonly PhasePlan[]): void => {
    if (trail.includes(plan)) {
      const circle = [...trail.slice(trail.indexOf(plan)), plan].map(({ id }) => id).join(' -> ');
      found.push(`Plans wait for each other in a cycle: ${circle}. Drop one of these dependencies.`);
    }
    if (visited.has(plan)) return;
    visited.add(plan);
    for (const reference of plan.dependsOn) {
      const next = findPlanIn(phase, plans, reference);
      if (next && next !== plan) visit(next, [...trail, plan]);
    }
  };
  for (const plan of plans) visit(plan, []);
  return found;
}

/** The plans of a wave run at once, in one checkout. */
function sharedFiles(plans: readonly PhasePlan[]): string[] {
  const claims = plans
    .filter(({ summaryPath }) => !summaryPath)
    .flatMap(({ id, wave, filesModified }) =>
      [...new Set(filesModified.map(declaredPath))].map((path) => ({ id, wave, path })),
    );
  return [...groupBy(claims, ({ wave, path }) => `${wave} ${path}`).values()].flatMap(([first, ...others]) =>
    first && others.length > 0
      ? `Plans ${[first, ...others].map(({ id }) => id).join(' and ')} are in wave ${first.wave} and all change ${first.path}. Give the file to one, or move one to a later wave.`
      : [],
  );
}

function waveGaps(plans: readonly PhasePlan[]): string[] {
  const waves = new Set(plans.map(({ wave }) => wave));
  return [...waves]
    .filter((wave) => wave > 1 && !waves.has(wave - 1))
    .map((wave) => `There is a wave ${wave} but no wave ${wave - 1}. Number the waves without gaps.`);
}
