// What PAN needs to know to give a host one task with nobody watching. The prompt goes on standard input.
import type { Environment } from '../../platform/environment';
import type { Ended } from '../../platform/processes/patient-run';
import { asNumber, type Data, valueAt } from '../../text/data';

export interface Task {
  /** The user has let this host edit files and run commands unasked. Otherwise its own settings decide. */
  readonly autoApprove: boolean;
  /** An installed agent for the session to be, on a host that `runsAgents`. */
  readonly agent?: string;
  readonly model?: string;
  readonly effort?: string;
  /** For a host that can stop itself at a price. */
  readonly maxUsd?: number;
  /** Git's own folder, for a host whose sandbox would keep it read-only. */
  readonly gitFolder?: string;
}

/** What one model took. `input` leaves out what was read from the cache or written to it. */
export interface ModelUse {
  readonly model: string | undefined;
  readonly input: number;
  readonly output: number;
  readonly cacheRead: number;
  readonly cacheWrite: number;
  /** The host's own price, where it gives one. */
  readonly usd?: number;
}

/** What one line of a host's output tells. */
export interface Signal {
  readonly session?: string;
  /** One request. If it has the id of the one before, it replaces that. */
  readonly request?: { readonly id: string | undefined; readonly use: ModelUse };
  /** The whole session, which replaces all requests so far. */
  readonly total?: readonly ModelUse[];
  readonly said?: string;
  /** Goes on from what was said. */
  readonly saidMore?: string;
  readonly error?: { readonly message: string; readonly status?: number };
  readonly resetsAtMs?: number;
  /** A tool call was refused for want of permission. */
  readonly denied?: boolean;
}

export type HostFailure =
  | 'usage_limit'
  | 'rate_limit'
  | 'overloaded'
  | 'network'
  | 'signed_out'
  | 'no_credit'
  | 'untrusted'
  | 'bad_request'
  | 'context_overflow'
  | 'turn_limit'
  | 'budget'
  | 'crashed';

/** A pattern is tried on the host's own error, never on what the model said. A number is an exit code. */
export type FailureSigns = readonly (readonly [HostFailure, RegExp | number])[];

export interface Inquiry {
  readonly env: Environment;
  readonly configured: (...key: string[]) => Data | undefined;
  /** Runs the host's program for something that reaches no model. */
  readonly ask: (...args: string[]) => Ended;
}

export interface HeadlessRecipe {
  /** `usageFile` is a path that the host may write, and `session` a fresh id. */
  args(
    task: Task,
    offered: { readonly usageFile: string; readonly session: string },
  ): (string | false | undefined)[];
  readonly env?: Environment;
  /** Whether a session can be an installed agent. Otherwise the agent's instructions go into the prompt. */
  readonly runsAgents?: true;
  /** It would name its session only at the end, so it is given the id. */
  readonly takesSessionId?: true;
  /** Reading its own records of a session takes seconds. */
  readonly hasSlowRecords?: true;
  /**
   * The model of a session for which none is named. Only a host that states no price, and uses exactly the
   * model that is named, has one: there a missing price is known beforehand.
   */
  readonly usualModel?: string;
  /** Without approval, it can change nothing in a project that it does not trust. */
  readonly needsTrust?: true;
  /** Spares the parsing of lines that tell nothing, which are most of the output. */
  readonly telling: RegExp;
  read(event: Data): Signal | undefined;
  readUsageFile?(content: Data | undefined): ModelUse[];
  readonly failures: FailureSigns;
  /** When a limit ends, for a host that says so in its error. */
  resetIn?(message: string, nowMs: number): number | undefined;
  /** Undefined if only a request can tell. */
  isSignedIn(inquiry: Inquiry): boolean | undefined;
  readonly signIn: string;
}

export const countAt = (data: Data | undefined, ...path: string[]): number =>
  asNumber(valueAt(data, path)) ?? 0;
