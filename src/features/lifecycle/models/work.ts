// What the files say of the work that an agent is about to be given.
import { join } from 'node:path';
import { leadingPhaseId } from '../../../planning/phase-id';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { findPhase } from '../../../planning/phases';
import { findPlanIn, readPhasePlans } from '../../../planning/plan';
import { readPhaseOption } from '../../../planning/roadmap/phase-edit';
import { readRoadmap } from '../../../planning/roadmap/roadmap';
import { fileFacts } from '../../../platform/files';
import type { ReadContext } from '../../../verb/context';
import { type Judge, judgeStanding } from '../../evidence/findings/standing';
import { requirementLines } from '../roadmap/slice';
import { riskyWordIn } from '../sizing/wording';
import { tierNamed } from './resolve';
import { complexityOf, type Work } from './route';

const BYTES_PER_TOKEN = 4;

/** The judges whose refusal makes a role's next turn a retry. */
const ANSWERS_TO: Readonly<Record<string, readonly Judge[]>> = {
  planner: ['pan-plan-checker', 'pan-verifier'],
  executor: ['pan-reviewer', 'pan-verifier'],
};

/** `target` is a phase or a plan. Of anything else, nothing is known. */
export function workOn(context: ReadContext, role: string, target: string | undefined): Work {
  const { tree, project } = context;
  const id = target && leadingPhaseId(target);
  const phase = id && findPhase(tree, id);
  if (!phase) return {};
  const all = readPhasePlans(tree, phase);
  const own = target.includes('-') ? findPlanIn(phase, all, target) : undefined;
  const plans = own ? [own] : all;
  const files = [...new Set(plans.flatMap(({ filesModified }) => filesModified))];
  const requirements = own?.requirements ?? phaseRequirementIds(tree, phase);
  const isRisky = riskyWordIn(requirementLines(tree, requirements).join('\n')) !== undefined;
  const tasks = plans.reduce((sum, plan) => sum + plan.tasks.length, 0);
  const bytes = files.reduce((sum, path) => sum + (fileFacts(join(project.dir, path))?.size ?? 0), 0);
  const [roadmap, section] = [readRoadmap(tree), phase.inRoadmap?.section];
  return {
    tier: tierNamed(roadmap && section && readPhaseOption(roadmap, section, 'model_tier')),
    // Before there are plans the size of the work is unknown, which is not the same as small.
    complexity:
      plans.length > 0
        ? complexityOf({ files: files.length, tasks, requirements: requirements.length, isRisky })
        : undefined,
    contextTokens: bytes / BYTES_PER_TOKEN,
    needsThinking: isRisky,
    attempt:
      1 +
      Math.max(0, ...(ANSWERS_TO[role] ?? []).map((judge) => judgeStanding(context, phase, judge).failures)),
  };
}
