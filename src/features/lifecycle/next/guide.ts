// The next move as a command gets it: the plain one, with the optional steps, confirmations and advancing
// that the project has asked for.
import { setting } from '../../../planning/config';
import { leadingPhaseId, type PhaseId } from '../../../planning/phase-id';
import { type Phase, requirePhase } from '../../../planning/phases';
import type { ReadContext } from '../../../verb/context';
import { switchBranch } from './branching';
import { confirmTransition, confirmWork } from './confirmations';
import { nextMove, type Stage, STAGES } from './decide';
import { isUnattended } from './gates';
import { auditMilestone, openMilestone } from './milestones';
import { ADVANCES_THROUGH, type Move } from './move';
import { designPhase, type Due, mapCode, researchPhase, researchProject } from './preparing';

/** These are off the main road: each has steps only when its own command asks. */
const SIDE_STAGES = ['map', 'research', 'design', 'audit', 'milestone'] as const;
type SideStage = (typeof SIDE_STAGES)[number];
export const ALL_STAGES = [...STAGES, ...SIDE_STAGES];

export interface Request {
  readonly phase: PhaseId | undefined;
  readonly stage: Stage | SideStage | undefined;
  readonly milestone?: string;
  readonly auto?: boolean;
}

export function guidedMove(context: ReadContext, request: Request): Move {
  const { phase: id, stage, auto } = request;
  if (isSideStage(stage)) return sideMove(context, stage, request);
  const move = nextMove(context, id, stage);
  const advances =
    (stage === 'plan' || stage === 'execute') &&
    (auto || setting(context.tree, 'workflow.auto_advance')) &&
    !isUnattended(context);
  const staysPut = !advances || (move.step && move.action !== 'plan_gaps');
  return staysPut ? withDetours(context, move, stage !== undefined) : advance(context, id, move);
}

function isSideStage(stage: Request['stage']): stage is SideStage {
  return SIDE_STAGES.some((side) => side === stage);
}

function phaseOf({ tree }: ReadContext, { phase }: Move): Phase | undefined {
  const id = phase && leadingPhaseId(phase);
  return id ? requirePhase(tree, id) : undefined;
}

function advance(context: ReadContext, id: PhaseId | undefined, stopped: Move): Move {
  const isPast = phaseOf(context, stopped)?.complete ?? false;
  const move = nextMove(context, isPast ? undefined : id, undefined);
  if (!ADVANCES_THROUGH.includes(move.action)) return { ...move, step: undefined };
  const next = isPast ? phaseOf(context, move) : undefined;
  const question = next && confirmTransition(context, next);
  return question ? { ...move, step: question } : withDetours(context, move, true);
}

/** Only a command can put a question to the user, and it is a command that names a stage. */
function withDetours(context: ReadContext, move: Move, mayAsk: boolean): Move {
  const phase = move.step && !move.step.ask ? phaseOf(context, move) : undefined;
  if (!phase) return move;
  if (move.action === 'plan' && phase.plans.length === 0)
    return { ...move, ...(researchPhase(context, phase) ?? designPhase(context, phase, false)) };
  if (move.action !== 'execute') return move;
  const step = (mayAsk ? confirmWork(context, phase) : undefined) ?? switchBranch(context, phase);
  return { ...move, step: step ?? move.step };
}

function sideMove(context: ReadContext, stage: SideStage, { phase: id, milestone }: Request): Move {
  const move = nextMove(context, id, undefined);
  const phase = phaseOf(context, move);
  const unplanned = phase && !phase.complete && phase.plans.length === 0 ? phase : undefined;
  const dues: Record<SideStage, () => Due | undefined> = {
    map: () => mapCode(context),
    research: () =>
      (id ? undefined : researchProject(context)) ?? (unplanned && researchPhase(context, unplanned)),
    design: () =>
      unplanned
        ? (researchPhase(context, unplanned) ??
          designPhase(context, unplanned, true) ?? {
            reason: `The design of phase ${unplanned.number} has been checked.`,
          })
        : { reason: `${move.reason} A design is for a phase that has no plans yet.` },
    audit: () => (move.action === 'new_project' ? undefined : auditMilestone(context, milestone)),
    milestone: () => (move.action === 'new_project' ? undefined : openMilestone(context)),
  };
  return { ...move, step: undefined, ...dues[stage]() };
}
