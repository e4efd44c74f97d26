// The learnings that a phase or a plan calls for.
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { type Phase, phaseDetails } from '../../../planning/phases';
import type { Plan } from '../../../planning/plan';
import type { ReadContext } from '../../../verb/context';
import { adviceLines } from '../../knowledge/topics/advice';
import { requirementLines } from '../roadmap/slice';
import { listPart, type Part } from './parts';

function learntPart(context: ReadContext, role: string, cue: readonly (string | undefined)[]): Part {
  return listPart(
    "Learnt from work like this; the project's own decisions come first",
    adviceLines(context, role, cue.join('\n')),
  );
}

export function learntForPhase(context: ReadContext, role: string, phase: Phase): Part {
  const { goal } = phaseDetails(context.tree, phase);
  const requirements = requirementLines(context.tree, phaseRequirementIds(context.tree, phase));
  return learntPart(context, role, [phase.name, goal, ...requirements]);
}

export function learntForPlan(
  context: ReadContext,
  { objective, filesModified, tasks, requirements }: Plan,
): Part {
  // Nearly every plan writes tests, so their files say nothing of its subject.
  const files = filesModified.filter((path) => !/test|spec/i.test(path));
  // A lean plan's tasks are named by their requirements' ids alone.
  const asked = requirementLines(context.tree, requirements);
  return learntPart(context, 'executor', [objective, ...files, ...tasks.map(({ name }) => name), ...asked]);
}
