import { closeSync, openSync } from 'node:fs';
import type { Place } from '../environment';
import { childProcesses } from './programs';

/** Starts a program that outlives this process and its terminal, with its output added to `logFile`. */
export function startInBackground(
  { dir, env }: Place,
  [program = '', ...args]: readonly string[],
  logFile: string,
): { readonly hasEnded: () => boolean } {
  const log = openSync(logFile, 'a');
  let ended = false;
  const end = (): void => {
    ended = true;
  };
  childProcesses()
    .spawn(program, args, { cwd: dir, env, stdio: ['ignore', log, log], detached: true, windowsHide: true })
    .on('error', end)
    .on('exit', end)
    .unref();
  closeSync(log);
  return { hasEnded: () => ended };
}
