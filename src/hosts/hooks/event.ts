// What a hook is told and what it may answer, in words that hold on every host.
import type { Environment } from '../../platform/environment';
import type { DataRecord } from '../../text/data';

export type HookName =
  | 'statusline'
  | 'context-monitor'
  | 'check-update'
  | 'cost-logger'
  | 'trace-logger'
  | 'guard'
  | 'stop-guard'
  | 'state-reinject';

export type Moment =
  | 'start'
  | 'prompt'
  | 'before-tool'
  | 'after-tool'
  | 'compaction'
  | 'agent-stop'
  | 'stop'
  | 'end'
  | 'status';

export interface FileWrite {
  /** Absolute, or from the tool's folder. */
  readonly path: string;
  /** The text that goes in, as far as the call shows it. */
  readonly added: string;
}

export interface ToolCall {
  /** As the host calls it. */
  readonly name: string;
  readonly writes: readonly FileWrite[];
  /** Of a shell tool. */
  readonly command?: string;
  /** Where it runs, if not in the session's folder. */
  readonly dir?: string;
}

/** In tokens. `limit` is where the host compacts, which is short of the model's window. */
export interface ContextUse {
  readonly used: number;
  readonly limit: number;
}

export interface Subagent {
  readonly id: string;
  /** Undefined where the host does not say. */
  readonly name: string | undefined;
}

/** The functions read the host's own records, so only a hook that needs the answer pays for it. */
export interface HookEvent {
  readonly moment: Moment;
  readonly session: string;
  readonly dir: string;
  /** Where the host was started, if `dir` follows the shell about. */
  readonly launchDir?: string;
  /** The host's record of the session. */
  readonly transcript?: string;
  /** Undefined in the main conversation. */
  readonly agent?: Subagent;
  readonly tool?: ToolCall;
  /** A stop hook has already sent this turn back to work. */
  readonly wasResumed?: boolean;
  /** What a status line is given. */
  readonly status?: { readonly model?: string; readonly usd?: number; readonly limits?: DataRecord };
  /** What the tool said, if it failed. */
  readonly failure?: () => string | undefined;
  readonly context?: () => ContextUse | undefined;
  /** For a host with no event after a compaction: a name for the latest one, if it was recent. */
  readonly lastCompaction?: () => string | undefined;
  readonly hasRunningAgents?: () => boolean;
}

export interface Reply {
  /** `note` is for the model and `notice` for the person; `resume` refuses a stop; `line` is the status line. */
  readonly kind: 'deny' | 'note' | 'notice' | 'resume' | 'line';
  readonly text: string;
}

export interface HookDialect {
  /** Undefined for an event that is not this host's, or that no hook cares about. */
  read(payload: DataRecord, eventName: string, env: Environment): HookEvent | undefined;
  /** Undefined if the host has no way to take that kind of reply. */
  write(reply: Reply, eventName: string): DataRecord | undefined;
  /** The moments at which a note would not reach the model, and has to wait for the next. */
  readonly deafAt: readonly Moment[];
  /** Its own records are written late, or are slow to read, so nobody should be kept waiting for them. */
  readonly hasLateRecords?: true;
  /** The files in which a project's own install registers hooks, as far as a host started in `launchDir` loads them. */
  projectFiles(projectDir: string, launchDir: string): string[];
}
