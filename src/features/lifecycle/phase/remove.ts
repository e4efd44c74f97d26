// Carries out a removal: the phases leave every document, and then the numbers close up.
import { posix } from 'node:path';
import { leadingPhaseId, type PhaseId, spelledLike } from '../../../planning/phase-id';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { milestonePhases, nextOpenPhase, type Phase, phaseDetails } from '../../../planning/phases';
import { applyRenumbering, type Rename } from '../../../planning/renumber/apply';
import {
  dropFromOrderOfExecution,
  removePhaseLines,
  removeSection,
  replaceDependencies,
  unassignRequirements,
  withoutPlanDependencies,
} from '../../../planning/renumber/removal';
import { prepareRenumbering } from '../../../planning/renumber/renumbering';
import { shippedLines } from '../../../planning/renumber/shipped';
import { readRequirements } from '../../../planning/requirements';
import { movedSection } from '../../../planning/roadmap/history';
import { findRoadmapPhase, requireRoadmap } from '../../../planning/roadmap/roadmap';
import { editState, withField, withPhase } from '../../../planning/state/edit';
import { movePosition } from '../../../planning/state/position';
import { readPosition, readState, requireState } from '../../../planning/state/state';
import { hasMarkdownState, phaseTotals, refreshTotals } from '../../../planning/state/totals';
import type { EditableTree, Tree } from '../../../planning/tree';
import type { Removal } from './removal-plan';

type Gone = ReadonlySet<PhaseId>;

export function applyRemoval(
  tree: EditableTree,
  removal: Removal,
): Record<string, unknown> & { removed: string } {
  const { phase, removed, kept, moves, dependants } = removal;
  const gone: Gone = new Set(removed.map(({ id }) => id));
  const renumbering = prepareRenumbering(
    tree,
    new Map([...moves, ...[...gone].map((id) => [id, undefined] as const)]),
  );
  const [roadmapBefore, stateBefore] = [requireRoadmap(tree).source, readState(tree)?.source];
  const unassigned = requirementsLeftOver(tree, removal);
  const [wasCurrent, totals] = [isPositionIn(tree, gone), phaseTotals(tree)];

  takeOutOfRoadmap(tree, removal, gone);
  const requirements = readRequirements(tree);
  if (requirements) tree.edit(requirements, unassignRequirements(requirements, gone));
  for (const { path } of kept.flatMap(({ plans }) => plans))
    tree.files.write(path, withoutPlanDependencies(tree.files.text(path) ?? '', gone));
  for (const { folder } of removed) if (folder) tree.files.remove(folder.path);
  // The removal changes how many phases there are, and the renumbering after it the highest number.
  refreshTotals(tree, totals);
  const beforeRenumbering = phaseTotals(tree);
  if (wasCurrent) leave(tree, phase);
  const { folders, files, dangling } = applyRenumbering(tree, renumbering);
  refreshTotals(tree, beforeRenumbering);

  const newId = (id: PhaseId): PhaseId => moves.get(id) ?? id;
  const names = ({ from, to }: Rename): Rename => ({ from: posix.basename(from), to: posix.basename(to) });
  const moved = kept.filter(({ id }) => moves.has(id));
  return {
    removed: phase.number,
    name: phase.name,
    removed_decimals: removed.slice(1).map(({ number }) => number),
    directory_deleted: phase.folder?.name ?? null,
    renumbered: moved.map(({ id, name }) => ({ from: id, to: newId(id), name })),
    renamed_directories: folders.map(names),
    renamed_files: files.map(names),
    inherited_dependencies: dependants.map((one) => ({
      phase: newId(one.phase.id),
      inherited: one.inherits.map(newId),
    })),
    unassigned_requirements: unassigned,
    remaining_mentions: dangling,
    // History is never rewritten, so the commits of these phases keep their old plan ids.
    renumbered_after_work: moved.filter(({ summaries }) => summaries.length > 0).map(({ id }) => newId(id)),
    roadmap_updated: requireRoadmap(tree).source !== roadmapBefore,
    state_updated: readState(tree)?.source !== stateBefore,
  };
}

function requirementsLeftOver(tree: Tree, { removed, kept }: Removal): string[] {
  const keptIds = new Set(kept.map(({ id }) => id));
  const traced = [...(readRequirements(tree)?.byKey.values() ?? [])].filter(({ rows }) =>
    rows.some(({ phases }) => phases.some((id) => keptIds.has(id))),
  );
  const covered = new Set([
    ...traced.map(({ id }) => id),
    ...kept.flatMap((phase) => phaseDetails(tree, phase).requirements),
  ]);
  return [...new Set(removed.flatMap((phase) => phaseRequirementIds(tree, phase)))].filter(
    (id) => !covered.has(id),
  );
}

function takeOutOfRoadmap(tree: EditableTree, { removed, dependants }: Removal, gone: Gone): void {
  const edits = dependants.map(({ phase, inherits }) => ({
    id: phase.id,
    heirs: inherits.map((id) => spelledLike(id, phase.number)),
  }));
  for (const { id, heirs } of edits) {
    const roadmap = requireRoadmap(tree);
    const phase = findRoadmapPhase(roadmap, id);
    const moved = phase && movedSection(tree, phase);
    if (moved) tree.edit(moved.document, replaceDependencies(moved.document, moved.section, gone, heirs));
    if (phase?.section) tree.edit(roadmap, replaceDependencies(roadmap, phase.section, gone, heirs));
  }
  // One at a time, since neighbouring sections share the blank lines and rules between them.
  for (const { id } of removed.filter(({ inRoadmap }) => inRoadmap).reverse()) {
    const roadmap = requireRoadmap(tree);
    const phase = findRoadmapPhase(roadmap, id);
    const moved = phase && movedSection(tree, phase);
    if (phase) tree.edit(roadmap, removePhaseLines(roadmap, phase, shippedLines(tree, roadmap)));
    if (moved) tree.edit(moved.document, [removeSection(moved.document, moved.section)]);
  }
  const roadmap = requireRoadmap(tree);
  tree.edit(roadmap, dropFromOrderOfExecution(roadmap, gone, shippedLines(tree, roadmap)));
}

function isPositionIn(tree: Tree, gone: ReadonlySet<PhaseId | undefined>): boolean {
  return hasMarkdownState(tree) && gone.has(leadingPhaseId(readPosition(requireState(tree)).phase ?? ''));
}

/** Moves the state's position off a removed phase, to the one that comes next. */
function leave(tree: EditableTree, { id, name }: Phase): void {
  const next = nextOpenPhase(tree, id);
  const target = next ?? milestonePhases(tree).at(-1);
  if (target)
    movePosition(tree, target.id, `Removed the phase "${name}"`, next ? undefined : 'Milestone complete');
  else editState(tree, ...withPhase('None', 'None', [0]), withField('current focus', 'None'));
}
