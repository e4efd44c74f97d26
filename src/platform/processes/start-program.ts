import type { Place } from '../environment';
import { childProcesses } from './programs';

export interface Answered {
  /** Null if the program could not be started, ran out of time, or was cut off. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** It printed more than is kept. */
  readonly isCut: boolean;
}

const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;
const TIMEOUT_MS = 60_000;

/** Runs a program without a shell, and lets other work go on meanwhile. */
export function startProgram(place: Place, program: string, args: readonly string[]): Promise<Answered> {
  const child = childProcesses().spawn(program, args, {
    cwd: place.dir,
    env: place.env,
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  const said = { stdout: '', stderr: '', isCut: false };
  const timer = setTimeout(() => child.kill(), TIMEOUT_MS);
  child.stderr.setEncoding('utf8').on('data', (text: string) => (said.stderr ||= text));
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    said.isCut = said.stdout.length > MAX_OUTPUT_BYTES;
    if (said.isCut) child.kill();
    else said.stdout += text;
  });
  return new Promise<Answered>((resolve) => {
    child.on('error', ({ message }) => resolve({ ...said, status: null, stderr: message }));
    child.on('close', (status) => resolve({ ...said, status }));
  }).finally(() => clearTimeout(timer));
}
