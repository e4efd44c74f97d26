// Closes the roadmapper's step. The roadmapper writes the phases; everything that follows from them is done here.
import { comparePhaseIds } from '../../../planning/phase-id';
import { allPhases, findPhase, openPhases, type Phase, phaseDetails } from '../../../planning/phases';
import { requirementKey } from '../../../planning/requirement-ids';
import { findRequirement, requireRequirements } from '../../../planning/requirements';
import { traceEdits } from '../../../planning/requirements-edit';
import { addChecklistItem, addProgressRows } from '../../../planning/roadmap/edit';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import { movePosition } from '../../../planning/state/position';
import type { EditableTree, Tree } from '../../../planning/tree';
import { type Edit, remove } from '../../../text/edits';
import { refuseProblems } from '../problems';
import { clearSpentNotes } from '../session/spent-notes';
import { writeNewState } from '../state/new-state';

const UNPLANNED = '0/TBD';

export interface SubmittedRoadmap {
  readonly submitted: true;
  readonly phases: readonly { number: string; name: string; requirements: readonly string[] }[];
}

/** Every way in which the open phases fail to be a plan for the requirements. */
function roadmapProblems(tree: Tree): string[] {
  const open = openPhases(tree).filter(({ inRoadmap }) => inRoadmap);
  if (open.length === 0) return ['There is no open phase. Each needs a heading such as "### Phase 1: Name".'];
  const owners = ownersOf(
    tree,
    allPhases(tree).filter(({ setAside }) => !setAside),
  );
  const unowned = [...requireRequirements(tree).byKey].filter(
    ([key, { deferred, complete }]) => !deferred && !complete && !owners.has(key),
  );
  const shared = [...owners].filter(
    ([, phases]) => phases.filter((phase) => open.includes(phase)).length > 1,
  );
  return [
    ...open.flatMap((phase) =>
      phaseProblems(tree, phase).map((problem) => `Phase ${phase.number} ${problem}.`),
    ),
    ...unowned.map(
      ([, { id }]) => `${id} is in no phase. Add it to the Requirements of the phase that delivers it.`,
    ),
    ...shared.map(
      ([id, phases]) =>
        `${id} is in phases ${phases.map(({ number }) => number).join(' and ')}. Give it to the one that finishes it.`,
    ),
  ];
}

function phaseProblems(tree: Tree, phase: Phase): string[] {
  // This throws if the number is used twice.
  findPhase(tree, phase.id);
  const { goal, successCriteria, dependsOn, requirements } = phaseDetails(tree, phase);
  const known = requireRequirements(tree);
  return [
    ...(goal ? [] : ['has no "**Goal:**" line']),
    ...(successCriteria.length > 0 ? [] : ['has no list under "**Success Criteria**"']),
    ...dependsOn
      .filter((id) => !findPhase(tree, id) || comparePhaseIds(id, phase.id) >= 0)
      .map((id) => `depends on phase ${id}, which does not come before it`),
    ...requirements
      .filter((id) => !findRequirement(known, id)?.item)
      .map((id) => `names ${id}, which ${known.path} does not define`),
    ...requirements
      .filter((id) => findRequirement(known, id)?.deferred)
      .map((id) => `names ${id}, which is deferred`),
  ];
}

function ownersOf(tree: Tree, phases: readonly Phase[]): Map<string, Phase[]> {
  const owners = new Map<string, Phase[]>();
  for (const phase of phases) {
    for (const key of phaseDetails(tree, phase).requirements.map(requirementKey))
      owners.set(key, [...(owners.get(key) ?? []), phase]);
  }
  return owners;
}

export function submitRoadmap(tree: EditableTree): SubmittedRoadmap {
  const { path } = requireRoadmap(tree);
  tree.edit(requireRoadmap(tree), staleRowEdits(tree));
  refuseProblems('roadmap_invalid', `${path} is not ready.`, roadmapProblems(tree));
  // One at a time, since each new line goes after the one before it.
  for (const { id } of openPhases(tree).filter(({ inRoadmap }) => inRoadmap && !inRoadmap.item)) {
    const [roadmap, phase] = [requireRoadmap(tree), findPhase(tree, id)];
    if (phase) tree.edit(roadmap, addChecklistItem(roadmap, phase, false, ''));
  }
  const open = openPhases(tree);
  const roadmap = requireRoadmap(tree);
  tree.edit(
    roadmap,
    addProgressRows(
      roadmap,
      open.flatMap(({ inRoadmap }) => (inRoadmap && !inRoadmap.row ? inRoadmap : [])),
    ),
  );

  const phases = openPhases(tree).map((phase) => ({
    number: phase.number,
    name: phase.name,
    requirements: phaseDetails(tree, phase).requirements,
  }));
  const requirements = requireRequirements(tree);
  tree.edit(
    requirements,
    traceEdits(
      requirements,
      phases.flatMap(({ number, requirements: ids }) => ids.map((id) => ({ id, phase: number }))),
    ),
  );
  if (!tree.has('state')) writeNewState(tree);
  if (open[0]) movePosition(tree, open[0].id, 'Wrote the roadmap');
  clearSpentNotes(tree);
  return { submitted: true, phases };
}

/** The rows of phases that have not begun only repeat the headings, so they follow when those are cut anew. */
function staleRowEdits(tree: Tree): Edit[] {
  return openPhases(tree).flatMap(({ inRoadmap, folder, name }) => {
    const { row, section, item } = inRoadmap ?? {};
    const isStale = section ? row?.phase.name !== name : !item;
    return row && !folder && isStale && row.plans?.text === UNPLANNED
      ? remove({ start: row.line.start, end: row.line.next })
      : [];
  });
}
