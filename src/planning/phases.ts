// A phase as the whole record shows it: the roadmap and the folders together. Verbs ask here.
import { PanError } from '../error';
import { groupBy } from '../text/groups';
import { slugify } from '../text/slug';
import { currentMilestone } from './current-milestone';
import {
  archivedPhaseFolders,
  findPhaseFile,
  type FolderContents,
  folderContents,
  type PhaseFolder,
  phaseFolders,
} from './phase-folders';
import { comparePhaseIds, isBacklogId, padPhase, type PhaseId } from './phase-id';
import { movedSection } from './roadmap/history';
import { findRoadmapPhase, readRoadmap, type RoadmapPhase } from './roadmap/roadmap';
import { type PhaseDetails, readPhaseDetails } from './roadmap/sections';
import type { Tree } from './tree';

export interface Phase extends FolderContents {
  readonly id: PhaseId;
  /** As the roadmap writes it, or else its folder. */
  readonly number: string;
  /** As its files spell it: 02. */
  readonly padded: string;
  readonly name: string;
  readonly slug: string;
  /** Undefined for a folder that the roadmap does not name. */
  readonly inRoadmap: RoadmapPhase | undefined;
  readonly folder: PhaseFolder | undefined;
  /** Only the roadmap's mark makes a phase complete. Summaries alone do not. */
  readonly complete: boolean;
  readonly setAside: RoadmapPhase['setAside'];
}

function assemble(tree: Tree, source: RoadmapPhase | PhaseFolder, folder: PhaseFolder | undefined): Phase {
  const inRoadmap = 'section' in source ? source : undefined;
  const name = inRoadmap?.name || (folder?.slug.replaceAll('-', ' ') ?? '');
  const { plans, summaries } = folderContents(tree, folder);
  return {
    id: source.id,
    number: source.number,
    padded: padPhase(folder?.number ?? source.number),
    name,
    slug: folder ? folder.slug : slugify(name),
    inRoadmap,
    folder,
    complete: inRoadmap ? inRoadmap.complete : folder?.archivedIn !== undefined,
    setAside: inRoadmap?.setAside ?? (isBacklogId(source.id) ? 'backlog' : undefined),
    plans,
    summaries,
  };
}

/** Phases and folders may share a number, after a merge or a careless renumbering. No folder goes to two. */
function folderFor(
  tree: Tree,
  phase: RoadmapPhase,
  candidates: readonly PhaseFolder[] = [],
): PhaseFolder | undefined {
  const rivals = readRoadmap(tree)?.byId.get(phase.id) ?? [];
  if (rivals.length < 2 && candidates.length < 2) return candidates[0];
  const fit = ({ name, milestone }: RoadmapPhase, { slug }: PhaseFolder): number => {
    const own = slugify(name);
    const shared =
      slug === own ? 1000 : own.split('-').filter((word) => slug.split('-').includes(word)).length;
    return 2 * shared + Number(milestone?.status !== 'shipped');
  };
  const pairs = rivals.flatMap((rival) =>
    candidates.map((folder) => ({ rival, folder, fit: fit(rival, folder) })),
  );
  const paired = new Set<RoadmapPhase | PhaseFolder>();
  for (const { rival, folder } of pairs.sort((a, b) => b.fit - a.fit)) {
    if (paired.has(rival) || paired.has(folder)) continue;
    if (rival === phase) return folder;
    paired.add(rival).add(folder);
  }
  return undefined;
}

const foldersById = (tree: Tree): Map<PhaseId, PhaseFolder[]> => groupBy(phaseFolders(tree), ({ id }) => id);
const archivedById = (tree: Tree): Map<PhaseId, PhaseFolder[]> =>
  groupBy(archivedPhaseFolders(tree), ({ id }) => id);

function loadPhases(tree: Tree): Phase[] {
  const folders = tree.cached(foldersById);
  const named = (readRoadmap(tree)?.phases ?? []).map((phase) =>
    assemble(tree, phase, folderFor(tree, phase, folders.get(phase.id))),
  );
  const taken = new Set(named.map(({ folder }) => folder));
  const unnamed = phaseFolders(tree).filter((folder) => !taken.has(folder));
  return [...named, ...unnamed.map((folder) => assemble(tree, folder, folder))].sort((a, b) =>
    comparePhaseIds(a.id, b.id),
  );
}

/** Every phase that the roadmap or phases/ has, in order. */
export function allPhases(tree: Tree): readonly Phase[] {
  return tree.cached(loadPhases);
}

/** The phases that count towards the current milestone. */
export function milestonePhases(tree: Tree): Phase[] {
  const version = currentMilestone(tree)?.version;
  const roadmap = readRoadmap(tree);
  return allPhases(tree).filter(({ inRoadmap, setAside }) => {
    // A folder that a roadmap with phases does not name is left over, from a shipped milestone as a rule.
    if (setAside || !inRoadmap) return !setAside && !roadmap?.phases.length;
    return !inRoadmap.milestone || inRoadmap.milestone.version === version;
  });
}

/** The phases of the current milestone that are still to be finished, in order. */
export function openPhases(tree: Tree): Phase[] {
  return milestonePhases(tree).filter(({ complete }) => !complete);
}

/** The first open phase after `id`, or else the first of all. */
export function nextOpenPhase(tree: Tree, id: PhaseId): Phase | undefined {
  const open = openPhases(tree);
  return open.find((other) => comparePhaseIds(other.id, id) > 0) ?? open[0];
}

/** Looks in the archives of closed milestones too. */
export function findPhase(tree: Tree, id: PhaseId): Phase | undefined {
  const roadmap = readRoadmap(tree);
  const inRoadmap = roadmap && findRoadmapPhase(roadmap, id);
  const own = tree.cached(foldersById).get(id) ?? [];
  // An archived folder with this number belongs to an older phase, unless this one is finished too.
  const archived =
    own.length === 0 && inRoadmap?.complete !== false ? tree.cached(archivedById).get(id)?.at(-1) : undefined;
  const folder = (inRoadmap ? folderFor(tree, inRoadmap, own) : own[0]) ?? archived;
  const source = inRoadmap ?? folder;
  return source && assemble(tree, source, folder);
}

/** For an archived folder, whose number a later milestone may use again. */
export function phaseOfFolder(tree: Tree, folder: PhaseFolder): Phase {
  return assemble(tree, folder, folder);
}

export function requirePhase(tree: Tree, id: PhaseId): Phase {
  const phase = findPhase(tree, id);
  if (phase) return phase;
  throw new PanError('phase_not_found', `There is no phase ${id}.`, {
    remedy: 'Run "pan-tools progress table --raw" to see the phases.',
    data: { phase: id },
  });
}

/** The phase's folder, or where it would be made. */
export function phaseDir(tree: Tree, phase: Phase): string {
  return (
    phase.folder?.path ?? `${tree.path('phases')}/${[phase.padded, phase.slug].filter(Boolean).join('-')}`
  );
}

/** Where the phase's file of a kind such as "review" is, or would be made. */
export function phaseFilePath(tree: Tree, phase: Phase, kind: string, extension = 'md'): string {
  const name = extension === 'md' ? tree.markdownName(kind) : `${kind}.${extension}`;
  return (
    findPhaseFile(tree, phase.folder, kind, extension) ?? `${phaseDir(tree, phase)}/${phase.padded}-${name}`
  );
}

/** The goal, dependencies, requirements and criteria in the phase's section of the roadmap. */
export function phaseDetails(tree: Tree, { inRoadmap }: Pick<Phase, 'inRoadmap'>): PhaseDetails {
  const roadmap = readRoadmap(tree);
  if (roadmap && inRoadmap?.section) {
    const details = readPhaseDetails(roadmap, inRoadmap.section);
    const moved = details.successCriteria.length === 0 ? movedSection(tree, inRoadmap) : undefined;
    if (!moved) return details;
    // The stub is what people go on editing, so it outranks the history in all that it says.
    const { fields, successCriteria } = readPhaseDetails(moved.document, moved.section);
    return { ...details, fields: [...details.fields, ...fields], successCriteria };
  }
  return {
    fields: [],
    goal: undefined,
    dependsOnField: undefined,
    dependsOn: [],
    requirements: [],
    successCriteria: [],
  };
}

export function donePlanCount({ plans }: FolderContents): number {
  return plans.filter(({ summaryPath }) => summaryPath).length;
}
