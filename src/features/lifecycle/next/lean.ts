// The moves of a lean phase: the engine plans and checks it, and the session that asks builds it.
import { outdatedBy } from '../../../planning/outdated';
import type { Phase } from '../../../planning/phases';
import { type PhasePlan, readPhasePlans } from '../../../planning/plan';
import { isLean } from '../../../planning/plan-marks';
import type { ReadContext } from '../../../verb/context';
import { hasBegun } from '../../evidence/changes/baseline';
import { leanPlanErrors, wasEdited } from '../sizing/lean-plans';
import { sizePhase } from '../sizing/size';
import { waitForDependencies } from './executing';
import { engineCall, type Move, type Step } from './move';
import { revise } from './planning';

const leanCommand = ({ number }: Phase): string => `/pan:exec-lean ${number}`;

function byTheEngine(context: ReadContext, phase: Phase, reason: string): Move {
  const step = { name: 'plan_lean', run: [engineCall(context, `size phase-plan ${phase.number} --short`)] };
  return { action: 'plan', reason, command: leanCommand(phase), step };
}

/** For a phase without plans. Undefined if it needs a planner. */
export function planIfLean(context: ReadContext, phase: Phase, isToBeBuilt: boolean): Move | undefined {
  const { path, reasons } = sizePhase(context, phase);
  if (path === 'full') return undefined;
  return (
    (isToBeBuilt ? waitForDependencies(context, phase) : undefined) ??
    byTheEngine(
      context,
      phase,
      `Phase ${phase.number} has no plans, and is lean: it needs no planner. ${reasons.join(' ')}`,
    )
  );
}

/** What the engine's own unbuilt plans need first. Undefined if they are ready. */
export function prepareLeanPlans(
  context: ReadContext,
  phase: Phase,
  waiting: readonly PhasePlan[],
): Move | undefined {
  const { path, reasons } = sizePhase(context, phase);
  const changes = [...new Set(waiting.flatMap(outdatedBy))];
  if (path === 'lean' && changes.length > 0)
    return (waiting.some(wasEdited) ? revise : byTheEngine)(
      context,
      phase,
      `The plans were written before ${changes.join(', and ')}.`,
    );
  if (path === 'full' && (!hasBegun(context.tree, phase) || changes.length > 0))
    return revise(context, phase, `Phase ${phase.number} is no longer lean. ${reasons.join(' ')}`);
  const [error] = leanPlanErrors(context.tree, phase);
  return error ? revise(context, phase, error) : undefined;
}

/** Points a lean phase's moves to its own command. `isLeanRun` is for that command's own calls. */
export function sizedMove(context: ReadContext, phase: Phase, move: Move, isLeanRun: boolean): Move {
  if (move.command === leanCommand(phase) || move.action === 'stop') return move;
  const isLeanPhase = readPhasePlans(context.tree, phase).some(isLean) && move.action !== 'plan';
  if (isLeanPhase) {
    const command = move.command === `/pan:exec-phase ${phase.number}` ? leanCommand(phase) : move.command;
    return { ...move, command, step: isLeanRun && move.step ? inThisContext(move.step) : move.step };
  }
  if (!isLeanRun) return move;
  const why = phase.plans.length === 0 ? ` ${sizePhase(context, phase).reasons.join(' ')}` : '';
  return {
    ...move,
    step: undefined,
    reason: `Phase ${phase.number} takes the full path.${why} ${move.reason}`,
  };
}

/** The session gets the brief that an executor would. Judges stay fresh, since nobody should judge their own work. */
function inThisContext(step: Step): Step {
  const executor = step.agents?.find(({ agent }) => agent === 'pan-executor');
  const brief = executor && /`([^`]+)`/.exec(executor.prompt)?.[1];
  return brief ? { name: 'build', run: [...(step.run ?? []), brief] } : step;
}
