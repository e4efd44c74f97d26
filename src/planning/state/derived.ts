// The frontmatter of state.md, which repeats the body and the disk for scripts.
import type { Data, DataRecord } from '../../text/data';
import { currentMilestone } from '../current-milestone';
import { measureProgress } from '../progress';
import type { Tree } from '../tree';
import { readPosition, type State, statusWord } from './state';

export const STATE_FORMAT_VERSION = '1.0';

/** A key is undefined where the body does not say. */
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
  return {
    milestone: milestone?.version,
    milestone_name: milestone?.name,
    current_phase: position.phase,
    current_phase_name: position.phaseName,
    current_plan: position.plan,
    status: statusWord(position),
    stopped_at: position.stoppedAt,
    paused_at: position.pausedAt,
    last_activity: position.lastActivity,
    progress: phases.length > 0 ? progress : undefined,
  };
}
