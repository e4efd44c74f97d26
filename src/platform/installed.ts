import { dirname } from 'node:path';
import { engineDir } from './environment';

/** The engine folder that this process was started through. With a shared engine, that is the host's own. */
export function launcherHome(): string {
  const launcher = require.main?.filename;
  return launcher?.endsWith('.cjs') ? dirname(dirname(launcher)) : engineDir;
}
