// Which number a new phase gets. It comes from the whole record, so that no number is given out twice.
import { currentMilestone } from './current-milestone';
import { archivedRoadmaps } from './milestone-archive';
import { archivedPhaseFolders } from './phase-folders';
import { comparePhaseIds, isBacklogId, type PhaseId, toPhaseId, wholePart } from './phase-id';
import { allPhases } from './phases';
import { versionKey } from './roadmap/milestones';
import { readRoadmap } from './roadmap/roadmap';
import type { Tree } from './tree';

/** The numbers of phases that may be described nowhere but in an archive, or in another milestone's line. */
export function numbersUsedElsewhere(tree: Tree): PhaseId[] {
  const roadmap = readRoadmap(tree);
  const current = currentMilestone(tree);
  const open = current && current.status !== 'shipped' ? versionKey(current.version) : undefined;
  return [
    ...archivedPhaseFolders(tree).map(({ id }) => id),
    ...archivedRoadmaps(tree).flatMap(({ roadmap: { phases } }) =>
      phases.flatMap(({ id, complete }) => (complete ? id : [])),
    ),
    ...(roadmap?.milestones ?? []).flatMap(({ version, phases }) =>
      versionKey(version) === open ? [] : phases,
    ),
    ...(roadmap?.tickedRanges ?? []),
  ];
}

/** One more than the highest in use. The backlog does not count, though its numbers are passed over. */
export function nextWholeNumber(tree: Tree): PhaseId {
  const phases = allPhases(tree);
  const counted = [
    ...phases.flatMap(({ id, setAside }) => (setAside === 'backlog' ? [] : id)),
    ...numbersUsedElsewhere(tree).filter((id) => !isBacklogId(id)),
  ];
  const taken = new Set(phases.map(({ id }) => wholePart(id)));
  let next = counted.reduce((highest, id) => Math.max(highest, wholePart(id) ?? 0), 0) + 1;
  while (taken.has(next)) next++;
  return toPhaseId(String(next));
}

/** The phases one level below `base`, in order, and the number that the next one gets. */
export function decimalsOf(tree: Tree, base: PhaseId): { existing: PhaseId[]; next: PhaseId } {
  const known = [...allPhases(tree), ...archivedPhaseFolders(tree)].map(({ id }) => id);
  const below = known.flatMap((id) => (id.startsWith(`${base}.`) ? id.slice(base.length + 1) : []));
  const existing = [...new Set(below.map((rest) => toPhaseId(`${base}.${rest.split('.')[0]}`)))];
  const highest = below.reduce((most, rest) => Math.max(most, Number.parseInt(rest, 10)), 0);
  return { existing: existing.sort(comparePhaseIds), next: toPhaseId(`${base}.${highest + 1}`) };
}
