import { type Phase, phaseDetails } from './phases';
import { requirementKey } from './requirement-ids';
import { findRequirement, readRequirements } from './requirements';
import type { Tree } from './tree';

/** The requirements that a phase has to deliver: those that its section or the traceability table give it. */
export function phaseRequirementIds(tree: Tree, phase: Phase): string[] {
  const requirements = readRequirements(tree);
  const traced = [...(requirements?.byKey.values() ?? [])].filter(({ rows }) =>
    rows.some(({ phases }) => phases.includes(phase.id)),
  );
  const ids = [...phaseDetails(tree, phase).requirements, ...traced.map(({ id }) => id)];
  return [...new Map(ids.map((id) => [requirementKey(id), id])).values()].filter(
    (id) => !findRequirement(requirements, id)?.deferred,
  );
}
