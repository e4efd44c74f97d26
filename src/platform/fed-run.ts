// Runs a program on a text, within the limits of `runShell` and with its clean-up.
import { join } from 'node:path';
import { onWindows, type Place } from './environment';
import { readBytes, writeFile } from './files';
import { runShell, type ShellLimits, type ShellRun } from './shell';

export interface FedRun extends ShellRun {
  /** Kept apart from `output`, which is standard output alone. */
  readonly stderr: string;
}

/**
 * `folder` takes the input and the errors. A shell starts the program, since on Windows npm's programs are
 * batch files, but every word reaches it in a variable, so the command line itself holds no one's text.
 */
export async function runFed(
  place: Place,
  argv: readonly string[],
  { folder, input }: { readonly folder: string; readonly input: string },
  limits: ShellLimits,
): Promise<FedRun> {
  const [inputFile, errorFile] = [join(folder, 'stdin'), join(folder, 'stderr')];
  writeFile(inputFile, input);
  const words = [inputFile, errorFile, ...argv].map((word, index) => [`PAN_WORD_${index}`, word] as const);
  const [stdin, stderr, ...program] = words.map(([name]) => (onWindows ? `"%${name}%"` : `"$${name}"`));
  const env = { ...place.env, PWD: place.dir, ...Object.fromEntries(words) };
  const run = await runShell({ dir: place.dir, env }, `${program.join(' ')} <${stdin} 2>${stderr}`, limits);
  return { ...run, stderr: readBytes(errorFile)?.toString() ?? '' };
}
