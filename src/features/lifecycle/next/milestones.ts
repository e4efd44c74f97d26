// The moves between one milestone's last phase and the next one's first.
import { currentMilestone } from '../../../planning/current-milestone';
import { milestonePhases } from '../../../planning/phases';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { isAmbiguous, milestoneAtHand } from '../milestone/at-hand';
import { auditStanding } from '../milestone/audit';
import { type MilestoneScope, openRequirements } from '../milestone/scope';
import { type Move, start } from './move';

const NO_OPEN_WORK: Move = {
  action: 'new_milestone',
  command: '/pan:milestone-new',
  reason: 'The roadmap has no open work.',
};

export function afterLastPhase(context: ReadContext): Move {
  if (!isAmbiguous(context.tree)) return closeMilestone(context, milestoneAtHand(context.tree));
  const versions = currentMilestone(context.tree)?.candidates.join(' and ');
  return {
    action: 'audit_milestone',
    command: '/pan:milestone-audit',
    reason: `No phase is open, but the roadmap marks ${versions} as in progress.`,
  };
}

function closeMilestone(context: ReadContext, scope: MilestoneScope): Move {
  const { version, phases, isArchived, inRoadmap } = scope;
  if (phases.length === 0 || isArchived)
    return inRoadmap && !isArchived
      ? { ...NO_OPEN_WORK, reason: `${version} has no phases yet.` }
      : NO_OPEN_WORK;
  const { state, gaps, path } = auditStanding(context, scope);
  const move = { action: 'audit_milestone' } as const;
  if (state === 'gaps_found')
    return {
      ...move,
      command: '/pan:milestone-audit --gaps',
      reason: `The audit of ${version} found ${counted(gaps.length, 'gap')}: see ${path}.`,
    };
  if (state === 'passed' || state === 'tech_debt')
    return {
      ...move,
      command: '/pan:milestone-done',
      reason: `${version} has passed its audit${state === 'tech_debt' ? ', with debt left open' : ''}: see ${path}.`,
    };
  const lack = state === 'outdated' ? 'has changed since its audit' : 'has not been audited';
  return {
    ...move,
    command: '/pan:milestone-audit',
    reason: `Every phase of ${version} is complete, and it ${lack}.`,
  };
}

export function auditMilestone(
  context: ReadContext,
  typed: string | undefined,
): Partial<Move> & Pick<Move, 'reason'> {
  const scope = milestoneAtHand(context.tree, typed);
  const { version, phases, isArchived } = scope;
  if (isArchived) return { reason: `${version} has shipped already.` };
  if (phases.length === 0)
    return { reason: 'Nothing has been built since the last milestone, so there is nothing to audit.' };
  const open = phases.filter(({ complete }) => !complete).map(({ number }) => number);
  if (open.length > 0)
    return { reason: `${version} cannot be audited while it has open phases: ${open.join(', ')}.` };
  const move = closeMilestone(context, scope);
  if (move.command !== '/pan:milestone-audit') return move;
  const agents = [start(context, 'integration-checker', `Audit milestone ${version}.`, version)];
  return { ...move, step: { name: 'audit_milestone', agents } };
}

/** A milestone that has been started and has its requirements lacks only phases. */
export function openMilestone(context: ReadContext): Move | undefined {
  const { tree } = context;
  const milestone = currentMilestone(tree);
  if (!milestone || milestone.status === 'shipped') return undefined;
  const phases = milestonePhases(tree);
  // Submitting a roadmap gives each phase its line in the checklist and its row, so one without was left halfway.
  const isUnsubmitted = phases.every(({ folder, inRoadmap }) => !folder && !inRoadmap?.row);
  if (!isUnsubmitted || openRequirements(tree).length === 0) return undefined;
  return {
    ...NO_OPEN_WORK,
    reason: `${milestone.version} has no finished roadmap.`,
    step: {
      name: 'write_roadmap',
      agents: [start(context, 'roadmapper', `Write the roadmap of ${milestone.version}.`)],
    },
  };
}
