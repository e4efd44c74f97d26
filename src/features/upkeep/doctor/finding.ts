import type { Problem } from '../../../hosts/host';
import { ENGINE_SCRIPT, nodeCall } from '../../../hosts/rendering';
import { forwardSlashes } from '../../../install/site';
import { launcherHome } from '../../../platform/installed';

export interface Finding extends Problem {
  /** An error keeps PAN from working; a note does not. */
  readonly severity: 'error' | 'note';
  readonly code: string;
}

const MAX_NAMED = 3;

export function some(names: readonly string[]): string {
  const rest = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '';
  return names.slice(0, MAX_NAMED).join(', ') + rest;
}

/** By the path of the engine that is running, since the call that the install recorded may be what is broken. */
export function workingCall(verb: string): string {
  return `\`${nodeCall(`${forwardSlashes(launcherHome())}/${ENGINE_SCRIPT}`)} ${verb}\``;
}

export const REINSTALL = 'Run the installer again.';
