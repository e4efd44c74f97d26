import { groupBy } from '../text/groups';
import type { PhaseId } from './phase-id';
import { type Phase, phaseDetails } from './phases';
import { requirementKey } from './requirement-ids';
import { findRequirement, readRequirements } from './requirements';
import type { Tree } from './tree';

function tracedIds(tree: Tree): Map<PhaseId, { id: string }[]> {
  const traces = [...(readRequirements(tree)?.byKey.values() ?? [])].flatMap(({ id, rows }) =>
    rows.flatMap(({ phases }) => phases.map((phase) => ({ id, phase }))),
  );
  return groupBy(traces, ({ phase }) => phase);
}

/** The requirements that a phase has to deliver: those that its section or the traceability table give it. */
export function phaseRequirementIds(tree: Tree, phase: Phase): string[] {
  const requirements = readRequirements(tree);
  const ids = [
    ...phaseDetails(tree, phase).requirements,
    ...(tree.cached(tracedIds).get(phase.id) ?? []).map(({ id }) => id),
  ];
  return [...new Map(ids.map((id) => [requirementKey(id), id])).values()].filter(
    (id) => !findRequirement(requirements, id)?.deferred,
  );
}
