// Puts one question to a host that may read the project, and gives its answer.
import { join } from 'node:path';
import { PanError } from '../error';
import type { Place } from '../platform/environment';
import { removeRecursively, writeFile } from '../platform/files';
import { type FedRun, runFed } from '../platform/processes/fed-run';
import { withCleanUp } from '../platform/processes/interruption';
import { findOnPath } from '../platform/processes/search-path';
import type { ShellLimits } from '../platform/processes/shell';
import { makeTemporaryFolder } from '../platform/temporary';
import type { HostId } from './host';
import { forOneTask } from './one-task';
import { READ_ONLY } from './read-only';

const MAX_REASON = 600;

export function askReadOnly(
  place: Place,
  host: HostId,
  prompt: string,
  limits: ShellLimits,
  model?: string,
): Promise<string> {
  const recipe = READ_ONLY[host];
  const folder = makeTemporaryFolder();
  return withCleanUp(
    () => removeRecursively(folder),
    async () => {
      const {
        argv: [name = host, ...args],
        env,
        files = {},
      } = recipe.run(folder, place.env);
      const program = findOnPath(place.env, name);
      if (!program) {
        throw new PanError('host_not_found', `The program "${name}" is not on the PATH.`, {
          remedy: 'Install that host and sign in to it, or name another.',
        });
      }
      for (const [file, text] of Object.entries(files)) writeFile(join(folder, file), text);
      const run = await runFed(
        { ...place, env: forOneTask({ ...place.env, ...env }) },
        [program, ...args, ...(model ? [`--model=${model}`] : [])],
        { folder, input: prompt },
        limits,
      );
      const answer = run.exit === 0 ? recipe.answer(run.output) : undefined;
      if (answer) return answer;
      throw failure(name, run, recipe.failure?.(run.output), limits);
    },
  );
}

function failure(
  name: string,
  run: FedRun,
  stated: string | undefined,
  { timeoutMs }: ShellLimits,
): PanError {
  if (run.ending === 'timed_out') {
    return new PanError('host_timed_out', `${name} gave no answer within ${timeoutMs / 1000} seconds.`, {
      remedy: 'Allow it more with --timeout.',
    });
  }
  const reason = (stated ?? (run.stderr.trim() || run.output.trim())).slice(-MAX_REASON);
  return new PanError('host_failed', `${name} gave no answer (exit ${run.exit}). ${reason}`.trim(), {
    remedy: `Start ${name} yourself in this folder, to see that it is signed in, within its limits and trusts the folder. It also needs the network, which a sandbox around this call may deny.`,
    data: { exit: run.exit },
  });
}
