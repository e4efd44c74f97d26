// The moves that come before plans, where they are asked for: a map of the code, research and a design.
import { setting } from '../../../planning/config';
import type { Phase } from '../../../planning/phases';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { contentFingerprint } from '../../evidence/changes/fingerprint';
import { judgeStanding } from '../../evidence/findings/standing';
import { ONE_CONTEXT_TOKENS, projectFiles, tokensIn } from '../codebase/files';
import { designState } from '../prepare/design';
import { AREA_NAMES, outdatedAreas } from '../prepare/map';
import { isResearchDue } from '../prepare/research';
import { unmappedRequirements } from '../prepare/test-map';
import { engineCall, type Move, start, type Step } from './move';
import { blocking, referToUser } from './open-findings';

/** The first check, and one after each of two revisions. */
const ALLOWED_DESIGN_CHECKS = 3;

/** What is due, and why. Without a step, why nothing is. */
export type Due = Pick<Move, 'reason' | 'step'>;

export function mapCode(context: ReadContext): Due {
  const { tree } = context;
  const files = projectFiles(context);
  if (files.every(({ isDocument }) => isDocument)) return { reason: 'There is no code here to map.' };
  const areas = tree.exists ? outdatedAreas(tree, contentFingerprint(context)) : AREA_NAMES;
  if (areas.length === 0)
    return { reason: `The map in ${tree.path('codebase')} describes the code as it is.` };
  const agents =
    tokensIn(files) <= ONE_CONTEXT_TOKENS && areas.length === AREA_NAMES.length
      ? [start(context, 'document_code', 'Map the codebase.')]
      : areas.map((area) => start(context, 'document_code', `Map the codebase's "${area}" area.`, area));
  return {
    reason: `The map lacks, or is behind the code in: ${areas.join(', ')}.`,
    step: {
      name: 'map_codebase',
      run: tree.exists ? undefined : [engineCall(context, 'config-ensure-section')],
      agents: setting(tree, 'parallelization.enabled') ? agents : agents.slice(0, 1),
    },
  };
}

export function researchProject(context: ReadContext): Due | undefined {
  if (!isResearchDue(context.tree, undefined)) return undefined;
  return {
    reason: "The project's research questions are open.",
    step: {
      name: 'research_project',
      agents: [start(context, 'project-researcher', 'Research the project.')],
    },
  };
}

export function researchPhase(context: ReadContext, phase: Phase): Due | undefined {
  const isAsked = isResearchDue(context.tree, phase);
  if (!isAsked && unmappedRequirements(context.tree, phase).length === 0) return undefined;
  const agent = start(context, 'phase-researcher', `Research phase ${phase.number}.`, phase.number);
  return {
    reason: `Phase ${phase.number} ${isAsked ? 'has not been researched' : 'has requirements that are mapped to no test'}.`,
    step: { name: 'research_phase', agents: [agent] },
  };
}

/** Undefined once the design has passed. Unless one is `wanted`, only a submitted design is seen through. */
export function designPhase(context: ReadContext, phase: Phase, wanted: boolean): Due | undefined {
  const state = designState(context.tree, phase);
  const agent = (role: string, task: string): ReturnType<typeof start> =>
    start(context, role, `${task} of phase ${phase.number}.`, phase.number);
  if (state === 'none' || state === 'draft') {
    const step = { name: 'write_design', agents: [agent('designer', 'Write the design')] };
    return wanted ? { reason: `Phase ${phase.number} has no finished design.`, step } : undefined;
  }
  const { open, failures } = judgeStanding(context, phase, 'pan-design-checker');
  if (state === 'unchecked') {
    const step = { name: 'check_design', agents: [agent('design-checker', 'Check the design')] };
    return {
      reason: `The design has not been checked${failures > 0 ? ` since check ${failures}` : ''}.`,
      step,
    };
  }
  const serious = blocking(open);
  if (serious.length === 0) return undefined;
  const reviser = agent('designer', 'Revise the design');
  const step: Step =
    failures < ALLOWED_DESIGN_CHECKS
      ? { name: 'revise_design', agents: [reviser] }
      : referToUser(context, serious, reviser);
  return { reason: `Design check ${failures} left ${counted(serious.length, 'serious finding')}.`, step };
}
