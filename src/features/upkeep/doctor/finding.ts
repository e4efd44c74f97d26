import type { Problem } from '../../../hosts/host';
import { ENGINE_SCRIPT, nodeCall } from '../../../hosts/rendering';
import { forwardSlashes } from '../../../platform/files';
import { launcherHome } from '../../../platform/installed';

export interface Finding extends Problem {
  /** An error keeps PAN from working; a note does not. */
  readonly severity: 'error' | 'note';
  readonly code: string;
}

/** By the path of the engine that is running, since the call that the install recorded may be what is broken. */
export function workingCall(verb: string): string {
  return `\`${nodeCall(`${forwardSlashes(launcherHome())}/${ENGINE_SCRIPT}`)} ${verb}\``;
}

export const REINSTALL = 'Run the installer again.';
