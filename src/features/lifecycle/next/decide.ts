// Derives the next move from the disk alone, so that any interrupted run resumes, on any host.
import { leadingPhaseId, type PhaseId } from '../../../planning/phase-id';
import {
  allPhases,
  donePlanCount,
  milestonePhases,
  openPhases,
  type Phase,
  requirePhase,
} from '../../../planning/phases';
import { type PhasePlan, readPhasePlans } from '../../../planning/plan';
import { isLean, isLeftUnclosed, isSubmitted } from '../../../planning/plan-marks';
import { readRoadmap } from '../../../planning/roadmap/roadmap';
import { readPosition, readState } from '../../../planning/state/state';
import type { Tree } from '../../../planning/tree';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { hasBegun } from '../../evidence/changes/baseline';
import { leaveToCampaign } from './campaign';
import { executePlans, waitForDependencies } from './executing';
import { reviewWork, verifyWork } from './judging';
import { planIfLean, prepareLeanPlans, sizedMove } from './lean';
import { afterLastPhase } from './milestones';
import { type Action, engineCall, type Move, start } from './move';
import { blocking, openCodeFindings } from './open-findings';
import { planGaps, planUnclaimed, preparePlans, reviseOutdated, writePlans } from './planning';

/** The part of the work that a command is there for. It gets steps only while the work is in that part. */
export const STAGES = ['project', 'plan', 'gaps', 'execute', 'verify', 'lean'] as const;
export type Stage = (typeof STAGES)[number];

const ACTIONS_OF: Readonly<Record<Stage, readonly Action[]>> = {
  project: ['new_project'],
  plan: ['plan', 'plan_gaps'],
  gaps: ['plan', 'plan_gaps'],
  execute: ['execute', 'verify', 'complete_phase'],
  verify: ['verify'],
  lean: ['plan', 'execute', 'verify', 'complete_phase'],
};

export function nextMove(context: ReadContext, id: PhaseId | undefined, stage: Stage | undefined): Move {
  const move = setUpProject(context, stage) ?? moveFor(context, id, stage);
  return stage && !ACTIONS_OF[stage].includes(move.action) ? { ...move, step: undefined } : move;
}

function setUpProject(context: ReadContext, stage: Stage | undefined): Move | undefined {
  const { tree } = context;
  // Submitting a roadmap writes the state, so a roadmap without one was left halfway.
  const isUnsubmitted =
    stage === 'project' &&
    !tree.has('state') &&
    tree.has('requirements') &&
    allPhases(tree).every(({ folder }) => !folder);
  const { phases = [], milestones = [] } = readRoadmap(tree) ?? {};
  const hasRoadmap = phases.length + milestones.length > 0 || (tree.has('roadmap') && tree.has('milestones'));
  if (hasRoadmap && !isUnsubmitted) return undefined;
  const move = { action: 'new_project', command: '/pan:new-project' } as const;
  if (!tree.has('project') || !tree.has('requirements'))
    return {
      ...move,
      reason: tree.exists
        ? 'The project is not described yet, and has no roadmap with phases.'
        : 'No project has been set up here.',
    };
  return {
    ...move,
    reason: 'The project has no finished roadmap.',
    step: { name: 'write_roadmap', agents: [start(context, 'roadmapper', 'Write the roadmap.')] },
  };
}

function moveFor(context: ReadContext, id: PhaseId | undefined, stage: Stage | undefined): Move {
  const phase = id ? requirePhase(context.tree, id) : currentPhase(context.tree);
  if (!phase) return afterLastPhase(context);
  if (!phase.complete)
    return {
      ...(leaveToCampaign(context, phase) ??
        sizedMove(context, phase, moveInPhase(context, phase, stage), stage === 'lean')),
      phase: phase.number,
    };
  const { command, reason } = moveFor(context, undefined, undefined);
  return {
    action: 'stop',
    phase: phase.number,
    command,
    reason: `Phase ${phase.number} is complete${leftOpen(context, phase)}. ${reason}`,
  };
}

function leftOpen(context: ReadContext, phase: Phase): string {
  const open = openCodeFindings(context.tree, phase);
  // A later review or verification may find something serious in a phase that is closed.
  const serious = blocking(open).length;
  const findings = serious > 0 ? counted(serious, 'serious finding') : counted(open.length, 'lesser finding');
  const list = engineCall(context, `findings list --phase ${phase.number} --status open`);
  return open.length > 0 ? `, with ${findings} still open (\`${list}\`)` : '';
}

/** The state may put the work past a phase that was left open on purpose. */
function currentPhase(tree: Tree): Phase | undefined {
  const [open, state] = [openPhases(tree), readState(tree)];
  const stated = state && leadingPhaseId(readPosition(state).phase ?? '');
  const underWay = open.find(({ id, plans }) => id === stated && plans.length > 0);
  return underWay ? (insertedBefore(tree, underWay) ?? underWay) : open[0];
}

/** An inserted phase is urgent, unless it is built, or a later phase was completed without it. */
function insertedBefore(tree: Tree, underWay: Phase): Phase | undefined {
  const phases = milestonePhases(tree);
  const afterLastComplete = phases.findLastIndex(({ complete }) => complete) + 1;
  const earlier = phases.slice(afterLastComplete, phases.indexOf(underWay));
  return earlier.find((phase) => phase.id.includes('.') && donePlanCount(phase) < (phase.plans.length || 1));
}

function moveInPhase(context: ReadContext, phase: Phase, stage: Stage | undefined): Move {
  if (phase.plans.length === 0)
    return planIfLean(context, phase, stage === 'lean') ?? writePlans(context, phase);
  const plans = readPhasePlans(context.tree, phase).map((plan) =>
    isLeftUnclosed(context.tree, plan) ? { ...plan, summaryPath: undefined } : plan,
  );
  const waiting = plans.filter(({ summaryPath }) => !summaryPath);
  if (waiting.length > 0 && waiting.every(isLean))
    return (
      prepareLeanPlans(context, phase, waiting) ??
      waitForDependencies(context, phase) ??
      executePlans(context, phase, plans)
    );
  if (waiting.length > 0)
    return (
      reviseOutdated(context, phase, waiting) ??
      beforeExecuting(context, phase, waiting, stage) ??
      executePlans(context, phase, plans)
    );
  if (stage === 'gaps')
    return planGaps(context, phase, `Phase ${phase.number} is built, and what it lacks has no plan yet.`);
  return (
    planUnclaimed(context, phase, plans) ??
    (stage === 'verify' ? undefined : reviewWork(context, phase, plans)) ??
    verifyWork(context, phase, plans, stage === 'verify')
  );
}

/** Plans that came from elsewhere, or are under way, are checked only when the user asks for planning. */
function beforeExecuting(
  context: ReadContext,
  phase: Phase,
  waiting: readonly PhasePlan[],
  stage: Stage | undefined,
): Move | undefined {
  if (stage === 'plan' || stage === 'gaps') return preparePlans(context, phase, waiting);
  const isNewWork = !hasBegun(context.tree, phase) || waiting.every(({ closesGaps }) => closesGaps);
  const isOursToCheck = waiting.some((plan) => isSubmitted(plan) || isCutShort(plan));
  return (
    (isNewWork && isOursToCheck ? preparePlans(context, phase, waiting) : undefined) ??
    waitForDependencies(context, phase)
  );
}

function isCutShort({ frontmatter, source }: PhasePlan): boolean {
  return source.trim() === '' || (frontmatter.block !== undefined && !frontmatter.root);
}
