// A run as scripts and pages see it.
import type { HostId } from '../../../hosts/host';
import { isoTime } from '../../../platform/clock';
import { replaceFile } from '../../../platform/files';
import { roundDollars } from '../../telemetry/cost/spending';
import {
  type CiResult,
  type Failure,
  type Need,
  type Route,
  RUN_FORMAT,
  type RunOptions,
  type StopReason,
} from './events';
import { isAlive, lastPulse, spendOf } from './presence';
import { failureWords } from './routes';
import { allRuns, type RunFolder, type Site } from './run-folder';
import type { RunState, Unit } from './state';

const SUMMARY_FILE = 'run.json';
const LEDGER_FILE = 'ledger.jsonl';

export interface UnitRow {
  readonly format: number;
  readonly unit: number;
  readonly phase: string | null;
  readonly step: string;
  readonly agent: string | null;
  readonly host: HostId | null;
  readonly route: Route;
  readonly started_at: string;
  readonly ms: number;
  readonly advanced: boolean;
  readonly asks: boolean;
  readonly failure: Failure | null;
  readonly detail: string;
  readonly tokens: number;
  readonly usd: number;
  readonly unpriced: readonly string[];
  readonly session: string | null;
  readonly commit: string | null;
}

export interface RunSummary {
  readonly format: number;
  readonly run: string;
  readonly folder: string;
  /** `interrupted` is a run whose process went without a word. */
  readonly status: 'running' | 'interrupted' | 'stopped' | 'complete';
  readonly stop_reason: StopReason | null;
  readonly detail: string | null;
  /** What it is doing, or was when it was interrupted. */
  readonly doing: string | null;
  readonly pid: number | null;
  readonly started_at: string;
  readonly updated_at: string;
  readonly active_ms: number;
  /** Sessions of a host. The engine's own steps are not counted. */
  readonly units: number;
  readonly tokens: number;
  readonly usd: number;
  /** Models whose use is missing from `usd`. */
  readonly unpriced: readonly string[];
  readonly phases_completed: readonly string[];
  readonly needs_person: readonly Need[];
  readonly ci: readonly CiResult[];
  readonly options: RunOptions;
}

export function unitRow(unit: Unit): UnitRow {
  const { work, host, route, advanced, failure, detail, tokens, unpriced } = unit;
  return {
    format: RUN_FORMAT,
    unit: unit.number,
    phase: work.phase,
    step: work.step,
    agent: work.agent?.agent ?? null,
    host,
    route,
    started_at: isoTime(unit.startedAt),
    ms: unit.endedAt - unit.startedAt,
    advanced,
    asks: unit.asks ?? false,
    failure,
    detail,
    tokens,
    usd: roundDollars(unit.usd),
    unpriced,
    session: unit.session ?? null,
    commit: unit.commit ?? null,
  };
}

/** Follows the name of the host. */
export function outcomeWords({ advanced, asks, failure }: UnitRow): string {
  const done = asks ? 'left a question for you' : 'finished it';
  if (!failure) return done;
  return advanced ? `${done}, and then ${failureWords(failure)}` : failureWords(failure);
}

export function summarize(folder: RunFolder, state: RunState): RunSummary {
  const { stop, spent, units } = state;
  const pulse = stop ? undefined : lastPulse(folder);
  const isRunning = isAlive(pulse);
  const underWay = spendOf(state.open, pulse);
  const updated = Math.max(state.lastAt, pulse?.at ?? 0);
  const ending = stop?.reason === 'complete' ? 'complete' : 'stopped';
  return {
    format: RUN_FORMAT,
    run: folder.id,
    folder: folder.shown,
    status: stop ? ending : isRunning ? 'running' : 'interrupted',
    stop_reason: stop?.reason ?? null,
    detail: stop?.detail ?? null,
    doing: pulse?.doing ?? null,
    pid: isRunning ? pulse.process.pid : null,
    started_at: isoTime(state.startedAt),
    updated_at: isoTime(updated),
    active_ms: state.activeMs + updated - state.lastAt,
    units: spent.units,
    tokens: spent.tokens + underWay.tokens,
    usd: roundDollars(spent.usd + underWay.usd),
    unpriced: [...new Set(units.flatMap(({ unpriced }) => unpriced))],
    phases_completed: state.closed,
    needs_person: state.setAside,
    ci: state.checks,
    options: state.options,
  };
}

/** Both files are made from the black box, so a kill cannot set them at odds with it for long. */
export function saveSummary(folder: RunFolder, state: RunState): void {
  folder.writeJson(SUMMARY_FILE, summarize(folder, state));
  replaceFile(
    folder.path(LEDGER_FILE),
    state.units.map((unit) => `${JSON.stringify(unitRow(unit))}\n`).join(''),
  );
}

/** The tree's latest run, with its units. Undefined if there has been none. */
export function readLatestRun(
  site: Site,
): (RunSummary & { readonly ledger: readonly UnitRow[] }) | undefined {
  const folder = allRuns(site).at(-1);
  if (!folder) return undefined;
  const state = folder.readState();
  return { ...summarize(folder, state), ledger: state.units.map(unitRow) };
}
