// A checkout of a project's last commit, to install and build in. Nothing installed is lent to it, and
// unlike a linked worktree it leaves no trace in the project's .git if the run is killed.
import { join } from 'node:path';
import type { Place } from '../../../platform/environment';
import { exists, fileFacts, readBytes, realPath, writeFile } from '../../../platform/files';
import { askGit, git } from '../../../platform/git';
import { withCleanUp } from '../../../platform/processes/interruption';
import { findOnPath } from '../../../platform/processes/search-path';
import { runShell } from '../../../platform/processes/shell';
import { discardFolder, makeTemporaryFolder } from '../../../platform/temporary';
import type { Surroundings } from '../../../verb/context';
import { outputLines } from '../../evidence/testing/read-output';
import { testPlace } from '../../evidence/testing/run-suites';
import { redact } from '../../repo/redaction';
import { outsideAnyRepository, type Repository } from '../catalog/repository';

export interface Step {
  readonly command: string;
  /** Relative to the project. */
  readonly dir: string;
}

export interface StepFailure {
  readonly reason: string;
  /** The end of its output. */
  readonly excerpt: string;
}

export function inThrowaway<T>(
  project: Place,
  { common, prefix }: Repository,
  commit: string,
  action: (copy: Place) => Promise<T>,
): Promise<T> {
  const folder = realPath(makeTemporaryFolder());
  const env = {
    ...outsideAnyRepository(project.env),
    CARGO_TARGET_DIR: undefined,
    VIRTUAL_ENV: undefined,
    NODE_ENV: undefined,
  };
  return withCleanUp(
    () => discardFolder(folder),
    () => {
      const top = { dir: folder, env };
      git(
        top,
        'clone',
        '--quiet',
        '--shared',
        '--no-checkout',
        '--template=',
        '--origin=origin',
        '--',
        common,
        '.',
      );
      // Submodules and large files are fetched from where the project itself has them.
      const origin = askGit({ ...project, env }, 'remote', 'get-url', 'origin');
      if (origin) git(top, 'remote', 'set-url', '--', 'origin', origin);
      git(top, '-c', 'core.hooksPath=.git/hooks', 'checkout', '--quiet', '--detach', commit);
      const dir = join(folder, prefix);
      // Often kept out of git, and it says where packages come from.
      const npmrc = readBytes(join(project.dir, '.npmrc'));
      const copied = join(dir, '.npmrc');
      // A committed link may lead nowhere from here, and writing through it would leave the login outside.
      if (npmrc && exists(dir) && !fileFacts(copied, false)) writeFile(copied, npmrc);
      return action({ dir, env });
    },
  );
}

/** Runs them in turn, up to the first that fails. */
export async function runSteps(
  { showProgress }: Surroundings,
  copy: Place,
  steps: readonly Step[],
  seconds: number,
): Promise<StepFailure | undefined> {
  const submodules = exists(join(copy.dir, '.gitmodules'))
    ? [{ command: 'git submodule update --init --recursive', dir: '' }]
    : [];
  for (const { command, dir } of [...submodules, ...steps]) {
    const { ending, exit, output } = await runShell(
      testPlace({ ...copy, dir: join(copy.dir, dir) }),
      command,
      {
        timeoutMs: seconds * 1000,
        onWait: (ms) => showProgress(`Running ${command.slice(0, 50)} (${Math.round(ms / 1000)} s)`),
      },
    );
    if (ending === 'exited' && exit === 0) continue;
    const how = {
      timed_out: `did not end within ${seconds} s`,
      flooded: 'printed without end',
      exited: `exited with ${exit ?? 'a signal'}`,
    };
    const lines = outputLines(output.slice(-20_000)).filter(Boolean).slice(-20);
    return {
      reason: `"${command}"${dir && ` in ${dir}`} ${how[ending]}.`,
      excerpt: redact(lines.join('\n'), copy.env).replace(/^(.{200}).+/gm, '$1…'),
    };
  }
  return undefined;
}

/** The first program of `steps` that is neither on the PATH nor the project's own wrapper. */
export function missingProgram({ dir, env }: Place, steps: readonly Step[]): string | undefined {
  return steps
    .map((step) => ({ ...step, program: step.command.split(' ')[0] ?? '' }))
    .find(({ program, ...step }) => !findOnPath(env, program) && !exists(join(dir, step.dir, program)))
    ?.program;
}
