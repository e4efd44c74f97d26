// Moves state.md's position. It is worked out from the disk each time, so the order of calls cannot matter.
import { unlessDamaged } from '../../error';
import { timestamp } from '../../platform/clock';
import type { PhaseId } from '../phase-id';
import { donePlanCount, requirePhase } from '../phases';
import { measureProgress } from '../progress';
import type { EditableTree } from '../tree';
import { editState, withActivity, withField, withPhase, withPlan, withProgress } from './edit';
import { readPosition } from './state';
import { hasMarkdownState, phaseTotals } from './totals';

export const IN_PROGRESS = 'In progress';

/** For a verb whose work lies elsewhere, and must not fail on a state that cannot be edited. */
export function showPosition(tree: EditableTree, id: PhaseId, activity: string, status?: string): void {
  if (unlessDamaged(() => hasMarkdownState(tree))) movePosition(tree, id, activity, status);
}

/** Returns false if the tree has no state file. Without `status`, the phase's plans decide it. */
export function movePosition(tree: EditableTree, id: PhaseId, activity: string, status?: string): boolean {
  if (!tree.has('state')) return false;
  const phase = requirePhase(tree, id);
  const [done, total] = [donePlanCount(phase), phase.plans.length];
  const waiting = phase.plans.findIndex(({ summaryPath }) => !summaryPath);
  const current = waiting < 0 ? total : waiting + 1;
  const derived = done === 0 ? 'Ready to execute' : done < total ? IN_PROGRESS : 'Ready for verification';
  editState(
    tree,
    ...withPhase(phase.number, phase.name, phaseTotals(tree)),
    ...withPlan(status !== IN_PROGRESS && done === 0 ? undefined : current, total),
    withField('status', status ?? (total === 0 ? 'Ready to plan' : derived)),
    withField('current focus', `Phase ${phase.number}: ${phase.name}`),
    ...withActivity(activity),
    // Repeating a verb changes nothing, not even the time.
    (state) =>
      readPosition(state).stoppedAt === activity ? [] : withField('last session', timestamp())(state),
    withField('stopped at', activity),
    (state) => (readPosition(state).pausedAt ? withField('paused at', 'None')(state) : []),
    withProgress(measureProgress(tree).percent),
  );
  return true;
}
