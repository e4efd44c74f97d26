// Closes a milestone. Each step does only what is still missing, so the whole is safe to repeat.
import { posix } from 'node:path';
import { PanError } from '../../../error';
import {
  archivedRequirements,
  archivePath,
  findPart,
  type MilestoneEntry,
  recordMilestone,
} from '../../../planning/milestone-archive';
import { allPhases, findPhase, openPhases, type Phase } from '../../../planning/phases';
import { readPlan } from '../../../planning/plan';
import { readRequirements } from '../../../planning/requirements';
import { shipEdits } from '../../../planning/roadmap/milestone-edit';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import { editState, withActivity, withField } from '../../../planning/state/edit';
import { movePosition } from '../../../planning/state/position';
import { hasMarkdownState, phaseTotals, refreshTotals } from '../../../planning/state/totals';
import { readSummary } from '../../../planning/summary';
import type { EditableTree, Tree } from '../../../planning/tree';
import { today } from '../../../platform/clock';
import { type MilestoneScope, milestoneScope, openRequirements, unfinishedWork } from './scope';

export interface Closing {
  readonly version: string;
  readonly name: string | undefined;
  readonly archivePhases: boolean;
  /** Given only to close a milestone that is unfinished. */
  readonly reason: string | undefined;
}

export interface ClosedMilestone extends Omit<MilestoneEntry, 'name' | 'forced'> {
  readonly name: string | null;
  readonly archived: Readonly<Record<'roadmap' | 'requirements' | 'audit' | 'phases', boolean>>;
  readonly already_complete: boolean;
  readonly unfinished: readonly string[];
  readonly carried_over: readonly string[];
  readonly requirements_removed: boolean;
  readonly milestones_updated: boolean;
  readonly state_updated: boolean;
}

export function completeMilestone(tree: EditableTree, closing: Closing): ClosedMilestone {
  const scope = milestoneScope(tree, closing.version);
  const { version, inRoadmap, isArchived } = scope;
  const unfinished = isArchived ? [] : requireReady(tree, scope, closing.reason);
  const [done = [], carried = []] = [true, false].map((wanted) =>
    scope.phases.filter(({ complete }) => complete === wanted),
  );
  const entry: MilestoneEntry = {
    version,
    name: closing.name ?? scope.name,
    date: (inRoadmap?.status === 'shipped' && inRoadmap.date) || today(),
    ...tally(tree, done),
    forced: closing.reason && unfinished.length > 0 ? { reason: closing.reason, unfinished } : undefined,
  };

  const roadmap = requireRoadmap(tree);
  if (!isArchived || inRoadmap?.status !== 'shipped') {
    const [phases = [], leftOut = []] = [done, carried].map((some) => some.map(({ id }) => id));
    tree.edit(roadmap, shipEdits(roadmap, inRoadmap, { ...entry, phases, leftOut }));
  }
  if (!isArchived) tree.files.write(archivePath(tree, version, 'roadmap'), requireRoadmap(tree).source);
  const requirementsRemoved = !isArchived && archiveRequirements(tree, entry);
  archiveAudit(tree, version);
  if (closing.archivePhases) archiveFolders(tree, version, done);
  const logged = recordMilestone(tree, entry, roadmap.lineEnding);
  const stateUpdated = !isArchived && recordInState(tree, version);

  const has = (part: Parameters<typeof findPart>[2]): boolean => findPart(tree, version, part) !== undefined;
  const { forced: _, ...facts } = entry;
  return {
    ...facts,
    name: entry.name ?? null,
    archived: {
      roadmap: has('roadmap'),
      requirements: has('requirements'),
      audit: has('milestone-audit'),
      phases: has('phases'),
    },
    already_complete: isArchived,
    unfinished,
    carried_over: carried.map(({ number }) => number),
    requirements_removed: requirementsRemoved,
    milestones_updated: logged,
    state_updated: stateUpdated,
  };
}

/** Returns what is unfinished, which only a reason lets pass. */
function requireReady(tree: Tree, scope: MilestoneScope, reason: string | undefined): string[] {
  const { version, phases, inRoadmap } = scope;
  if (phases.length === 0 && inRoadmap?.status !== 'shipped') {
    throw new PanError(
      'milestone_empty',
      `Milestone ${version} has no phases, so there is nothing to close.`,
      {
        remedy: 'Check the version with "pan-tools init milestone-op".',
      },
    );
  }
  const unfinished = unfinishedWork(tree, scope);
  if (unfinished.length === 0 || reason !== undefined) return unfinished;
  throw new PanError('milestone_unfinished', `Milestone ${version} is not finished. ${unfinished[0]}`, {
    remedy: `Finish it, or run "pan-tools milestone complete ${version} --force --reason TEXT" to carry the rest over.`,
    data: { unfinished },
  });
}

function tally(
  tree: Tree,
  phases: readonly Phase[],
): Pick<MilestoneEntry, 'phases' | 'plans' | 'tasks' | 'accomplishments'> {
  // On a repeat the folders may be in the archive.
  const plans = phases
    .flatMap((phase) => (phase.folder ? phase : findPhase(tree, phase.id))?.plans ?? [])
    .map(({ path, summaryPath }) => ({
      path,
      summary: summaryPath ? readSummary(tree, summaryPath) : undefined,
    }));
  const tasks = plans.map(({ path, summary }) =>
    summary ? (summary.taskCount ?? readPlan(tree, path).tasks.length) : 0,
  );
  return {
    phases: phases.length,
    plans: plans.length,
    tasks: tasks.reduce((sum, count) => sum + count, 0),
    accomplishments: plans.flatMap(({ summary }) => summary?.oneLiner ?? []),
  };
}

/** Returns whether the file itself went. It stays for as long as it holds work that is still to be done. */
function archiveRequirements(tree: EditableTree, entry: MilestoneEntry): boolean {
  const requirements = readRequirements(tree);
  if (!requirements || findPart(tree, entry.version, 'requirements')) return false;
  const isSpent = openRequirements(tree).length === 0 && openPhases(tree).length === 0;
  tree.files.write(
    archivePath(tree, entry.version, 'requirements'),
    archivedRequirements(requirements.source, entry),
  );
  if (isSpent) tree.files.remove(requirements.path);
  return isSpent;
}

function archiveAudit(tree: EditableTree, version: string): void {
  const audit = findPart(tree, version, 'milestone-audit', tree.root.treeDir);
  if (audit && !findPart(tree, version, 'milestone-audit'))
    tree.files.move(audit, `${tree.path('milestones')}/${posix.basename(audit)}`);
}

export function archiveFolders(tree: EditableTree, version: string, phases: readonly Phase[]): void {
  const archive = archivePath(tree, version, 'phases');
  const ids = new Set(phases.map(({ id }) => id));
  // A second folder with the number goes too, unless a phase of another milestone has it.
  const strays = allPhases(tree).filter(({ id, inRoadmap }) => !inRoadmap && ids.has(id));
  for (const folder of new Set([...phases, ...strays].flatMap((phase) => phase.folder ?? [])))
    tree.files.move(folder.path, `${archive}/${folder.name}`);
}

function recordInState(tree: EditableTree, version: string): boolean {
  if (!hasMarkdownState(tree)) return false;
  const activity = `Completed milestone ${version}`;
  const [next] = openPhases(tree);
  if (next) return movePosition(tree, next.id, activity);
  editState(tree, withField('status', `${version} milestone complete`), ...withActivity(activity));
  refreshTotals(tree, phaseTotals(tree));
  return true;
}
