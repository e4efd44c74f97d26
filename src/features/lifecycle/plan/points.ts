// What a plan costs in points, by its size.
import { setting } from '../../../planning/config';
import type { Plan } from '../../../planning/plan';
import type { Tree } from '../../../planning/tree';

export const TIER_POINTS = { micro: 2, standard: 4, full: 10 };
const MAX_STANDARD_TASKS = 8;

export function tierOf(tree: Tree, { tasks, filesModified, autonomous }: Plan): keyof typeof TIER_POINTS {
  if (!autonomous || tasks.length > MAX_STANDARD_TASKS) return 'full';
  const isSmall =
    tasks.length <= setting(tree, 'budget.micro_threshold_tasks') &&
    filesModified.length <= setting(tree, 'budget.micro_threshold_files');
  return isSmall ? 'micro' : 'standard';
}

export function planPoints(tree: Tree, plan: Plan): number {
  return TIER_POINTS[tierOf(tree, plan)];
}
