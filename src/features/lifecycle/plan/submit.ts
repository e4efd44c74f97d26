// Closes the planner's step.
import { PanError } from '../../../error';
import { withoutOutdatedMark } from '../../../planning/outdated';
import { comparePhaseIds, type PhaseId } from '../../../planning/phase-id';
import { openPhases, type Phase, requirePhase } from '../../../planning/phases';
import { type Plan, readPhasePlans } from '../../../planning/plan';
import { isLean, isSubmitted, LEAN, PLANNED_AT } from '../../../planning/plan-marks';
import { planProgressEdits } from '../../../planning/roadmap/edit';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import { movePosition } from '../../../planning/state/position';
import type { EditableTree } from '../../../planning/tree';
import { setFrontmatter } from '../../../text/frontmatter-edit';
import { counted } from '../../../text/wording';
import { planProblems } from '../../evidence/plans/plan-problems';
import { refuseProblems } from '../problems';
import { newPlanPath } from './numbering';

export interface SubmittedPlans {
  readonly submitted: true;
  readonly plans: readonly { id: string; wave: number; objective: string }[];
  readonly warnings: readonly string[];
}

export function headline({ objective }: Plan): string {
  return objective?.split('\n')[0]?.trim() ?? '';
}

/** `head` is the commit that the plans were written against. */
export function submitPlans(tree: EditableTree, id: PhaseId, head: string | undefined): SubmittedPlans {
  const phase = requirePhase(tree, id);
  if (phase.plans.length === 0) {
    throw new PanError('no_plans', `Phase ${phase.number} has no plans.`, {
      remedy: `Write them as ${newPlanPath(tree, phase)} and so on.`,
    });
  }
  const { errors, warnings } = planProblems(tree, phase);
  refuseProblems('plans_invalid', `The plans of phase ${phase.number} are not ready.`, errors, { warnings });
  const plans = readPhasePlans(tree, phase);
  for (const plan of plans.filter(({ summaryPath }) => !summaryPath)) {
    const current = withoutOutdatedMark(plan);
    const text = isLean(plan) ? setFrontmatter(current, [LEAN], false) : current;
    tree.files.write(plan.path, isSubmitted(plan) ? text : setFrontmatter(text, [PLANNED_AT], head ?? null));
  }
  const roadmap = requireRoadmap(tree);
  const headlines = new Map(plans.map((plan) => [plan.id, headline(plan)]));
  tree.edit(
    roadmap,
    planProgressEdits(roadmap, phase, (plan) => headlines.get(plan.id) ?? ''),
  );
  // Planning ahead must not move the position off a phase that is being built, nor a repeat pull it back.
  if (!phase.complete && !isAheadOfTheWork(tree, phase))
    movePosition(tree, id, `Planned phase ${phase.number}: ${counted(plans.length, 'plan')}`);
  return {
    submitted: true,
    plans: plans.map((plan) => ({ id: plan.id, wave: plan.wave, objective: headline(plan) })),
    warnings,
  };
}

function isAheadOfTheWork(tree: EditableTree, phase: Phase): boolean {
  return openPhases(tree).some((other) => comparePhaseIds(other.id, phase.id) < 0 && other.plans.length > 0);
}
