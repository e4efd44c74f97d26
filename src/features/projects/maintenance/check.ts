// Whether a project's last commit still builds from nothing.
import { nowMs } from '../../../platform/clock';
import type { Place } from '../../../platform/environment';
import { DiskView } from '../../../store/view';
import type { OutsideContext } from '../../../verb/context';
import type { Project } from '../catalog/catalog';
import { readGitFacts } from '../catalog/git-facts';
import { readStack } from '../stack/stack';
import type { BuildCheck } from './results';
import { inThrowaway, missingProgram, runSteps, type Step } from './throwaway';

interface Outcome extends Pick<BuildCheck, 'reason'> {
  /** Null in a dry run that would have built. */
  readonly verdict: BuildCheck['verdict'] | null;
  readonly steps?: readonly Step[];
  readonly excerpt?: string;
}

export interface Checked extends Outcome, Omit<BuildCheck, 'verdict'> {
  /** Changes that were not part of what was built. */
  readonly uncommitted: number;
}

async function build(context: OutsideContext, copy: Place, seconds: number): Promise<Outcome> {
  const { languages, commands, problems } = readStack(new DiskView(copy.dir));
  const builds = commands.filter(({ purpose }) => purpose === 'build');
  if (problems[0]) return { verdict: 'failed', reason: problems[0] };
  if (builds.length === 0)
    return languages.length > 0
      ? { verdict: 'no-build', reason: 'It declares no build, so there is none to break.' }
      : { verdict: 'no-toolchain', reason: 'Its last commit holds no manifest that PAN knows.' };
  // A Makefile's build may need any of the installs. Another build needs only those of its own tool.
  const tools = new Set(builds.map(({ command }) => command.split(' ')[0]));
  const isNeeded = ({ command }: Step): boolean =>
    tools.has(command.split(' ')[0]) || (tools.has('make') && !command.includes(' pip '));
  const installs = commands.filter((step) => step.purpose === 'install' && isNeeded(step));
  const steps = [...installs, ...builds].map(({ command, dir }) => ({ command, dir }));
  const missing = missingProgram(copy, steps);
  if (missing)
    return {
      verdict: 'no-toolchain',
      reason: `It is built with ${missing}, which is not on the PATH.`,
      steps,
    };
  const all = steps.map(({ command }) => `"${command}"`).join(', ');
  if (context.dryRun) return { verdict: null, reason: `It would run ${all}.`, steps };
  const failure = await runSteps(context, copy, steps, seconds);
  return failure
    ? { verdict: 'failed', ...failure, steps }
    : { verdict: 'ok', reason: `${all} passed.`, steps };
}

export async function checkBuild(
  context: OutsideContext,
  project: Project,
  seconds: number,
): Promise<Checked> {
  const place = { dir: project.path, env: context.env };
  const git = await readGitFacts(place);
  const outcome: Outcome = git?.head
    ? await inThrowaway(place, git, git.head, (copy) => build(context, copy, seconds))
    : { verdict: 'no-git', reason: 'It has no commit to check out.' };
  const at = nowMs();
  const broken_since = outcome.verdict === 'failed' ? (project.build?.broken_since ?? at) : undefined;
  return { ...outcome, at, commit: git?.head ?? null, broken_since, uncommitted: git?.uncommitted ?? 0 };
}
