// Whether a run is good enough, given how the tests stood before. Pure.
import { Tally } from '../../../text/groups';
import { failingIds, type TestRun, UNNAMED_FAILURE } from './run-suites';

export type TestStatus = 'passed' | 'failed' | 'skipped';

/** A test that the phase gave another title or file. */
export interface MovedTest {
  readonly from: { readonly file: string; readonly title: string };
  readonly to: { readonly file: string; readonly title: string };
}

export interface RunVerdict {
  readonly status: TestStatus;
  readonly regressions: readonly string[];
  readonly preexisting: readonly string[];
  /** Why it failed, in a sentence. */
  readonly problem: string | undefined;
}

export interface RunDescription {
  readonly status: TestStatus;
  readonly command: string | null;
  readonly exit: number | null;
  readonly total: number | null;
  readonly passed: number | null;
  readonly failed: number | null;
  readonly skipped: number | null;
  readonly failing: readonly string[];
}

const MAX_NAMED = 5;

export function judgeRun(
  run: TestRun | undefined,
  failedBefore: readonly string[] = [],
  moved: readonly MovedTest[] = [],
): RunVerdict {
  if (!run) return { status: 'skipped', regressions: [], preexisting: [], problem: undefined };
  const before = new Tally(failedBefore.filter((id) => id !== UNNAMED_FAILURE));
  const failing = failingIds(run).map((id) => ({ id, isOld: before.take(id) }));
  // Ids differ from runner to runner, so a moved test is known by its title and its file's name.
  for (const { from, to } of moved) {
    const now = failing.find(({ id, isOld }) => !isOld && names(id, to));
    const then = now && failedBefore.find((id) => before.count(id) > 0 && names(id, from));
    if (now && then) now.isOld = before.take(then);
  }
  const [preexisting = [], regressions = []] = [true, false].map((wanted) =>
    failing.flatMap(({ id, isOld }) => (isOld === wanted ? id : [])),
  );
  const problem =
    run.fault?.message ??
    (regressions.length > 0
      ? `Newly failing: ${firstFew(regressions)}.`
      : run.report?.passed === 0
        ? `"${run.command}" passed no test.`
        : undefined);
  return { status: problem ? 'failed' : 'passed', regressions, preexisting, problem };
}

function names(id: string, { file, title }: MovedTest['from']): boolean {
  const namedFile = /^(\S+\.(?:[cm]?[jt]sx?|py)) > /.exec(id)?.[1];
  return id.includes(title) && (!namedFile || file.endsWith(namedFile));
}

/** With semicolons, since a test's name may hold commas. */
export function firstFew(ids: readonly string[]): string {
  const more = ids.length > MAX_NAMED ? `; and ${ids.length - MAX_NAMED} more` : '';
  return ids.slice(0, MAX_NAMED).join('; ') + more;
}

export function describeRun(run: TestRun | undefined): RunDescription {
  const report = run?.report;
  return {
    status: judgeRun(run).status,
    command: run?.command ?? null,
    exit: run?.exit ?? null,
    total: report ? report.passed + report.failed + report.skipped : null,
    passed: report?.passed ?? null,
    failed: report?.failed ?? null,
    skipped: report?.skipped ?? null,
    failing: run ? failingIds(run) : [],
  };
}
