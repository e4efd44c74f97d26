// The plans of a lean phase, which the engine writes and checks itself.
import { PanError } from '../../../error';
import { setting } from '../../../planning/config';
import { outdatedBy } from '../../../planning/outdated';
import type { PhaseId } from '../../../planning/phase-id';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { type Phase, phaseDetails, phaseDir, requirePhase } from '../../../planning/phases';
import { findPlanIn, type Plan, readPhasePlans } from '../../../planning/plan';
import { isLean, LEAN, LEAN_DIGEST } from '../../../planning/plan-marks';
import { requirementKey } from '../../../planning/requirement-ids';
import { requirementParts } from '../../../planning/requirement-lines';
import { requireRequirements } from '../../../planning/requirements';
import { planReferenceIn } from '../../../planning/roadmap/edit';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import type { EditableTree, Tree } from '../../../planning/tree';
import { sha256 } from '../../../platform/hash';
import { asText } from '../../../text/data';
import { remove } from '../../../text/edits';
import { setFrontmatterKeys } from '../../../text/frontmatter-edit';
import { itemRange, listItems } from '../../../text/list-items';
import { spanOf, textOf } from '../../../text/markdown';
import { planProblems } from '../../evidence/plans/plan-problems';
import { requireRequirement } from '../course/assign';
import { newPlanPath, nextPlanNumber } from '../plan/numbering';
import { waitingPlans } from '../plan/order';
import { type SubmittedPlans, submitPlans } from '../plan/submit';
import { planText, type TaskSketch } from './plan-text';

/** As even as they can be: 7 requirements make plans of 4 and 3, not 5 and 2. */
function shares<T>(items: readonly T[], most: number): T[][] {
  const count = Math.ceil(items.length / most);
  const edge = (index: number): number => Math.ceil((index * items.length) / count);
  return Array.from({ length: count }, (_, index) => items.slice(edge(index), edge(index + 1)));
}

/** What was found outside the planning tree, before the lock was taken. */
export interface Survey {
  readonly head: string | undefined;
  readonly testCommand: string | undefined;
  /** By requirement. */
  readonly leads: ReadonlyMap<string, string | undefined>;
}

function taskFor(tree: Tree, id: string, leads: string | undefined): TaskSketch {
  return { name: id, leads, ...requirementParts(requireRequirements(tree), requireRequirement(tree, id)) };
}

/** White space does not count, since editors and formatters change it unasked. */
const digestOf = (plan: Plan): string => sha256(textOf(plan, plan).replace(/\s/g, '')).slice(0, 12);

/** Planning it again would lose what someone has written into it. */
export function wasEdited(plan: Plan): boolean {
  const written = asText(plan.frontmatter.data[LEAN_DIGEST]);
  return written !== undefined && written !== digestOf(plan);
}

/** Takes out the engine's own unbuilt plans, with their lines in the roadmap. Anybody else's are refused. */
function clearWaiting(tree: EditableTree, phase: Phase): void {
  const waiting = waitingPlans(tree, phase);
  const foreign = waiting.find((plan) => !isLean(plan) || wasEdited(plan));
  if (foreign || (phase.plans.length > 0 && waiting.length === 0)) {
    throw new PanError(
      'already_planned',
      `Phase ${phase.number} ${foreign ? `has the plan ${foreign.id}, which is not the engine's work alone` : 'is built already'}.`,
      {
        remedy: `Run /pan:exec-phase ${phase.number}.`,
      },
    );
  }
  const [roadmap, section] = [requireRoadmap(tree), phase.inRoadmap?.section];
  const lines = (section ? listItems(roadmap, section) : []).filter(
    (item) => item.box && findPlanIn(phase, waiting, planReferenceIn(item) ?? '') !== undefined,
  );
  tree.edit(
    roadmap,
    lines.map((item) => remove(spanOf(roadmap, itemRange(roadmap, item)))),
  );
  for (const { path } of waiting) tree.files.remove(path);
}

/** Plans whatever no built plan claims. Each plan waits for the one before, since nobody knows which files they share. */
export function writeLeanPlans(
  tree: EditableTree,
  id: PhaseId,
  { head, testCommand, leads }: Survey,
): SubmittedPlans {
  clearWaiting(tree, requirePhase(tree, id));
  const phase = requirePhase(tree, id);
  const built = readPhasePlans(tree, phase);
  const claimed = new Set(built.flatMap(({ requirements }) => requirements.map(requirementKey)));
  const wanted = phaseRequirementIds(tree, phase).filter((one) => !claimed.has(requirementKey(one)));
  const groups = shares(wanted, setting(tree, 'workflow.lean_max_requirements'));
  const lastWave = Math.max(0, ...built.map(({ wave }) => wave));
  const { goal = phase.name, successCriteria } = phaseDetails(tree, phase);
  const numberAt = (index: number): string => nextPlanNumber(phase, index);
  const folder = phaseDir(tree, phase);
  groups.forEach((ids, index) => {
    const previous = index > 0 ? `${phase.padded}-${numberAt(index - 1)}` : built.at(-1)?.id;
    const text = planText({
      identity: {
        phase: folder.slice(folder.lastIndexOf('/') + 1),
        plan: numberAt(index),
        wave: lastWave + index + 1,
        depends_on: previous ? [previous] : [],
        requirements: ids,
      },
      objective: groups.length + built.length > 1 ? `${goal} (${ids.join(', ')})` : goal,
      tasks: ids.map((one) => taskFor(tree, one, leads.get(one))),
      truths: index === groups.length - 1 ? successCriteria : [],
      testCommand,
    });
    tree.files.write(newPlanPath(tree, phase, numberAt(index)), text);
  });
  const submitted = submitPlans(tree, id, head);
  for (const plan of waitingPlans(tree, requirePhase(tree, id)))
    tree.files.write(
      plan.path,
      setFrontmatterKeys(plan.source, Object.entries({ [LEAN]: true, [LEAN_DIGEST]: digestOf(plan) })),
    );
  return submitted;
}

/** What a program can hold against lean plans: their form, and that every requirement has a task that can be tested. */
export function leanPlanErrors(tree: Tree, phase: Phase): string[] {
  const ofPlans = waitingPlans(tree, phase).flatMap((plan) =>
    [
      ...outdatedBy(plan).map((change) => `It was written before ${change}.`),
      ...plan.requirements
        .filter((id) => !plan.tasks.some(({ content }) => content.includes(id)))
        .map((id) => `It claims ${id}, but no task names it.`),
      ...plan.tasks
        .filter(({ isCheckpoint, verify, done }) => !isCheckpoint && !(verify && done))
        .map(({ number }) => `Task ${number} needs both <verify> and <done>.`),
    ].map((problem) => `Plan ${plan.id}: ${problem}`),
  );
  return [...planProblems(tree, phase).errors, ...ofPlans];
}
