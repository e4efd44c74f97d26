import { dirname, join } from 'node:path';
import { nodeRuntime, onWindows, type Place } from '../environment';
import { exists } from '../files';

export interface Finished {
  /** Null if the program could not be started, or was ended by a signal. */
  readonly status: number | null;
  readonly stdout: Buffer;
  readonly stderr: string;
}

const MAX_OUTPUT_BYTES = 512 * 1024 * 1024;

/** `child_process` takes 4 ms to load, so it is loaded on first use. */
export function childProcesses(): typeof import('node:child_process') {
  return require('node:child_process') as typeof import('node:child_process');
}

/** Runs a program, without a shell, and waits for it. */
export function runProgram(place: Place, program: string, args: readonly string[]): Finished {
  // Codex's sandbox fails any spawn whose standard input is a pipe.
  const result = childProcesses().spawnSync(program, args, {
    cwd: place.dir,
    env: place.env,
    stdio: ['ignore', 'pipe', 'pipe'],
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  });
  if (result.error) return { status: null, stdout: Buffer.alloc(0), stderr: result.error.message };
  return { status: result.status, stdout: result.stdout, stderr: result.stderr.toString() };
}

/** In Codex's sandbox, what a Node child prints into a pipe is lost. */
export function losesNodeOutput(place: Place): boolean {
  const { status, stdout } = runProgram(place, nodeRuntime().path, ['--print', '1']);
  return status === 0 && stdout.length === 0;
}

/** On Windows `npm` is a batch file, which only a shell can start; its script lies beside Node. */
export function npmCommand(): string[] {
  const { path } = nodeRuntime();
  const script = join(dirname(path), 'node_modules', 'npm', 'bin', 'npm-cli.js');
  return exists(script) ? [path, script] : ['npm'];
}

/** Hands `words` to a shell in variables, so that its command line holds no one's text. */
export function inVariables(words: readonly string[]): {
  references: string[];
  variables: Record<string, string>;
} {
  const named = words.map((word, index) => [`PAN_WORD_${index}`, word] as const);
  return {
    references: named.map(([name]) => (onWindows ? `"%${name}%"` : `"$${name}"`)),
    variables: Object.fromEntries(named),
  };
}
