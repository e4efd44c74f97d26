// The moves that lead to checked plans.
import { setting } from '../../../planning/config';
import { outdatedBy } from '../../../planning/outdated';
import type { Phase } from '../../../planning/phases';
import type { PhasePlan } from '../../../planning/plan';
import { isSubmitted } from '../../../planning/plan-marks';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { judgeStanding } from '../../evidence/findings/standing';
import { requirementCoverage } from '../../evidence/plans/coverage';
import { planProblems } from '../../evidence/plans/plan-problems';
import { engineCall, type Move, start, type Step } from './move';
import { blocking, referToUser } from './open-findings';

export function writePlans(context: ReadContext, phase: Phase): Move {
  const step = {
    name: 'write_plans',
    agents: [start(context, 'planner', `Plan phase ${phase.number}.`, phase.number)],
  };
  return planMove(phase, `Phase ${phase.number} has no plans.`, step);
}

export function planGaps(context: ReadContext, phase: Phase, reason: string): Move {
  const step = {
    name: 'plan_gaps',
    agents: [start(context, 'planner', `Plan the mending of phase ${phase.number}.`, phase.number)],
  };
  return { action: 'plan_gaps', reason, command: `/pan:plan-phase ${phase.number} --gaps`, step };
}

function planMove(phase: Phase, reason: string, step: Step): Move {
  return { action: 'plan', reason, command: `/pan:plan-phase ${phase.number}`, step };
}

/** Each check after the first follows a revision, so this bounds what a stubborn disagreement can cost. */
function allowedChecks({ tree }: ReadContext): number {
  return setting(tree, 'model_profile') === 'quality' || setting(tree, 'workflow.ceremony') === 'full'
    ? 3
    : 2;
}

/** Undefined unless a change of course has overtaken one of the plans. */
export function reviseOutdated(
  context: ReadContext,
  phase: Phase,
  waiting: readonly PhasePlan[],
): Move | undefined {
  const plan = waiting.find((each) => outdatedBy(each).length > 0);
  return plan && revise(context, phase, `Plan ${plan.id} is outdated: ${outdatedBy(plan).join(', and ')}.`);
}

/** A requirement may have come to the phase after its plans were built. */
export function planUnclaimed(
  context: ReadContext,
  phase: Phase,
  plans: readonly PhasePlan[],
): Move | undefined {
  const { unclaimed } = requirementCoverage(context.tree, phase, plans);
  if (unclaimed.length === 0 || !plans.some(isSubmitted)) return undefined;
  return planGaps(context, phase, `No plan of phase ${phase.number} claims ${unclaimed.join(', ')}.`);
}

/** What the plans that are still to be executed need first. Undefined if they are ready. */
export function preparePlans(
  context: ReadContext,
  phase: Phase,
  waiting: readonly PhasePlan[],
): Move | undefined {
  const { tree } = context;
  const { errors } = planProblems(tree, phase);
  if (errors.length > 0)
    return revise(context, phase, `The plans have ${counted(errors.length, 'problem')} of form.`);
  const run = waiting.every(isSubmitted) ? undefined : [engineCall(context, `plan submit ${phase.number}`)];
  if (!setting(tree, 'workflow.plan_check'))
    return run && planMove(phase, 'The plans have not been submitted.', { name: 'submit_plans', run });

  const check = judgeStanding(context, phase, 'pan-plan-checker');
  if (!run && check.outcome !== undefined && check.coversPlans) return answerObjections(context, phase);
  const agents = [start(context, 'plan-checker', `Check the plans of phase ${phase.number}.`, phase.number)];
  const reason = check.outcome
    ? `The plans have changed since ${check.failures > 0 ? `check ${check.failures}` : 'they were checked'}.`
    : 'The plans have not been checked.';
  return planMove(phase, reason, { name: 'check_plans', run, agents });
}

/** What the checker's open objections to the present plans call for. Undefined if there are none. */
function answerObjections(context: ReadContext, phase: Phase): Move | undefined {
  const check = judgeStanding(context, phase, 'pan-plan-checker');
  const objections = check.coversPlans ? blocking(check.open) : [];
  if (objections.length === 0) return undefined;
  const reason = `Check ${check.failures} left ${counted(objections.length, 'serious finding')}.`;
  if (check.failures < allowedChecks(context)) return revise(context, phase, reason);
  return planMove(
    phase,
    reason,
    referToUser(
      context,
      objections,
      start(context, 'planner', `Revise the plans of phase ${phase.number}.`, phase.number),
    ),
  );
}

export function revise(context: ReadContext, phase: Phase, reason: string): Move {
  return planMove(phase, reason, {
    name: 'revise_plans',
    agents: [start(context, 'planner', `Revise the plans of phase ${phase.number}.`, phase.number)],
  });
}
