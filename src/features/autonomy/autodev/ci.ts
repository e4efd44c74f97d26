// Asks CI whether a finished phase holds up: the checks of a pull request, or the project's own command.
import { PanError } from '../../../error';
import { duration } from '../../../page/figures';
import { readConfig, setting } from '../../../planning/config';
import { runShell } from '../../../platform/processes/shell';
import type { ReadContext } from '../../../verb/context';
import { commandOf, detectSuites, scriptCommand } from '../../evidence/testing/detect';
import { testPlace } from '../../evidence/testing/run-suites';
import type { CiResult, RunOptions } from './events';
import { callEngine, excerpt } from './programs';
import { checkPullRequest, requireGitHub, type Verdict } from './pull-request';
import type { Run } from './run';
import { Watch } from './watch';

/** Throws if the checks could not be made, before the run has spent anything. */
export function requireCi(context: ReadContext, { ci }: RunOptions): void {
  if (ci === 'github') requireGitHub(context.project, setting(context.tree, 'branching_strategy') !== 'none');
  if (ci === 'local') localCommand(context);
}

export async function checkCi(run: Run, phase: string): Promise<CiResult> {
  const { context, state } = run;
  const { ci, ci_wait_ms: patience } = state.options;
  const watch = new Watch(run, `phase ${phase}: waiting for CI`, { ms: patience });
  const verdict =
    (await weakenedTests(run, phase, watch)) ??
    (ci === 'local'
      ? await checkLocally(context, watch)
      : await checkPullRequest(context.project, watch, patience));
  if (watch.cut === 'timed_out')
    return {
      phase,
      outcome: 'unavailable',
      detail: `CI gave no verdict within ${duration(patience)}. ${verdict.detail}`.trim(),
    };
  return watch.cut ? { phase, outcome: 'interrupted', detail: '' } : { phase, ...verdict };
}

/** A fix comes after the gate, and the easiest way to green is to take the test away. */
async function weakenedTests(
  { context, state }: Run,
  phase: string,
  watch: Watch,
): Promise<Verdict | undefined> {
  if (!state.ci?.rounds) return undefined;
  const { ok, why } = await callEngine(context.project, ['verify', 'test-integrity', phase], watch.shouldEnd);
  return ok
    ? undefined
    : { outcome: 'failed', detail: `Tests were weakened, and have to be put back:\n${excerpt(why)}` };
}

function localCommand({ project, tree }: ReadContext): string {
  const command = scriptCommand(project, 'ci:local') ?? commandOf(detectSuites(project, readConfig(tree)));
  if (command) return command;
  throw new PanError('ci_unavailable', 'There is no command for --ci local to run.', {
    remedy: 'Add a script "ci:local" to package.json, or set workflow.test_command.',
  });
}

async function checkLocally(context: ReadContext, watch: Watch): Promise<Verdict> {
  const command = localCommand(context);
  const limits = { timeoutMs: Infinity, shouldEnd: watch.shouldEnd };
  const { exit, output } = await runShell(testPlace(context.project), command, limits);
  if (exit === 0) return { outcome: 'passed', detail: command };
  return { outcome: 'failed', detail: `"${command}" failed:\n${excerpt(output)}` };
}
