// A run as `focus auto` answers with it.
import type { Tree } from '../../../planning/tree';
import { counted } from '../../../text/wording';
import { type Run, runPath, totalsOf } from './run';
import { budgetLeft } from './stops';

export type Answer = Readonly<Record<string, unknown>> & { readonly summary: string };

export function summaryOf(run: Run): string {
  const {
    items_completed: done,
    items_failed: failed,
    points_used: points,
    tests_current: tests,
  } = totalsOf(run);
  return [
    `${run.run_id} (${run.category ?? (run.source === 'backlog' ? 'backlog' : 'all')}): ${run.status}`,
    `${run.cycles.length} of ${counted(run.max_cycles, 'cycle')}`,
    `${points} of ${run.total_budget} points`,
    `${done} done, ${failed} failed`,
    ...(tests === null ? [] : [`tests ${run.tests_baseline} -> ${tests}`]),
    ...(run.stop_reason ? [run.stop_detail ?? run.stop_reason] : []),
    ...(run.sealed_commit ? [`sealed at ${run.sealed_commit.slice(0, 7)}`] : []),
  ].join(' | ');
}

export function described(tree: Tree, run: Run): Answer {
  const [totals, left] = [totalsOf(run), budgetLeft(run)];
  return {
    ...run,
    totals,
    run_file: runPath(tree),
    cycles_completed: totals.cycles_completed,
    total_items_completed: totals.items_completed,
    total_points_used: totals.points_used,
    budget_remaining: left.all,
    new_work_budget_remaining: left.forNewWork,
    into_verify_reserve: left.forNewWork === 0,
    cycles_remaining: Math.max(run.max_cycles - run.cycles.length, 0),
    tests_current: totals.tests_current,
    tests_delta:
      totals.tests_current === null || run.tests_baseline === null
        ? null
        : totals.tests_current - run.tests_baseline,
    last_cycle: run.cycles.at(-1) ?? null,
    summary: summaryOf(run),
  };
}

/** The loop calls `--update` in every cycle, so its answer does not grow with the run. */
export function inShort(run: Run): Answer {
  const { cycles_completed, items_completed, points_used } = totalsOf(run);
  const { run_id, status, stop_reason, stop_detail } = run;
  return {
    run_id,
    status,
    stop_reason,
    stop_detail,
    cycles_completed,
    total_items_completed: items_completed,
    total_points_used: points_used,
    summary: summaryOf(run),
  };
}
