import type { Place } from '../environment';
import { MAX_FILE_BYTES } from '../files';
import { childProcesses } from './programs';

export interface AbortableRun {
  readonly succeeded: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a program with no input, without blocking. `signal` asks it to end. */
export function runUntilAborted(
  { dir, env }: Place,
  program: string,
  args: readonly string[],
  signal: AbortSignal,
): Promise<AbortableRun> {
  return new Promise((resolve) => {
    const options = { cwd: dir, env, signal, maxBuffer: MAX_FILE_BYTES, windowsHide: true };
    const child = childProcesses().execFile(program, args, options, (error, stdout, stderr) =>
      resolve({ succeeded: !error, stdout, stderr: stdout || stderr ? stderr : (error?.message ?? '') }),
    );
    child.stdin?.end();
  });
}
