import { donePlanCount, milestonePhases, type Phase } from './phases';
import type { Tree } from './tree';

/** How far the current milestone is. */
export interface Progress {
  readonly phases: readonly Phase[];
  readonly completedPhases: number;
  readonly totalPlans: number;
  readonly completedPlans: number;
  /** Each phase weighs the same, planned or not, so that unplanned work cannot hide. 100 takes the gate. */
  readonly percent: number;
}

export function measureProgress(tree: Tree): Progress {
  const phases = milestonePhases(tree);
  const sum = (of: (phase: Phase) => number): number => phases.reduce((total, phase) => total + of(phase), 0);
  const completedPhases = sum(({ complete }) => Number(complete));
  const share =
    sum((phase) => (phase.complete ? 1 : donePlanCount(phase) / (phase.plans.length || 1))) /
    (phases.length || 1);
  return {
    phases,
    completedPhases,
    totalPlans: sum(({ plans }) => plans.length),
    completedPlans: sum(donePlanCount),
    percent: Math.min(Math.round(100 * share), completedPhases < phases.length ? 99 : 100),
  };
}

export function progressBar(percent: number, width = 10): string {
  return `[${'█'.repeat(Math.round((percent * width) / 100)).padEnd(width, '░')}] ${percent}%`;
}
