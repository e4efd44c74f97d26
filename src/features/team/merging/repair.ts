// All that a merge leaves to do: numbers that collide, and figures that depend on more than one file.
import { PanError } from '../../../error';
import { type SettledPhases, settlePhases } from '../../../planning/collisions/phases';
import { planQuickMoves, type QuickMove } from '../../../planning/collisions/quick-tasks';
import { requirementDrift, roadmapDrift } from '../../../planning/flaws/drift';
import { leadingPhaseId } from '../../../planning/phase-id';
import { allPhases, donePlanCount, openPhases } from '../../../planning/phases';
import { editState, withPhase, withPlan } from '../../../planning/state/edit';
import { movePosition } from '../../../planning/state/position';
import { readPosition, requireState } from '../../../planning/state/state';
import {
  hasMarkdownState,
  type PhaseTotals,
  phaseTotals,
  refreshTotals,
} from '../../../planning/state/totals';
import type { EditableTree } from '../../../planning/tree';
import type { Place } from '../../../platform/environment';
import { counted } from '../../../text/wording';
import type { OutsideContext } from '../../../verb/context';
import { commitBookkeeping } from '../../repo/bookkeeping';
import { pastOf } from './past';

export interface Repair {
  readonly repaired: boolean;
  readonly phases: SettledPhases['moves'];
  readonly quick_tasks: readonly QuickMove[];
  readonly unsure: SettledPhases['unsure'];
}

export function repairTree(tree: EditableTree, project: Place): Repair {
  const past = pastOf(project, tree);
  const moveQuickTasks = planQuickMoves(tree, past);
  const { moves, unsure } = settlePhases(tree, past);
  const quickTasks = moveQuickTasks(tree);
  for (const find of [roadmapDrift, requirementDrift]) {
    const flaws = find(tree);
    const path = flaws[0]?.path;
    if (path)
      tree.edit(
        { path, source: tree.files.text(path) ?? '' },
        flaws.flatMap(({ edits = [] }) => edits),
      );
  }
  if (hasMarkdownState(tree) && allPhases(tree).length > 0) {
    recountPhases(tree);
    settlePosition(tree);
  }
  return { repaired: tree.files.changes().length > 0, phases: moves, quick_tasks: quickTasks, unsure };
}

/** The written total is the driver's estimate of one of three counts, so the nearest is the one meant. */
function recountPhases(tree: EditableTree): void {
  const totals = phaseTotals(tree);
  const written = readPosition(requireState(tree)).totalPhases ?? totals[0];
  const distances = totals.map((total) => Math.abs(total - written));
  const before: [...PhaseTotals] = [...totals];
  before[distances.indexOf(Math.min(...distances))] = written;
  refreshTotals(tree, before);
}

/** The position is one side's. The other may have finished that phase, renumbered it, or done some of its plans. */
function settlePosition(tree: EditableTree): void {
  const position = readPosition(requireState(tree));
  const phase =
    allPhases(tree).findLast(({ name }) => name === position.phaseName) ??
    allPhases(tree).findLast(({ id }) => id === leadingPhaseId(position.phase ?? ''));
  const [next] = openPhases(tree);
  if (position.phase === undefined) return;
  if (!phase || phase.complete) {
    if (next) movePosition(tree, next.id, 'Merged the work of two branches');
    return;
  }
  const [done, total] = [donePlanCount(phase), phase.plans.length];
  const waiting = phase.plans.findIndex(({ summaryPath }) => !summaryPath);
  const isCounted = position.totalPlans !== undefined && /^(?:\d+|not started)$/i.test(position.plan ?? '');
  const isBehind =
    isCounted &&
    (position.totalPlans < total || (done > 0 && (Number(position.plan) || 0) < Math.min(done + 1, total)));
  const hasMoved = leadingPhaseId(position.phase) !== phase.id;
  editState(
    tree,
    ...(hasMoved ? withPhase(phase.number, phase.name, phaseTotals(tree)) : []),
    ...(isBehind ? withPlan(done === 0 ? undefined : waiting < 0 ? total : waiting + 1, total) : []),
  );
}

export function repairLines(repair: Repair | null | undefined): string[] {
  if (!repair) return [];
  const { repaired, phases, quick_tasks: tasks, unsure } = repair;
  return [
    ...phases.map(({ name, from, to }) => `"${name}" was phase ${from}, and is phase ${to}.`),
    ...tasks.map(({ name, from, to }) => `"${name}" was quick task ${from}, and is quick task ${to}.`),
    ...(repaired && phases.length + tasks.length === 0 ? ["The plan's figures are brought up to date."] : []),
    ...(unsure.length > 0
      ? [`${counted(unsure.length, 'line')} could mean either phase. Check the number in:`]
      : []),
    ...unsure.map(({ file, line, text }) => `  ${file}:${line}: ${text}`),
  ];
}

/** For a verb that has just merged. The merge stands even if the repair has to wait for a person. */
export function repairAndCommit(context: OutsideContext): Repair | null {
  const { tree, project, transact, notify } = context;
  try {
    const repair = tree.exists ? transact((editable) => repairTree(editable, project)) : null;
    if (repair?.repaired) commitBookkeeping(context, 'docs: settle the plan after a merge');
    return repair;
  } catch (error) {
    if (!(error instanceof PanError)) throw error;
    notify(`The merge is made, but "pan-tools merge repair" is still to do. ${error.message}`);
    return null;
  }
}
