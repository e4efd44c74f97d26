// A hook, and what it has to work with.
import type { HookDialect, HookEvent, HookName, Reply } from '../hosts/hooks/event';
import type { HostId } from '../hosts/host';
import type { PlanningRoot } from '../planning/root';
import type { Environment } from '../platform/environment';
import type { SessionMemo } from './memo';

export interface HookCall {
  readonly host: HostId;
  readonly dialect: HookDialect;
  readonly event: HookEvent;
  readonly env: Environment;
  /** Has the hook's `later` run in a process of its own, which the host does not wait for. */
  readonly postpone: () => void;
}

export interface ProjectCall extends HookCall {
  readonly root: PlanningRoot;
  readonly memo: SessionMemo;
}

export interface Hook {
  readonly name: HookName;
  inProject(call: ProjectCall): Reply | undefined;
  /** Most hooks have nothing to do without a planning tree. */
  elsewhere?(call: HookCall): Reply | undefined;
  /** Its event holds only the moment, the session, the folder and the transcript. */
  later?(call: ProjectCall): void;
}

/** One note out of all that there is to say, if there is anything. */
export function noteOf(...texts: readonly (string | undefined)[]): Reply | undefined {
  const text = texts.filter(Boolean).join('\n\n');
  return text ? { kind: 'note', text } : undefined;
}
