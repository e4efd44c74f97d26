// Go, Cargo, and what Maven and Gradle print. The last two are read from their JUnit XML where there is any.
import { countsIn, distinct, type Format, matching, type Outcome, reportOf, type TestCase } from './report';

const GO_PACKAGE = /^(ok {2}|FAIL|\? {3})\t(\S+)(.*)$/;
const GO_OUTCOMES: Readonly<Record<string, Outcome>> = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' };

export const go: Format = (output) => {
  const lines = output.map(goEventText);
  if (!lines.some((line) => GO_PACKAGE.test(line))) return undefined;
  const cases: TestCase[] = [];
  // A package's name comes after its tests.
  let waiting: TestCase[] = [];
  for (const line of lines) {
    const [, word = '', name] = /^ *--- (PASS|FAIL|SKIP): (\S+)/.exec(line) ?? [];
    if (name) waiting.push({ name: name.replaceAll('/', ' > '), outcome: GO_OUTCOMES[word] ?? 'failed' });
    const [, status, file, remark = ''] = GO_PACKAGE.exec(line) ?? [];
    if (!status) continue;
    // Without -v a package that passes names no test, and one that does not build never does.
    if (status === 'FAIL' && !waiting.some(({ outcome }) => outcome === 'failed'))
      waiting.push({ name: '', outcome: 'failed' });
    if (status === 'ok  ' && waiting.length === 0 && !remark.includes('no tests'))
      waiting.push({ name: '', outcome: 'passed' });
    for (const entry of waiting) cases.push({ ...entry, file });
    waiting = [];
  }
  return reportOf(cases);
};

/** `go test -json` wraps each line of the plain output in an event. */
function goEventText(line: string): string {
  const quoted = line.startsWith('{"') ? /"Output":"(.*)\\n"/.exec(line)?.[1] : undefined;
  return quoted?.replaceAll('\\t', '\t') ?? line;
}

const CARGO_OUTCOMES: Readonly<Record<string, Outcome>> = {
  ok: 'passed',
  FAILED: 'failed',
  ignored: 'skipped',
};

export const cargo: Format = (lines) => {
  const summaries = matching(lines, /^test result: \w+\. (.*)$/).map(([, counts = '']) => counts);
  if (summaries.length === 0) return undefined;
  const cases: TestCase[] = [];
  let file: string | undefined;
  for (const line of lines) {
    file = /^ +(?:Running (?:unittests )?|(?=Doc-tests))(Doc-tests \S+|\S+)/.exec(line)?.[1] ?? file;
    const [, name, word = ''] = /^test (.+) \.\.\. (ok|FAILED|ignored)/.exec(line) ?? [];
    // A doc test is named by its line, which any edit above it moves.
    const title = name?.replace(/ \(line \d+\)| - should panic$/g, '').replaceAll('::', ' > ');
    if (title) cases.push({ file, name: title, outcome: CARGO_OUTCOMES[word] ?? 'failed' });
  }
  return { ...countsIn(summaries), cases };
};

export const maven: Format = (lines) => {
  const totals = matching(
    lines,
    /^(?:\[\w+\] )?Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)(?:, Flakes: \d+)?$/,
  );
  const foundNone = lines.some((line) => /^\[INFO\] (?:No tests to run|Tests are skipped)/.test(line));
  if (totals.length === 0 && !foundNone) return undefined;
  const [run = 0, failures = 0, errors = 0, skipped = 0] = [1, 2, 3, 4].map((column) =>
    totals.reduce((sum, match) => sum + Number(match[column]), 0),
  );
  const cases = matching(
    lines,
    /^\[ERROR\] ([\w.$]+)\.([^\s.]+) +(?:-- )?Time elapsed.*<<< (?:FAILURE|ERROR)!/,
  ).map(([, file, name = '']): TestCase => ({ file, name, outcome: 'failed' }));
  return {
    passed: run - failures - errors - skipped,
    failed: failures + errors,
    skipped,
    cases: distinct(cases),
  };
};

export const gradle: Format = (lines) => {
  const totals = matching(lines, /^(\d+) tests? completed(.*)$/);
  const foundNone = lines.some((line) => /^> Task :test (?:NO-SOURCE|SKIPPED)$/.test(line));
  if (totals.length === 0 && !foundNone) return undefined;
  const { failed, skipped } = countsIn(totals.map(([, , counts = '']) => counts));
  const cases = matching(lines, /^([\w.$]+) > (.+) FAILED$/).map(([, file, name = '']): TestCase => ({
    file,
    name,
    outcome: 'failed',
  }));
  const completed = totals.reduce((sum, [, count]) => sum + Number(count), 0);
  return { passed: completed - failed - skipped, failed, skipped, cases };
};
