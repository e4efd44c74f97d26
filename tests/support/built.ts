import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { checkout } from './scratch';

export const panTools = join(checkout, 'bin', 'pan-tools.cjs');

/** Runs Node, usually on one of the built launchers, as a process of its own. */
export function runNode(place: { dir: string; env: object }, args: string[], env: object = {}) {
  const child = spawn(process.execPath, args, {
    cwd: place.dir,
    env: { ...place.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (chunk) => (output[stream] += chunk));
  }
  const ended = new Promise<typeof output & { exitCode: number | null; signal: string | null }>((resolve) => {
    child.on('close', (exitCode, signal) => resolve({ ...output, exitCode, signal }));
  });
  return Object.assign(ended, { child });
}
