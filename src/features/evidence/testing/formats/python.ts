import { countsIn, distinct, type Format, matching, type Outcome, type TestCase } from './report';

const PYTEST_SUMMARY = /^(?:=+ )?((?:\d+ [a-z]+(?: [a-z]+)?(?:, )?){1,12}|no tests ran) in [\d.]+ ?s/;

export const pytest: Format = (lines) => {
  const summaries = matching(lines, PYTEST_SUMMARY).map(([, counts = '']) => counts);
  if (summaries.length === 0) return undefined;
  const cases = matching(
    lines,
    /^(PASSED|FAILED|ERROR) (\S.*?\.py)(?:::([^\s[]+(?:\[.*?\](?= - |$))?))?(?: - |$)/,
  ).map(([, word, file, name = '']): TestCase => ({
    file,
    name: name.replaceAll('::', ' > '),
    outcome: word === 'PASSED' ? 'passed' : 'failed',
  }));
  const files = matching(lines, /^(\S+\.py) [.FEsxX]+/).map(([, file = '']) => file);
  return { ...countsIn(summaries), cases: distinct(cases), files };
};

export const unittest: Format = (lines) => {
  const totals = matching(lines, /^Ran (\d+) tests? in [\d.]+s$/);
  if (totals.length === 0) return undefined;
  const named = (title = '', place = '', outcome: Outcome): TestCase => ({
    file: place.endsWith(`.${title}`) ? place.slice(0, -title.length - 1) : place,
    name: title,
    outcome,
  });
  const failures = distinct(
    matching(lines, /^(?:FAIL|ERROR): (\S+) \((\S+)\)/).map(([, title, place]) =>
      named(title, place, 'failed'),
    ),
  );
  const passes = matching(lines, /^(\w+) \((\S+)\) \.\.\. ok$/).map(([, title, place]) =>
    named(title, place, 'passed'),
  );
  const sum = (matches: RegExpExecArray[]): number =>
    matches.reduce((total, [, count]) => total + Number(count), 0);
  const skipped = sum(matching(lines, /^(?:OK|FAILED) \(.*\bskipped=(\d+)/));
  const passed = Math.max(sum(totals) - failures.length - skipped, 0);
  return { passed, failed: failures.length, skipped, cases: [...failures, ...passes] };
};
