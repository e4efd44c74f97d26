// Runs tests and says what happened. Whether that is good enough is judged elsewhere.
import { delimiter, join } from 'node:path';
import { type Config, settingIn } from '../../../planning/config';
import type { Place } from '../../../platform/environment';
import { MAX_OUTPUT_BYTES, runShell, type ShellRun } from '../../../platform/processes/shell';
import { commandOf, type Suite } from './detect';
import { mergeReports, type Report, testId } from './formats/report';
import { outputLines, prepareReading } from './read-output';

export interface RunSettings {
  readonly timeoutSeconds: number;
  /** Where the command writes JUnit XML. */
  readonly reportPattern: string | undefined;
}

export interface Fault {
  readonly kind: 'not_started' | 'no_tests' | 'timed_out' | 'flooded' | 'crashed';
  readonly message: string;
}

export interface TestRun {
  readonly command: string;
  readonly exit: number | null;
  /** Undefined if the output is in no known format, so that only the exit status tells. */
  readonly report: Report | undefined;
  /** Why the run proves nothing, whichever tests failed. */
  readonly fault: Fault | undefined;
  /** What the runner printed about the first failure, or else the end of its output. */
  readonly excerpt: string;
  readonly durationMs: number;
}

export function runSettings(config: Config): RunSettings {
  return {
    timeoutSeconds: settingIn(config, 'workflow.test_timeout'),
    reportPattern: settingIn(config, 'workflow.test_report') ?? undefined,
  };
}

export async function runSuites(
  project: Place,
  suites: readonly Suite[],
  settings: RunSettings,
  showProgress: (message: string) => void,
): Promise<TestRun> {
  const runs: TestRun[] = [];
  for (const suite of suites) runs.push(await runSuite(project, suite, settings, showProgress));
  const reports = runs.flatMap(({ report }) => report ?? []);
  // One project of several may have no tests yet.
  const telling = runs.filter(({ fault }) => fault?.kind !== 'no_tests');
  const faulty = (telling.length > 0 ? telling : runs).find(({ fault }) => fault);
  const worst = faulty ?? telling.find(({ exit, report }) => exit !== 0 || report?.failed);
  const report = reports.length > 0 ? mergeReports(reports) : undefined;
  return {
    command: commandOf(suites) ?? '',
    exit: worst ? worst.exit : 0,
    report: faulty || report?.passed || report?.failed ? report : undefined,
    fault: faulty?.fault,
    excerpt: worst?.excerpt ?? '',
    durationMs: runs.reduce((sum, { durationMs }) => sum + durationMs, 0),
  };
}

/** Keeps runners from watching, colouring or asking, and finds a package's own tools as its scripts would. */
export function testPlace({ dir, env }: Place): Place {
  const pathName = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  const path = [env[pathName], join(dir, 'node_modules', '.bin')].filter(Boolean).join(delimiter);
  const quiet = {
    CI: 'true',
    NO_COLOR: '1',
    FORCE_COLOR: undefined,
    NODE_TEST_CONTEXT: undefined,
    PYTHONDONTWRITEBYTECODE: '1',
  };
  return { dir, env: { ...env, ...quiet, [pathName]: path } };
}

async function runSuite(
  project: Place,
  suite: Suite,
  settings: RunSettings,
  showProgress: (message: string) => void,
): Promise<TestRun> {
  const place = testPlace({ ...project, dir: join(project.dir, suite.dir) });
  const command = commandOf([suite]) ?? '';
  const read = prepareReading(place, settings.reportPattern);
  const shell = await runShell(place, suite.command, {
    timeoutMs: settings.timeoutSeconds * 1000,
    onWait: (ms) => showProgress(`Running ${command.slice(0, 50)} (${Math.round(ms / 1000)} s)`),
  });
  const lines = outputLines(shell.output);
  const found = read(lines);
  const report = found && suite.dir ? below(suite.dir, found) : found;
  const fault = findFault(command, shell, report, settings);
  return {
    command,
    exit: shell.exit,
    report,
    fault,
    excerpt: excerptOf(lines),
    durationMs: shell.durationMs,
  };
}

function below(dir: string, report: Report): Report {
  return {
    ...report,
    cases: report.cases.map((entry) => ({ ...entry, file: entry.file ? `${dir}/${entry.file}` : dir })),
    files: report.files?.map((file) => `${dir}/${file}`),
  };
}

const DOES_NOTHING = /^(?:true|:|exit 0|(?:echo|printf)\b[^;&|]*(?:(?:;|&&) ?(?:true|exit 0))?)$/;
/** What sh, and then cmd.exe, exit with when they cannot run a program. */
export const NOT_STARTED = new Set([126, 127, 9009]);
/** Jest, Vitest and Mocha exit with 1 when they find none, and pytest and unittest with 5. */
const FOUND_NO_TESTS = new Set([0, 1, 5]);
const BUILD_FAILED = /\bBUILD FAIL(?:URE|ED)\b/;

function findFault(
  command: string,
  { ending, exit, output }: ShellRun,
  report: Report | undefined,
  settings: RunSettings,
): Fault | undefined {
  const fault = (kind: Fault['kind'], what: string): Fault => ({ kind, message: `"${command}" ${what}.` });
  if (ending === 'timed_out') return fault('timed_out', `did not end within ${settings.timeoutSeconds} s`);
  if (ending === 'flooded') return fault('flooded', `printed more than ${MAX_OUTPUT_BYTES / 2 ** 20} MB`);
  if (exit === null) return fault('crashed', 'was ended by a signal');
  if (NOT_STARTED.has(exit)) return fault('not_started', 'could not be started');
  // A package manager echoes the script that it runs.
  const script = /^(?:> .*\r?\n>|\$) (.*)$/m.exec(output.slice(0, 1000))?.[1] ?? command;
  const ranNothing = report ? report.passed + report.failed === 0 : DOES_NOTHING.test(script.trim());
  // A suite without tests is passed over when there are others, which one that broke must not be.
  if (ranNothing && FOUND_NO_TESTS.has(exit) && !BUILD_FAILED.test(output))
    return fault('no_tests', 'ran no test');
  if (exit !== 0 && !report?.failed)
    return fault('crashed', `exited with ${exit}, and named no failing test`);
  return undefined;
}

const FIRST_FAILURE =
  /^\s*not ok |^✖ failing tests|^ {2}● |^ FAIL {2}|^=+ (?:FAILURES|ERRORS) |^(?:FAIL|ERROR): |^failures:/;
const EXCERPT_LINES = 20;

function excerptOf(lines: readonly string[]): string {
  const telling = lines.filter(
    (line) => line && !/\(?node:\w|^\s*(?:duration_ms|failureType|---|\.\.\.)/.test(line),
  );
  const first = telling.findIndex((line) => FIRST_FAILURE.test(line));
  const shown = first < 0 ? telling.slice(-EXCERPT_LINES) : telling.slice(first, first + EXCERPT_LINES);
  return shown.map((line) => line.slice(0, 160)).join('\n');
}

/** The ids of the failing tests. A failure that the runner counts but does not name gets one too. */
export function failingIds({ report }: TestRun): string[] {
  const named = report?.cases.filter(({ outcome }) => outcome === 'failed').map(testId) ?? [];
  const unnamed = Math.min(Math.max((report?.failed ?? 0) - named.length, 0), 10_000);
  return [...named, ...Array.from({ length: unnamed }, () => UNNAMED_FAILURE)];
}

export const UNNAMED_FAILURE = '(a test that the runner does not name)';
