// focus/auto-run.json, and the earlier runs in focus/auto-history/.
import { PanError } from '../../../error';
import type { EditableTree, Tree } from '../../../planning/tree';
import { asList, asNumber, asRecord, asText, type Data, isList } from '../../../text/data';
import { slugify } from '../../../text/slug';
import { type Batch, latestBatch } from './batch';
import { aimOf, CATEGORIES, type Category, type Mode, MODES, type Source, SOURCES } from './categories';
import { oneOf } from './items';
import { readStored, writeStored } from './stored';

const STATUSES = ['initialized', 'in_progress', 'completed', 'stopped', 'failed'] as const;
export type Status = (typeof STATUSES)[number];

export interface Cycle {
  readonly cycle: number;
  readonly items_completed: number;
  readonly items_failed: number;
  readonly items_dismissed: number;
  readonly points_used: number;
  readonly tests_before: number | null;
  readonly tests_after: number | null;
  /** Whether the engine ran the tests, or was told the figures. */
  readonly tests_verified: boolean;
  readonly batch_file: string | null;
  readonly timestamp: string;
}

export interface Run {
  readonly run_id: string;
  readonly status: Status;
  readonly started_at: string;
  readonly source: Source;
  readonly category: Category | null;
  readonly mode: Mode;
  readonly parallel_research: boolean;
  readonly parallel_verify: boolean;
  readonly clean_seal: boolean;
  readonly budget_per_cycle: number;
  readonly max_cycles: number;
  readonly total_budget: number;
  readonly budget_enforce: boolean;
  readonly verify_reserve: number;
  readonly priority_range: { readonly min: number; readonly max: number };
  readonly deep_review_enabled: boolean;
  readonly tests_baseline: number | null;
  readonly stop_reason: string | null;
  /** The stop in a sentence. */
  readonly stop_detail: string | null;
  /** The commit that passed the clean seal. */
  readonly sealed_commit: string | null;
  readonly cycles: readonly Cycle[];
}

export interface Totals {
  readonly cycles_completed: number;
  readonly items_completed: number;
  readonly items_failed: number;
  readonly points_used: number;
  readonly tests_current: number | null;
}

export const runPath = (tree: Tree): string => tree.path('focus', 'auto-run.json');
export const isActive = (run: Run | undefined): boolean =>
  run?.status === 'initialized' || run?.status === 'in_progress';

export function totalsOf({
  cycles,
  tests_baseline: baseline,
}: Pick<Run, 'cycles' | 'tests_baseline'>): Totals {
  const sum = (key: 'items_completed' | 'items_failed' | 'points_used'): number =>
    cycles.reduce((total, cycle) => total + cycle[key], 0);
  return {
    cycles_completed: cycles.length,
    items_completed: sum('items_completed'),
    items_failed: sum('items_failed'),
    points_used: sum('points_used'),
    tests_current: cycles.flatMap(({ tests_after: tests }) => tests ?? []).at(-1) ?? baseline,
  };
}

export function readCycle(written: Data | undefined, index: number): Cycle {
  const data = asRecord(written);
  return {
    ...data,
    cycle: asNumber(data.cycle) ?? index + 1,
    items_completed: asNumber(data.items_completed) ?? 0,
    items_failed: asNumber(data.items_failed) ?? 0,
    items_dismissed: asNumber(data.items_dismissed) ?? 0,
    points_used: asNumber(data.points_used) ?? 0,
    tests_before: asNumber(data.tests_before) ?? null,
    tests_after: asNumber(data.tests_after) ?? null,
    tests_verified: data.tests_verified === true,
    batch_file: asText(data.batch_file) ?? null,
    timestamp: asText(data.timestamp) ?? '',
  };
}

export function readRun(tree: Tree, path = runPath(tree)): Run | undefined {
  const data = readStored(
    tree,
    path,
    'auto_run_corrupt',
    ({ run_id: id, status, cycles }) => Boolean(asText(id) && oneOf(STATUSES, status)) && isList(cycles),
  );
  if (!data) return undefined;
  const category = oneOf(CATEGORIES, data.category) ?? null;
  const { mode, budget, range } = aimOf(category);
  return {
    ...data,
    run_id: asText(data.run_id) ?? '',
    status: oneOf(STATUSES, data.status) ?? 'stopped',
    started_at: asText(data.started_at) ?? '',
    source: oneOf(SOURCES, data.source) ?? 'scan',
    category,
    mode: oneOf(MODES, data.mode) ?? mode,
    parallel_research: data.parallel_research === true,
    parallel_verify: data.parallel_verify === true,
    clean_seal: data.clean_seal === true,
    budget_per_cycle: asNumber(data.budget_per_cycle) ?? budget,
    max_cycles: asNumber(data.max_cycles) ?? 10,
    total_budget: asNumber(data.total_budget) ?? 500,
    budget_enforce: data.budget_enforce !== false,
    verify_reserve: asNumber(data.verify_reserve) ?? 0,
    priority_range: range,
    deep_review_enabled: data.deep_review_enabled === true,
    tests_baseline: asNumber(data.tests_baseline) ?? null,
    stop_reason: asText(data.stop_reason) ?? null,
    stop_detail: asText(data.stop_detail) ?? null,
    sealed_commit: asText(data.sealed_commit) ?? null,
    cycles: asList(data.cycles).map(readCycle),
  };
}

export function requireRun(tree: Tree): Run {
  const run = readRun(tree);
  if (run) return run;
  throw new PanError('no_auto_run', 'No focus run has been started.', {
    remedy: 'Start one with "pan-tools focus auto --category NAME".',
  });
}

export function activeRun(tree: Tree): Run | undefined {
  const run = readRun(tree);
  return isActive(run) ? run : undefined;
}

export function requireActiveRun(tree: Tree): Run {
  const run = requireRun(tree);
  if (isActive(run)) return run;
  throw new PanError('auto_run_ended', `Run ${run.run_id} has ended: it is ${run.status}.`, {
    remedy: `${run.status === 'completed' ? 'S' : 'Take it up with "pan-tools focus auto --continue", or s'}tart another with "pan-tools focus auto".`,
  });
}

/** The batch of the cycle that the run is in, once it has been planned. */
export function batchOf(tree: Tree, run: Run): Batch | undefined {
  const batch = latestBatch(tree);
  return batch?.run_id === run.run_id && batch.cycle === run.cycles.length + 1 ? batch : undefined;
}

export function writeRun(tree: EditableTree, run: Run, path = runPath(tree)): Run {
  writeStored(tree, path, { ...run, totals: totalsOf(run) });
  return run;
}

export function archiveRun(tree: EditableTree, run: Run): void {
  writeRun(tree, run, tree.path('focus', 'auto-history', `${slugify(run.run_id)}.json`));
}

/** Oldest first, with the current one. */
export function allRuns(tree: Tree): Run[] {
  const folder = tree.path('focus', 'auto-history');
  const paths = tree.files
    .list(folder)
    .flatMap(({ name }) => (/\.json$/i.test(name) ? `${folder}/${name}` : []));
  const earlier = paths.flatMap((path) => readRun(tree, path) ?? []);
  return earlier.sort((a, b) => (a.started_at < b.started_at ? -1 : 1)).concat(readRun(tree) ?? []);
}
