// Runs one of the user's own commands, within limits, and leaves none of its processes behind.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { nowMs } from '../clock';
import { onWindows, type Place } from '../environment';
import { removeRecursively, tolerating } from '../files';
import { makeTemporaryFolder } from '../temporary';
import { withCleanUp } from './interruption';
import { childProcesses } from './programs';
import { endTree } from './tree';

export interface ShellLimits {
  readonly timeoutMs: number;
  /** Called about once a second. */
  readonly onWait?: (elapsedMs: number) => void;
  /** Asked many times a second. A yes counts as the time being up. */
  readonly shouldEnd?: () => boolean;
}

export interface ShellRun {
  readonly ending: 'exited' | 'timed_out' | 'flooded';
  /** Null if it was ended by a signal, or never started. */
  readonly exit: number | null;
  /** Standard output and standard error together. Only its end, if it flooded. */
  readonly output: string;
  readonly durationMs: number;
}

export const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;
const FLOOD_TAIL_BYTES = 4096;
const WATCH_MS = 50;

export function runShell(place: Place, command: string, limits: ShellLimits): Promise<ShellRun> {
  // Codex's sandbox returns nothing through a pipe from a Node child, so the output goes to a file.
  const folder = makeTemporaryFolder();
  const file = openSync(join(folder, 'output'), 'a+');
  const started = nowMs();
  const child = childProcesses().spawn(command, {
    shell: true,
    cwd: place.dir,
    env: place.env,
    stdio: ['ignore', file, file],
    detached: !onWindows,
    windowsHide: true,
  });
  const endProcesses = (): void => endTree(place, child);
  let ending: ShellRun['ending'] = 'exited';
  let ticks = 0;
  const watch = setInterval(() => {
    if (ticks++ % (1000 / WATCH_MS) === 0) limits.onWait?.(nowMs() - started);
    if (fstatSync(file).size > MAX_OUTPUT_BYTES) ending = 'flooded';
    else if (nowMs() - started > limits.timeoutMs || limits.shouldEnd?.()) ending = 'timed_out';
    if (ending !== 'exited') endProcesses();
  }, WATCH_MS);
  const cleanUp = (): void => {
    clearInterval(watch);
    endProcesses();
    closeSync(file);
    tolerating(['EBUSY', 'EPERM'], () => removeRecursively(folder));
  };
  return withCleanUp(cleanUp, async () => {
    const outcome = await new Promise<number | null | Error>((resolve) => {
      child.on('error', resolve).on('exit', resolve);
    });
    const durationMs = nowMs() - started;
    if (outcome instanceof Error) return { ending, exit: null, output: outcome.message, durationMs };
    const { size } = fstatSync(file);
    if (size > MAX_OUTPUT_BYTES) ending = 'flooded';
    const bytes = Buffer.alloc(size > MAX_OUTPUT_BYTES ? FLOOD_TAIL_BYTES : size);
    readSync(file, bytes, 0, bytes.length, size - bytes.length);
    return { ending, exit: outcome, output: bytes.toString(), durationMs };
  });
}
