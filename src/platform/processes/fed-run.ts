// Runs a program on a text, within the limits of `runShell` and with its clean-up.
import { join } from 'node:path';
import type { Place } from '../environment';
import { textOfFile, writeFile } from '../files';
import { inVariables } from './programs';
import { runShell, type ShellLimits, type ShellRun } from './shell';

export interface FedRun extends ShellRun {
  /** Kept apart from `output`, which is standard output alone. */
  readonly stderr: string;
}

/**
 * `folder` takes the input and the errors. A shell starts the program, since on Windows npm's programs are
 * batch files.
 */
export async function runFed(
  place: Place,
  argv: readonly string[],
  { folder, input }: { readonly folder: string; readonly input: string },
  limits: ShellLimits,
): Promise<FedRun> {
  const [inputFile, errorFile] = [join(folder, 'stdin'), join(folder, 'stderr')];
  writeFile(inputFile, input);
  const { references, variables } = inVariables([inputFile, errorFile, ...argv]);
  const [stdin, stderr, ...program] = references;
  const env = { ...place.env, PWD: place.dir, ...variables };
  const run = await runShell({ dir: place.dir, env }, `${program.join(' ')} <${stdin} 2>${stderr}`, limits);
  return { ...run, stderr: textOfFile(errorFile) };
}
