// When a campaign's next run is due. PAN only keeps the diary: the user's own scheduler starts the run.
import { PanError } from '../../../error';
import { refuseConflictedData } from '../../../planning/document';
import type { EditableTree, Tree } from '../../../planning/tree';
import { HOUR_MS, nowMs, timestamp, today } from '../../../platform/clock';
import {
  asBoolean,
  asList,
  asNumber,
  asRecord,
  asText,
  type Data,
  type DataRecord,
  isRecord,
  jsonFileText,
} from '../../../text/data';
import { ParseError, parseJsonc } from '../../../text/jsonc';
import { setJsonValue } from '../../../text/jsonc-edit';
import { isAborted } from '../abort';

type PastRun = { readonly ts: string; readonly items_landed: number; readonly points_used: number };

export type Schedule = {
  readonly v: number;
  readonly goal: string | null;
  readonly source: string;
  readonly cadence: string;
  readonly daily_budget: number;
  readonly enforce_budget: boolean;
  readonly enabled: boolean;
  readonly paused: boolean;
  readonly next_due: string | null;
  readonly last_run: string | null;
  readonly history: readonly PastRun[];
};

export type DueReason =
  | 'due'
  | 'no_schedule'
  | 'aborted'
  | 'disabled'
  | 'paused'
  | 'budget_exhausted_today'
  | 'not_yet';

const FORMAT = 1;
const KEPT_RUNS = 50;
const NAMED_CADENCES = new Map([
  ['hourly', '1h'],
  ['daily', '1d'],
  ['weekly', '7d'],
]);
export const CADENCES = 'hourly, daily, weekly, or hours or days such as 6h or 2d';

export function cadenceMs(cadence: string): number | undefined {
  const word = cadence.trim().toLowerCase();
  const [, count, unit] = /^([1-9]\d{0,3})([hd])$/.exec(NAMED_CADENCES.get(word) ?? word) ?? [];
  return unit ? Number(count) * (unit === 'd' ? 24 : 1) * HOUR_MS : undefined;
}

const schedulePath = (tree: Tree): string => tree.path('orchestration', 'schedule.json');

function invalid(path: string, problem: string): PanError {
  return new PanError('schedule_invalid', `${path}: ${problem}.`, {
    remedy: 'Mend that, or delete the file and run "pan-tools campaign schedule".',
    data: { file: path },
  });
}

function parseRecord(path: string, source: string): DataRecord {
  try {
    const { value } = parseJsonc(source);
    if (isRecord(value)) return value;
    throw invalid(path, 'it holds no object');
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    refuseConflictedData(path, source);
    throw invalid(path, `line ${error.line}: ${error.message}`);
  }
}

/** A value of the wrong kind is an error: a budget that is read as absent would be no limit. */
function scheduleFrom(path: string, data: DataRecord): Schedule {
  const field = <T, F>(key: string, read: (value: Data) => T | undefined, fallback: F): T | F => {
    const written = data[key] ?? null;
    const value = written === null ? fallback : read(written);
    if (value === undefined) throw invalid(path, `"${key}" cannot be ${JSON.stringify(written)}`);
    return value;
  };
  const moment = (value: Data): string | undefined =>
    typeof value === 'string' && !Number.isNaN(Date.parse(value)) ? new Date(value).toISOString() : undefined;
  return {
    v: field('v', (value) => (value === FORMAT ? value : undefined), FORMAT),
    goal: field('goal', asText, null),
    source: field('source', asText, 'backlog'),
    cadence: field(
      'cadence',
      (value) => (typeof value === 'string' && cadenceMs(value) ? value : undefined),
      'daily',
    ),
    daily_budget: field('daily_budget', asNumber, 300),
    enforce_budget: field('enforce_budget', asBoolean, false),
    enabled: field('enabled', asBoolean, true),
    paused: field('paused', asBoolean, false),
    next_due: field('next_due', moment, null),
    last_run: field('last_run', moment, null),
    history: asList(data.history)
      .map(asRecord)
      .map((run) => ({
        ...run,
        ts: moment(run.ts ?? null) ?? '',
        items_landed: asNumber(run.items_landed) ?? 0,
        points_used: asNumber(run.points_used) ?? 0,
      })),
  };
}

export function readSchedule(tree: Tree): Schedule | undefined {
  const path = schedulePath(tree);
  const source = tree.files.text(path);
  return source === undefined ? undefined : scheduleFrom(path, parseRecord(path, source));
}

export function requireSchedule(tree: Tree): Schedule {
  const schedule = readSchedule(tree);
  if (schedule) return schedule;
  throw new PanError('no_schedule', 'No campaign is scheduled.', {
    remedy: 'Run "pan-tools campaign schedule --cadence daily".',
  });
}

/** Sets the keys that have a value, and leaves the rest of the file as it is. A new schedule is due at once. */
export function changeSchedule(tree: EditableTree, changes: Partial<Schedule>): Schedule {
  const path = schedulePath(tree);
  const fresh = { ...scheduleFrom(path, {}), next_due: timestamp() };
  let source = tree.files.text(path) ?? jsonFileText(fresh);
  parseRecord(path, source);
  for (const [key, value] of Object.entries<Data | undefined>(changes))
    if (value !== undefined) source = setJsonValue(source, [key], value);
  tree.files.write(path, source);
  return requireSchedule(tree);
}

export function dueAfter(moment: string, cadence: string): string {
  return new Date(Date.parse(moment) + (cadenceMs(cadence) ?? 0)).toISOString();
}

export function recordRun(tree: EditableTree, items: number, points: number): Schedule {
  const { cadence, history, next_due: due } = requireSchedule(tree);
  const ts = timestamp();
  // Counted from the hour that was due, so that a nightly run does not creep past its nightly trigger.
  const period = cadenceMs(cadence) ?? HOUR_MS;
  const late = due ? Date.parse(ts) - Date.parse(due) : -1;
  const slot = new Date(Date.parse(ts) - (late < 0 ? 0 : late % period)).toISOString();
  const runs = [...history, { ts, items_landed: items, points_used: points }];
  return changeSchedule(tree, {
    last_run: ts,
    next_due: dueAfter(slot, cadence),
    history: runs.filter((run, index) => index >= runs.length - KEPT_RUNS || run.ts.startsWith(today())),
  });
}

export function pointsToday({ history }: Schedule): number {
  return history.reduce((sum, run) => sum + (run.ts.startsWith(today()) ? run.points_used : 0), 0);
}

export function dueReason(tree: Tree, schedule: Schedule | undefined): DueReason {
  if (!schedule) return 'no_schedule';
  if (isAborted(tree.root)) return 'aborted';
  if (!schedule.enabled) return 'disabled';
  if (schedule.paused) return 'paused';
  if (schedule.enforce_budget && pointsToday(schedule) >= schedule.daily_budget)
    return 'budget_exhausted_today';
  return schedule.next_due && Date.parse(schedule.next_due) > nowMs() ? 'not_yet' : 'due';
}
