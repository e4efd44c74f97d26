import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import type { Place } from '../environment';
import { removeRecursively, textOfFile, writeFile } from '../files';
import { makeTemporaryFolder } from '../temporary';
import { childProcesses } from './programs';

export interface Ended {
  /** Null if the program could not be started, or ran out of time. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/**
 * Runs a program that may hang, for at most `seconds`. Its output goes to files: some hosts cut theirs short
 * on a pipe, and in Codex's sandbox a Node program's is lost there.
 */
export function runPatiently(
  place: Place,
  [program = '', ...args]: readonly string[],
  seconds: number,
  input = '',
): Ended {
  const folder = makeTemporaryFolder();
  writeFile(join(folder, 'stdin'), input);
  const descriptors = ['stdin', 'stdout', 'stderr'].map((name) =>
    openSync(join(folder, name), name === 'stdin' ? 'r' : 'w'),
  );
  try {
    const { status, error } = childProcesses().spawnSync(program, args, {
      cwd: place.dir,
      env: { ...place.env, PWD: place.dir },
      stdio: descriptors,
      timeout: seconds * 1000,
      windowsHide: true,
    });
    const output = (name: string): string => textOfFile(join(folder, name));
    return { status, stdout: output('stdout'), stderr: output('stderr') || (error?.message ?? '') };
  } finally {
    for (const descriptor of descriptors) closeSync(descriptor);
    removeRecursively(folder);
  }
}
