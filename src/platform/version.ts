import { join } from 'node:path';
import { engineDir } from './environment';
import { readText } from './files';

/** The version of this copy of PAN. An installed engine has a package.json of its own. */
export function panVersion(): string {
  return (
    (JSON.parse(readText(join(engineDir, 'package.json')) ?? '{}') as { version?: string }).version ??
    'unknown'
  );
}
