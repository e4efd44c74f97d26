// What `--full` adds: the project's own tests and build, run once however many trees there are.
import { unlessDamaged } from '../../../error';
import { type Config, readConfig, writtenValue } from '../../../planning/config';
import { runShell } from '../../../platform/processes/shell';
import { asText } from '../../../text/data';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { detectSuites, scriptCommand } from '../../evidence/testing/detect';
import { failingIds, runSettings, runSuites, testPlace } from '../../evidence/testing/run-suites';
import type { Issue } from './finding';

export interface RunStatus {
  readonly status: 'passed' | 'failed' | 'skipped';
  /** Null if nothing was run. */
  readonly pass: boolean | null;
  readonly command: string | null;
  readonly exit: number | null;
  /** Why it failed or was skipped. */
  readonly detail: string | null;
}

const OUTPUT_TAIL = 1500;

const skipped = (detail: string): RunStatus => ({
  status: 'skipped',
  pass: null,
  command: null,
  exit: null,
  detail,
});

const ran = (command: string, exit: number | null, failure: string | undefined): RunStatus => ({
  status: failure === undefined ? 'passed' : 'failed',
  pass: failure === undefined,
  command,
  exit,
  detail: failure ?? null,
});

export async function runFullChecks(
  context: ReadContext & { readonly dryRun: boolean },
): Promise<{ test_status: RunStatus; build_status: RunStatus; issues: Issue[] }> {
  const config = context.dryRun ? undefined : unlessDamaged(() => readConfig(context.tree));
  const notRun = skipped(context.dryRun ? 'This is a dry run.' : 'The config cannot be read.');
  // Tests often run on what the build makes.
  const build = config ? await runBuild(context, config) : notRun;
  const tests = config ? await runTests(context, config) : notRun;
  const failure = (code: string, { pass, command }: RunStatus, key: string): Issue[] =>
    pass === false
      ? [{ code, level: 'error', problem: `"${command}" fails.`, remedy: `Run it, or see ${key}.detail.` }]
      : [];
  const issues = [
    ...failure('TESTS_FAIL', tests, 'test_status'),
    ...failure('BUILD_FAIL', build, 'build_status'),
  ];
  return { test_status: tests, build_status: build, issues };
}

async function runTests({ project, showProgress }: ReadContext, config: Config): Promise<RunStatus> {
  const suites = detectSuites(project, config);
  if (suites.length === 0) return skipped('No test command was found. Set workflow.test_command.');
  const run = await runSuites(project, suites, runSettings(config), showProgress);
  if (run.fault?.kind === 'no_tests') return skipped(run.fault.message);
  const failing = failingIds(run).length;
  const count = failing > 0 ? `${counted(failing, 'test')} failed.\n` : '';
  const failure = run.exit !== 0 || failing > 0 ? count + run.excerpt : undefined;
  return ran(run.command, run.exit, run.fault?.message ?? failure);
}

async function runBuild({ project, showProgress }: ReadContext, config: Config): Promise<RunStatus> {
  const command = asText(writtenValue(config, 'build')) ?? scriptCommand(project, 'build');
  if (!command) return skipped('No build command was found. Set build.');
  const { ending, exit, output } = await runShell(testPlace(project), command, {
    timeoutMs: runSettings(config).timeoutSeconds * 1000,
    onWait: () => showProgress(`Running ${command}`),
  });
  const failure = ending === 'timed_out' ? 'It ran out of time.' : output.slice(-OUTPUT_TAIL).trim();
  return ran(command, exit, ending === 'exited' && exit === 0 ? undefined : failure);
}
