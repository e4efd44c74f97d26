// What a run's black box holds. All that the loop knows is folded from these rows, so nothing is lost with it.
import type { HostFailure } from '../../../hosts/headless/recipe';
import type { HostId } from '../../../hosts/host';

export const RUN_FORMAT = 1;

/** What the sessions of an experiment are to do, in place of the roadmap's steps. */
export interface OwnTask {
  readonly prompt: string;
  /** For the evaluator. */
  readonly goal: string | null;
}

export interface RunOptions {
  /** In order of preference. */
  readonly hosts: readonly HostId[];
  readonly auto_approve: readonly HostId[];
  readonly phase: string | null;
  readonly max_usd: number | null;
  readonly max_usd_day: number | null;
  readonly max_tokens: number | null;
  readonly max_units: number;
  readonly max_ms: number;
  readonly unit_ms: number;
  readonly max_escalations: number;
  readonly ci: 'github' | 'local' | null;
  readonly ci_rounds: number;
  readonly ci_wait_ms: number;
  readonly task?: OwnTask;
}

export interface Work {
  readonly phase: string | null;
  readonly step: string;
  readonly reason: string;
  /** Stands for where the project is. Work has advanced when the disk gives another. */
  readonly position: string;
  /** Calls of the engine, which the loop makes itself. */
  readonly run: readonly string[];
  readonly agent?: { readonly agent: string; readonly prompt: string; readonly model?: string };
}

export interface Need {
  readonly phase: string | null;
  readonly why: 'question' | 'quarantined';
  readonly detail: string;
  /** What to type, with `/pan:` as in our own text. */
  readonly command: string | null;
}

export type Due =
  | { readonly kind: 'work'; readonly work: Work }
  | { readonly kind: 'person'; readonly need: Need }
  | { readonly kind: 'done' | 'blocked' | 'unreadable'; readonly reason: string };

export type Halt = 'abort_file' | 'requested';

/** All that a decision takes from outside. */
export interface Seen {
  readonly halt: Halt | null;
  /** What this tree's runs have spent today, this one included. */
  readonly day_usd: number;
  /** The hosts that are near their weekly limit, and when that resets. */
  readonly spared: readonly { readonly host: HostId; readonly until: number }[];
  readonly open_phases: readonly string[];
  readonly due: Due;
}

export type StopReason =
  | 'complete'
  | Halt
  | 'max_usd'
  | 'max_usd_day'
  | 'max_tokens'
  | 'max_units'
  | 'max_time'
  | 'cost_unknown'
  | 'no_progress'
  | 'needs_person'
  | 'gate_bypassed'
  | 'ci_failed'
  | 'ci_unavailable'
  | 'usage_limit'
  | 'no_host'
  | 'error';

export interface Stop {
  readonly reason: StopReason;
  readonly detail: string;
}

export type Route = 'first' | 'retry' | 'restart' | 'escalate' | 'handover';

export interface UnitDecision {
  readonly do: 'unit';
  readonly work: Work;
  /** Null for work that the engine does alone. */
  readonly host: HostId | null;
  readonly route: Route;
}

export type Decision =
  | UnitDecision
  | { readonly do: 'wait'; readonly until: number; readonly why: string }
  | { readonly do: 'set_aside'; readonly need: Need }
  | { readonly do: 'check_ci'; readonly phase: string }
  | ({ readonly do: 'stop' } & Stop);

export type Failure =
  | HostFailure
  | 'permission'
  | 'no_progress'
  | 'unfinished'
  | 'timed_out'
  | 'interrupted'
  | 'command_failed'
  | 'gate_refused'
  | 'gate_bypassed';

export interface Spend {
  readonly tokens: number;
  /** Leaves out what has no known price. */
  readonly usd: number;
  /** The models that have none. */
  readonly unpriced: readonly string[];
}

export interface UnitResult extends Spend {
  readonly advanced: boolean;
  /** What it led to is a question for a person. */
  readonly asks?: boolean;
  /** Whether it changed the code or the phase's files at all. */
  readonly changed: boolean;
  /** The phases that it closed. */
  readonly completed: readonly string[];
  /** A host may fail after the work has advanced. */
  readonly failure: Failure | null;
  readonly detail: string;
  /** How the session made the work easier instead of doing it. */
  readonly tampered?: string;
  readonly resets_at?: number;
  readonly session?: string;
  readonly commit?: string;
}

export interface CiResult {
  readonly phase: string;
  readonly outcome: 'passed' | 'failed' | 'no_checks' | 'unavailable' | 'interrupted';
  readonly detail: string;
}

/** `at` is in milliseconds since 1970. `mark` stands for the project's files at that moment. */
export type RunEvent = { readonly at: number } & (
  | {
      readonly type: 'started';
      readonly format: number;
      readonly options: RunOptions;
      readonly commit?: string;
    }
  | { readonly type: 'resumed'; readonly options: RunOptions; readonly mark: string }
  | { readonly type: 'decided'; readonly seen: Seen; readonly decision: Decision }
  | { readonly type: 'unit_ended'; readonly result: UnitResult }
  | { readonly type: 'ci_checked'; readonly result: CiResult }
  | { readonly type: 'waited' }
  | { readonly type: 'stopped'; readonly stop: Stop; readonly mark: string }
);

export const NO_SPEND: Spend = { tokens: 0, usd: 0, unpriced: [] };
