// Which host an installed engine serves. Every verb that prints our text reads this, so it loads no adapter.
import { join } from 'node:path';
import { engineDir } from '../platform/environment';
import { fileFacts, textOfFile } from '../platform/files';
import { launcherHome } from '../platform/installed';
import { tryJsonRecord } from '../text/data';
import type { Dialect, Scope, TargetId } from './host';

export const RECORD_FILE = 'host.json';
export const RECORD_FORMAT = 1;

export interface Served {
  readonly format: number;
  readonly host: TargetId;
  readonly scope: Scope;
  readonly dialect: Dialect;
}

/** The markdown as it was written, for a host that we know nothing about. */
export const NEUTRAL: Dialect = {
  engine: 'pan-tools',
  commandPrefix: '/pan:',
  spawn:
    'Start a fresh subagent of that name with its prompt, several at once where you can, and wait for them all.',
  ask: 'Ask the user, offering the likely answers, and wait for the reply.',
};

let record: { served: Served | undefined } | undefined;

/** Undefined in a checkout or a package that is not installed into a host. */
export function servedHost(): Served | undefined {
  record ??= { served: readServed(launcherHome()) ?? readServed(engineDir) };
  return record.served;
}

/** A damaged record must not stop the verbs; `doctor` reports it. */
export function readServed(engineFolder: string): Served | undefined {
  const file = join(engineFolder, RECORD_FILE);
  if (fileFacts(file)?.kind !== 'file') return undefined;
  const served = tryJsonRecord(textOfFile(file)) as Served | undefined;
  return served?.format === RECORD_FORMAT ? served : undefined;
}
