// Jest, Vitest and Mocha, in their default reporters.
import { countsIn, distinct, type Format, matching, type TestCase } from './report';

export const jest: Format = (lines) => {
  const summaries = matching(lines, /^Tests: +(.*\d+ total)$/).map(([, counts = '']) => counts);
  const foundNone = lines.some((line) => line.startsWith('No tests found'));
  if (summaries.length === 0 && !foundNone) return undefined;
  const files = new Set<string>();
  const failures: TestCase[] = [];
  let file: string | undefined;
  for (const line of lines) {
    file = /^ ?(?:PASS|FAIL) +(.+?)(?: \([\d.]+ m?s.*\))?$/.exec(line)?.[1] ?? file;
    if (file) files.add(file);
    const title = /^ {2}● (.+)$/.exec(line)?.[1];
    if (file && title && title !== 'Console')
      failures.push({ file, name: title.replaceAll(' › ', ' > '), outcome: 'failed' });
  }
  const cases = distinct(failures);
  const counts = countsIn(summaries);
  // A file that does not load is in no count of tests.
  const unloaded = cases.filter(({ name }) => name === 'Test suite failed to run').length;
  return { ...counts, failed: counts.failed + unloaded, cases, files: [...files] };
};

export const vitest: Format = (lines) => {
  const summaries = matching(lines, /^ +Tests {2}(.*)$/).map(([, counts = '']) => counts);
  const foundNone = lines.some((line) => line.startsWith('No test files found'));
  if (summaries.length === 0 && !foundNone) return undefined;
  const failures = matching(lines, /^ FAIL {2}(?:\|[^|]*\| )?(.+?)(?: > (.+)| \[ .* \])$/).map(
    ([, file, name = '']): TestCase => ({ file, name, outcome: 'failed' }),
  );
  const errors = matching(lines, /^ +Errors {2}\d+ error/).map((): TestCase => ({
    name: 'unhandled errors',
    outcome: 'failed',
  }));
  const cases = [...distinct(failures), ...errors];
  const counts = countsIn(summaries);
  const files = matching(lines, /^ [✓❯] (?:\|[^|]*\| )?(.+?) +\(\d+ tests?\b/).map(([, file = '']) => file);
  return { ...counts, failed: Math.max(counts.failed, cases.length), cases, files };
};

export const mocha: Format = (lines) => {
  const summary = lines.findIndex((line) => /^ {2}\d+ passing \(/.test(line));
  if (summary < 0) return undefined;
  const cases: TestCase[] = [];
  // A failure's heading runs over a line for each suite, down to the title, which ends in a colon.
  let heading: string[] | undefined;
  for (const line of lines.slice(summary)) {
    const opening = /^ {2}\d+\) (.*)$/.exec(line)?.[1];
    if (opening) heading = [];
    heading?.push(opening ?? line.trim());
    if (!heading || !line.endsWith(':')) continue;
    cases.push({ name: heading.join(' > ').slice(0, -1), outcome: 'failed' });
    heading = undefined;
  }
  return {
    ...countsIn(matching(lines, /^ {2}\d+ (?:passing|failing|pending)/).map(([text]) => text)),
    cases,
  };
};
