// One grade for a milestone, from three scores out of 100.
import { readDocument } from '../../../planning/document';
import { donePlanCount } from '../../../planning/phases';
import { measureProgress } from '../../../planning/progress';
import type { Tree } from '../../../planning/tree';
import { contextBudget, UTILIZATION_LIMITS } from './context-budget';
import { workingPhase } from './working-phase';

export interface ProgressHealth {
  readonly grade: string;
  readonly composite: number;
  readonly progress: { score: number; completed: number; total: number };
  readonly context: { score: number; utilization: number; tokens: number };
  /** A plan is stale when it has no summary although its phase is closed, or a later one has been worked on. */
  readonly staleness: { score: number; stalePlans: number; totalPlans: number };
  readonly patterns_count: number;
  readonly session_count: number;
}

const GRADES = { A: 80, B: 60, C: 40 };
const WEIGHTS = { progress: 0.4, context: 0.3, staleness: 0.3 };

const scoreAgainst = (share: number): number => Math.round(100 * Math.max(1 - share, 0));

export function progressHealth(tree: Tree): ProgressHealth {
  const { phases, percent, completedPlans, totalPlans } = measureProgress(tree);
  const { budgetUtilization, tokens } = contextBudget(tree, workingPhase(tree));
  const frontier = phases.findLastIndex((phase) => donePlanCount(phase) > 0);
  const stalePlans = phases
    .filter(({ complete }, index) => complete || index < frontier)
    .reduce((sum, phase) => sum + phase.plans.length - donePlanCount(phase), 0);
  const context = scoreAgainst(budgetUtilization / UTILIZATION_LIMITS.critical);
  const staleness = scoreAgainst(stalePlans / (totalPlans || 1));
  const composite = Math.round(
    WEIGHTS.progress * percent + WEIGHTS.context * context + WEIGHTS.staleness * staleness,
  );
  const entries = (name: string, title: RegExp): number =>
    readDocument(tree, tree.path(name))?.sections.filter(
      (section) => section.level > 1 && title.test(section.title),
    ).length ?? 0;
  return {
    grade: Object.entries(GRADES).find(([, least]) => composite >= least)?.[0] ?? 'D',
    composite,
    progress: { score: percent, completed: completedPlans, total: totalPlans },
    context: { score: context, utilization: budgetUtilization, tokens: tokens.total },
    staleness: { score: staleness, stalePlans, totalPlans },
    patterns_count: entries('patterns.md', /^PAT-\d/),
    session_count: entries('session-history.md', /^session\b/i),
  };
}
