// The frontmatter of state.md, which repeats the body and the disk for scripts.
import type { Data, DataRecord } from '../../text/data';
import { currentMilestone } from '../current-milestone';
import { measureProgress } from '../progress';
import type { Tree } from '../tree';
import { isCleared, readPosition, type State, statusWord } from './state';

export const STATE_FORMAT_VERSION = '1.0';

/** A key is undefined where the body does not say, and null where it says that there is nothing. */
export function deriveFrontmatter(tree: Tree, state: State): DataRecord {
  const position = readPosition(state);
  const milestone = currentMilestone(tree);
  const { phases, completedPhases, totalPlans, completedPlans, percent } = measureProgress(tree);
  const progress: Data = {
    total_phases: phases.length,
    completed_phases: completedPhases,
    total_plans: totalPlans,
    completed_plans: completedPlans,
    percent,
  };
  const stated = (field: string, value: string | undefined): string | null | undefined =>
    value ?? (isCleared(state, field) ? null : undefined);
  return {
    milestone: milestone?.version,
    milestone_name: milestone?.name,
    current_phase: stated('current phase', position.phase),
    current_phase_name: stated('current phase name', position.phaseName),
    current_plan: stated('current plan', position.plan),
    status: statusWord(position),
    stopped_at: stated('stopped at', position.stoppedAt),
    paused_at: stated('paused at', position.pausedAt),
    last_activity: position.lastActivity,
    progress: phases.length > 0 ? progress : undefined,
  };
}
