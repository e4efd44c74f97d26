// Which phase delivers a requirement. The roadmap and the traceability table both say, so both change.
import { PanError } from '../../../error';
import type { PhaseId } from '../../../planning/phase-id';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { allPhases, type Phase, phaseDetails, requirePhase } from '../../../planning/phases';
import { requirementKey } from '../../../planning/requirement-ids';
import { type Horizon, moveRequirement, releaseRowEdits } from '../../../planning/requirement-lines';
import {
  findRequirement,
  readRequirements,
  type Requirement,
  requireRequirements,
} from '../../../planning/requirements';
import { traceEdits } from '../../../planning/requirements-edit';
import { phaseFieldEdit } from '../../../planning/roadmap/phase-edit';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import type { EditableTree, Tree } from '../../../planning/tree';
import { closest } from '../../../text/suggest';
import { type Outdated, outdate, refuseClosed } from './outdate';

export function requireRequirement(tree: Tree, id: string): Requirement {
  const requirements = requireRequirements(tree);
  const found = findRequirement(requirements, id);
  if (found) return found;
  const suggestion = closest(requirementKey(id), requirements.byKey.keys());
  throw new PanError('requirement_not_found', `${requirements.path} does not define ${id}.`, {
    remedy: suggestion ? `Did you mean ${suggestion}?` : 'Add it with "pan-tools requirements add".',
  });
}

export function refuseDelivered(requirement: Requirement): Requirement {
  if (!requirement.complete) return requirement;
  throw new PanError('requirement_complete', `${requirement.id} is delivered, and was proved as it stands.`, {
    remedy:
      'Add what should change as a new requirement. To correct only the wording, pass --wording-only to "requirements edit".',
  });
}

/** The open phases that are to deliver it. */
export function phasesDelivering(tree: Tree, id: string): Phase[] {
  return allPhases(tree).filter(
    (phase) =>
      !phase.complete && phaseRequirementIds(tree, phase).map(requirementKey).includes(requirementKey(id)),
  );
}

function listInRoadmap(tree: EditableTree, phaseId: PhaseId, id: string, isListed: boolean): void {
  const [roadmap, phase] = [requireRoadmap(tree), requirePhase(tree, phaseId)];
  const listed = phaseDetails(tree, phase).requirements;
  const others = listed.filter((other) => requirementKey(other) !== requirementKey(id));
  const section = phase.inRoadmap?.section;
  if (section && isListed !== others.length < listed.length)
    tree.edit(roadmap, [
      phaseFieldEdit(
        roadmap,
        section,
        'Requirements',
        [...others, ...(isListed ? [id] : [])].join(', ') || 'None',
      ),
    ]);
}

export function moveToList(tree: EditableTree, id: string, horizon: Horizon): void {
  const { removal, placement } = moveRequirement(
    requireRequirements(tree),
    requireRequirement(tree, id),
    horizon,
  );
  tree.edit(requireRequirements(tree), removal);
  tree.edit(requireRequirements(tree), placement(requireRequirements(tree)));
}

/** Takes it from every phase that has it. `status` is for its row. */
export function release(tree: EditableTree, id: string, status: string, change: string): Outdated[] {
  const outdated = phasesDelivering(tree, id).flatMap((phase) => {
    listInRoadmap(tree, phase.id, id, false);
    return outdate(tree, phase.id, change, id);
  });
  tree.edit(requireRequirements(tree), releaseRowEdits(requireRequirement(tree, id), status));
  return outdated;
}

/** Takes it from one phase, and leaves it to any other that has it. The requirements need not define it. */
export function withdraw(tree: EditableTree, id: string, phaseId: PhaseId): Outdated[] {
  listInRoadmap(tree, phaseId, id, false);
  const requirements = readRequirements(tree);
  const requirement = findRequirement(requirements, id);
  if (requirements && requirement)
    tree.edit(
      requirements,
      releaseRowEdits(requirement, requirement.complete ? undefined : 'Pending', phaseId),
    );
  return outdate(tree, phaseId, `${id} was taken out of the phase`, id);
}

/** Gives it to one phase, and brings it back if it was deferred. */
export function assign(tree: EditableTree, typed: string, phaseId: PhaseId): Outdated[] {
  const { number } = refuseClosed(requirePhase(tree, phaseId));
  if (
    phasesDelivering(tree, typed)
      .map((phase) => phase.id)
      .join() === phaseId
  )
    return [];
  const { id, item } = refuseDelivered(requireRequirement(tree, typed));
  const outdated = release(tree, id, 'Pending', `${id} moved to phase ${number}`);
  if (item && !item.box) moveToList(tree, id, 'now');
  tree.edit(requireRequirements(tree), traceEdits(requireRequirements(tree), [{ id, phase: number }]));
  listInRoadmap(tree, phaseId, id, true);
  return [...outdated, ...outdate(tree, phaseId, `${id} was added to the phase`)];
}
