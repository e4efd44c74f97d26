import type { PhaseId } from '../../../planning/phase-id';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { requirePhase } from '../../../planning/phases';
import { findRequirement, type Requirement, requireRequirements } from '../../../planning/requirements';
import type { Tree } from '../../../planning/tree';
import { optional, phaseId } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { allOf } from '../plans/problems';
import { checkCriteria } from './criteria';
import { traceRequirements } from './traceability';

const args = { phase: optional(phaseId("Only this phase's requirements")) };

function chosen(tree: Tree, phase: PhaseId | undefined): { wanted: Requirement[]; undefinedIds: string[] } {
  const document = requireRequirements(tree);
  if (!phase)
    return { wanted: [...document.byKey.values()].filter(({ deferred }) => !deferred), undefinedIds: [] };
  const ids = phaseRequirementIds(tree, requirePhase(tree, phase));
  return {
    wanted: ids.flatMap((id) => findRequirement(document, id) ?? []),
    undefinedIds: ids.filter((id) => !findRequirement(document, id)),
  };
}

const requirements = defineVerb({
  name: 'verify requirements',
  summary: 'Check that each requirement can be tested: well-formed EARS criteria and no vague words',
  effect: 'read',
  args,
  examples: ['verify requirements', 'verify requirements 2'],
  run({ phase }, { tree }) {
    const [document, { wanted, undefinedIds }] = [requireRequirements(tree), chosen(tree, phase)];
    const checks = wanted.map((requirement) => checkCriteria(document, requirement));
    const unknown = undefinedIds.map(
      (id) => `The roadmap names ${id}, which ${document.path} does not define. Add it there.`,
    );
    const { errors, warnings } = allOf([{ errors: unknown, warnings: [] }, ...checks]);
    return {
      ok: errors.length === 0,
      total: checks.length,
      with_criteria: checks.filter(({ criteria }) => criteria.length > 0).length,
      errors,
      warnings,
    };
  },
  raw: ({ ok }) => (ok ? 'valid' : 'invalid'),
  passes: ({ ok }) => ok,
});

const traceability = defineVerb({
  name: 'verify traceability',
  summary: "Run each requirement's tests: the files that name its id, or that its row's Tests column lists",
  effect: 'external',
  args,
  examples: ['verify traceability 2'],
  async orchestrate({ phase }, context) {
    const traces = await traceRequirements(
      context,
      requireRequirements(context.tree),
      chosen(context.tree, phase).wanted,
      !context.dryRun,
    );
    const idsWith = (...results: string[]): string[] =>
      traces.flatMap(({ id, result }) => (results.includes(result) ? id : []));
    const failed = idsWith('failed', 'missing');
    return {
      ok: failed.length === 0,
      total: traces.length,
      passed: idsWith('passed'),
      failed,
      unmapped: idsWith('unmapped'),
      requirements: traces,
    };
  },
  raw: ({ ok }) => (ok ? 'valid' : 'invalid'),
  passes: ({ ok }) => ok,
});

export const requirementVerbs = [requirements, traceability];
