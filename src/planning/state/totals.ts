// The figures in state.md that change when a phase comes or goes.
import { wholePart } from '../phase-id';
import { allPhases, milestonePhases } from '../phases';
import { measureProgress } from '../progress';
import type { EditableTree, Tree } from '../tree';
import { editState, withField, withProgress } from './edit';
import { COUNT_AND_NAME, findStateField, readState, requireState } from './state';

/** What people mean by the total in "Phase: 11 of 14": the milestone's phases, all of them, or the last number. */
export type PhaseTotals = readonly [inMilestone: number, inAll: number, highest: number];

const STARTS_WITH_PERCENT = /^[^\w%]{0,200}\d{1,3}%/;

export function hasMarkdownState(tree: Tree): boolean {
  return readState(tree)?.isJson === false;
}

export function phaseTotals(tree: Tree): PhaseTotals {
  const all = allPhases(tree).filter(({ setAside }) => setAside !== 'backlog');
  const highest = all.reduce((most, { id }) => Math.max(most, wholePart(id) ?? 0), 0);
  return [milestonePhases(tree).length, all.length, highest];
}

/** A total goes on counting what it counted `before`. The position stays where it is. */
export function refreshTotals(tree: EditableTree, before: PhaseTotals): void {
  if (!hasMarkdownState(tree)) return;
  const after = phaseTotals(tree);
  const updated = (total: string): string =>
    String(after[before.indexOf(Number(total))] ?? Math.max(Number(total) + after[1] - before[1], 0));
  const withTotal = (old: string): string => {
    const [, number = '', of = '', total] = COUNT_AND_NAME.exec(old) ?? [];
    return total ? number + of + updated(total) + old.slice((number + of + total).length) : old;
  };
  const hasPercent = STARTS_WITH_PERCENT.test(findStateField(requireState(tree), 'progress')?.value ?? '');
  editState(
    tree,
    withField('current phase', withTotal),
    withField('total phases', (old) => old.replace(/^\d+/, updated)),
    ...(hasPercent ? [withProgress(measureProgress(tree).percent)] : []),
  );
}
