// Whether the roadmap, the state and the phase folders tell the same story. Only names are read, never plans.
import { collidingQuickTasks } from '../../../planning/collisions/quick-numbers';
import { setting } from '../../../planning/config';
import { readDocument } from '../../../planning/document';
import { at, type Flaw } from '../../../planning/flaws/flaw';
import {
  archivedPhaseFolders,
  findPhaseFile,
  parseFolderName,
  phaseFolders,
} from '../../../planning/phase-folders';
import { comparePhaseIds, type PhaseId, toPhaseId } from '../../../planning/phase-id';
import { allPhases, milestonePhases, openPhases, type Phase } from '../../../planning/phases';
import { parseRoadmap, readRoadmap } from '../../../planning/roadmap/roadmap';
import { findStateField, readPosition, readState } from '../../../planning/state/state';
import type { Tree } from '../../../planning/tree';
import { groupBy } from '../../../text/groups';
import { slugify } from '../../../text/slug';
import type { Finding } from './finding';

function statedPhase(tree: Tree): PhaseId | undefined {
  const state = readState(tree);
  const number = state && readPosition(state).phase;
  return number ? toPhaseId(number) : undefined;
}

/** The phases of the current milestone, less any history: what has shipped, or was done before what has. */
function livePhases(tree: Tree): Phase[] {
  const isShipped = ({ inRoadmap }: Phase): boolean => inRoadmap?.milestone?.status === 'shipped';
  const lastShipped = allPhases(tree).findLast(isShipped);
  const isEarlier = ({ id, complete, inRoadmap }: Phase): boolean =>
    complete && !inRoadmap?.milestone && lastShipped !== undefined && comparePhaseIds(id, lastShipped.id) < 0;
  return milestonePhases(tree).filter((phase) => !isShipped(phase) && !isEarlier(phase));
}

function placeOf(tree: Tree, { inRoadmap, folder }: Phase): Pick<Flaw, 'path' | 'line'> {
  const roadmap = readRoadmap(tree);
  if (!roadmap || !inRoadmap) return { path: folder?.path };
  return at(roadmap, inRoadmap.section?.heading ?? inRoadmap.item?.line ?? inRoadmap.row?.line);
}

/** Phases that are on record without a line of their own: in a milestone's range, or in an archive. */
function pastPhases(tree: Tree): Set<PhaseId> {
  const archive = tree.path('milestones');
  const archived = tree.files.list(archive).flatMap(({ name }) => {
    const document = /-roadmap\.md$/i.test(name) && readDocument(tree, `${archive}/${name}`);
    return document ? parseRoadmap(document).phases : [];
  });
  return new Set([
    ...(readRoadmap(tree)?.milestones ?? []).flatMap(({ phases }) => phases),
    ...[...archived, ...archivedPhaseFolders(tree)].map(({ id }) => id),
  ]);
}

/** A shipped milestone may shrink to one line, so any number below the first open one may be its own. */
function isPast(tree: Tree, id: PhaseId): boolean {
  const whole = toPhaseId(/^\d+/.exec(id)?.[0] ?? id);
  if ([id, whole].some((own) => tree.cached(pastPhases).has(own))) return true;
  const hasShipped = readRoadmap(tree)?.milestones.some(({ status }) => status === 'shipped') ?? false;
  const [first] = tree.cached(livePhases);
  return hasShipped && (!first || comparePhaseIds(id, first.id) < 0);
}

export function absentCurrentPhase(tree: Tree): Finding[] {
  const [state, id] = [readState(tree), statedPhase(tree)];
  // "Phase: 0 of 5" is how a project says that it has not started.
  if (!state || !id || id === '0' || !readRoadmap(tree)?.phases.length) return [];
  if (allPhases(tree).some((phase) => phase.id === id) || isPast(tree, id)) return [];
  return [
    {
      ...at(state, findStateField(state, 'current phase')?.line),
      problem: `The state is at phase ${id}, which is neither in the roadmap nor on disk.`,
      remedy: 'Add that phase to the roadmap, or move the state to a phase that exists.',
      repair: openPhases(tree).length > 0 ? 'move-position' : undefined,
    },
  ];
}

export function badFolderNames(tree: Tree): Flaw[] {
  const parent = tree.path('phases');
  return tree.files
    .list(parent)
    .filter(({ name, kind }) => kind === 'folder' && !/^[._]|archive/i.test(name) && !parseFolderName(name))
    .map(({ name }) => ({
      path: `${parent}/${name}`,
      problem: "This folder's name does not start with a phase number, so PAN does not see it.",
      remedy: 'Name it like 03-search, or move it out of phases/.',
    }));
}

function withoutFolder(tree: Tree): { reached: Phase[]; ahead: Phase[] } {
  const stated = statedPhase(tree);
  const current = allPhases(tree).find(({ id }) => id === stated)?.id;
  const archived = new Set(archivedPhaseFolders(tree).map(({ id }) => id));
  const isReached = ({ id, complete }: Phase): boolean =>
    complete || (current !== undefined && comparePhaseIds(id, current) < 0);
  const bare = tree.cached(livePhases).filter(({ folder }) => !folder);
  return {
    reached: bare.filter((phase) => isReached(phase) && !archived.has(phase.id)),
    ahead: bare.filter((phase) => !isReached(phase)),
  };
}

export function reachedWithoutFolder(tree: Tree): Flaw[] {
  return tree.cached(withoutFolder).reached.map((phase) => ({
    ...placeOf(tree, phase),
    problem: `Phase ${phase.number} ${phase.complete ? 'is marked complete' : 'comes before the current phase'}, but has no folder.`,
    remedy: phase.complete
      ? "Restore the folder from git's history, unless the work was done without plans."
      : `Run /pan:plan-phase ${phase.number}, or remove the phase.`,
  }));
}

export function unplannedPhases(tree: Tree): Flaw[] {
  return tree.cached(withoutFolder).ahead.map((phase) => ({
    ...placeOf(tree, phase),
    problem: `Phase ${phase.number} is not planned yet.`,
    remedy: `Run /pan:plan-phase ${phase.number} when its turn comes.`,
  }));
}

export function foldersNotInRoadmap(tree: Tree): Flaw[] {
  const named = new Set(readRoadmap(tree)?.phases.map(({ id }) => id));
  if (named.size === 0) return [];
  return phaseFolders(tree)
    .filter(({ id }) => !named.has(id) && !isPast(tree, id))
    .map(({ path, number }) => ({
      path,
      problem: `The roadmap has no phase ${number}, so the work in this folder is not counted.`,
      remedy: `Give it a heading there, such as "### Phase ${number}: Name", or remove the folder.`,
    }));
}

/** Milestones may start their numbers again, so a shipped phase clashes with nothing. */
export function repeatedNumbers(tree: Tree): Flaw[] {
  const hasShipped = readRoadmap(tree)?.milestones.some(({ status }) => status === 'shipped');
  const folderBySlug = new Map(phaseFolders(tree).map((folder) => [folder.slug, folder]));
  const candidates = allPhases(tree).filter(({ inRoadmap }) =>
    inRoadmap ? inRoadmap.milestone?.status !== 'shipped' : !hasShipped,
  );
  return [...groupBy(candidates, ({ id }) => id).values()].flatMap(([first, ...others]) =>
    others.map((phase) => {
      const own = folderBySlug.get(slugify(phase.name));
      return {
        ...placeOf(tree, phase),
        problem: `"${phase.name}" has the number ${phase.number}, and so has "${first?.name}".`,
        remedy:
          own && own.id !== phase.id
            ? `Its folder, ${own.name}, suggests ${own.id}. Mend the number here, and wherever the phase is named.`
            : phase.inRoadmap && first?.inRoadmap
              ? 'Run "pan-tools merge repair", which gives each a number of its own.'
              : 'Give each a number of its own, in the roadmap and in the names of its files.',
      };
    }),
  );
}

export function repeatedQuickNumbers(tree: Tree): Flaw[] {
  return collidingQuickTasks(tree).map((tasks) => ({
    path: tasks.some(({ row }) => row) ? tree.documentPath('state') : tree.path('quick'),
    problem: `Quick task ${tasks[0]?.number} is the number of ${tasks.map(({ name }) => `"${name}"`).join(' and ')}.`,
    remedy: 'Run "pan-tools merge repair", which gives each a number of its own.',
  }));
}

export function unverifiedPhases(tree: Tree): Flaw[] {
  if (!setting(tree, 'workflow.verifier')) return [];
  return tree
    .cached(livePhases)
    .filter(
      ({ complete, plans, folder }) => complete && plans[0] && !findPhaseFile(tree, folder, 'verification'),
    )
    .map(({ number, folder }) => ({
      path: folder?.path,
      problem: `Phase ${number} is marked complete, but was never verified.`,
      remedy: `Run /pan:verify-phase ${number}.`,
    }));
}

export function plansWithoutSummary(tree: Tree): Flaw[] {
  return tree.cached(livePhases).flatMap(({ number, plans, folder, complete }) => {
    const waiting = plans.flatMap(({ id, summaryPath }) => (summaryPath ? [] : id));
    if (waiting.length === 0) return [];
    return {
      path: folder?.path,
      problem: `No summary for ${waiting.join(', ')}${complete ? ', though the phase is marked complete' : ' yet'}.`,
      remedy: `Run /pan:exec-phase ${number}${complete ? ', unless that work was done or dropped' : ''}.`,
    };
  });
}
