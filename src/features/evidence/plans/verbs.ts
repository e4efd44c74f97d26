import { type Phase, requirePhase } from '../../../planning/phases';
import { type PhasePlan, readPhasePlans, readPlan } from '../../../planning/plan';
import type { Tree } from '../../../planning/tree';
import { phaseId } from '../../../verb/params';
import { projectPath } from '../../../verb/path-param';
import { defineVerb, type Verb } from '../../../verb/verb';
import { checkDecisions } from './decisions';
import { planSetProblems } from './plan-set';
import { allOf, ofPlan, type Problems } from './problems';
import { reviewFocusProblems } from './review-focus';
import { structureProblems } from './structure';

const structure = defineVerb({
  name: 'verify plan-structure',
  summary: 'Check that a plan has its frontmatter, and each task its parts',
  effect: 'read',
  tree: 'optional',
  args: { file: projectPath("The plan's file") },
  examples: ['verify plan-structure .planning/phases/02-loans/02-01-plan.md'],
  run({ file }, { tree }) {
    const plan = readPlan(tree, file);
    const { errors, warnings } = structureProblems(plan);
    return {
      valid: errors.length === 0,
      errors,
      warnings,
      task_count: plan.tasks.length,
      tasks: plan.tasks.map(({ name = 'unnamed', files, action, verify, done }) => ({
        name,
        hasFiles: Boolean(files),
        hasAction: Boolean(action),
        hasVerify: Boolean(verify),
        hasDone: Boolean(done),
      })),
      frontmatter_fields: Object.keys(plan.frontmatter.data),
    };
  },
  raw: ({ valid }) => (valid ? 'valid' : 'invalid'),
  passes: ({ valid }) => valid,
});

function checkOfPlans(
  name: string,
  summary: string,
  check: (tree: Tree, phase: Phase, plans: readonly PhasePlan[]) => Problems,
): Verb {
  return defineVerb({
    name,
    summary,
    effect: 'read',
    args: { phase: phaseId('The phase') },
    examples: [`${name} 2`],
    run({ phase: id }, { tree }) {
      const phase = requirePhase(tree, id);
      const found = check(tree, phase, readPhasePlans(tree, phase));
      return { phase: phase.padded, ok: found.errors.length === 0, ...found };
    },
    raw: ({ ok }) => (ok ? 'valid' : 'invalid'),
    passes: ({ ok }) => ok,
    alwaysGates: true,
  });
}

export const planVerbs = [
  structure,
  checkOfPlans(
    'verify plan-set',
    "Check a phase's plans together: requirements claimed, dependencies, waves and shared files",
    planSetProblems,
  ),
  checkOfPlans(
    'verify review-focus',
    "Check that each plan's Review Focus names up to five risks, each with a task and a test",
    (_tree, _phase, plans) => allOf(plans.map((plan) => ofPlan(plan.id, reviewFocusProblems(plan)))),
  ),
  checkOfPlans(
    'verify decisions',
    "Check that the plans cite every DD-N decision of the phase's design, and no other",
    checkDecisions,
  ),
];
