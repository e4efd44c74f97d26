// Moves state.md's position. It is worked out from the disk each time, so the order of calls cannot matter.
import type { PhaseId } from '../../../planning/phase-id';
import { donePlanCount, requirePhase } from '../../../planning/phases';
import { measureProgress } from '../../../planning/progress';
import {
  editState,
  withActivity,
  withField,
  withPhase,
  withPlan,
  withProgress,
} from '../../../planning/state/edit';
import { readPosition } from '../../../planning/state/state';
import { phaseTotals } from '../../../planning/state/totals';
import type { EditableTree } from '../../../planning/tree';
import { timestamp } from '../../../platform/clock';

/** Returns false if the tree has no state file. Without `status`, the phase's plans decide it. */
export function movePosition(tree: EditableTree, id: PhaseId, activity: string, status?: string): boolean {
  if (!tree.has('state')) return false;
  const phase = requirePhase(tree, id);
  const [done, total] = [donePlanCount(phase), phase.plans.length];
  const waiting = phase.plans.findIndex(({ summaryPath }) => !summaryPath);
  const derived = done === 0 ? 'Ready to execute' : done < total ? 'In progress' : 'Ready for verification';
  editState(
    tree,
    ...withPhase(phase.number, phase.name, phaseTotals(tree)),
    ...withPlan(done === 0 ? undefined : waiting < 0 ? total : waiting + 1, total),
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
