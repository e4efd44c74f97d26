// JUnit XML: a suite for each group, and a case for each check.
import { type Check, type CheckGroup, type CheckReport, errorsIn, outcomeOf } from './check-report';
import { findingLines } from './text';

/** XML 1.0 has no way to hold these, not even as references. */
// oxlint-disable-next-line no-control-regex -- they are what it is there to find
const FORBIDDEN = /[\0-\x08\v\f\x0E-\x1F\uFFFE\uFFFF\p{Cs}]/gu;

const reference = (character: string): string => `&#${character.charCodeAt(0)};`;
const content = (text: string): string => text.replace(FORBIDDEN, '\uFFFD').replace(/[&<>"\r]/g, reference);

function attributes(values: Readonly<Record<string, string | number | undefined>>): string {
  return Object.entries(values)
    .flatMap(([name, value]) =>
      value === undefined ? [] : ` ${name}="${content(String(value)).replace(/[\n\t]/g, reference)}"`,
    )
    .join('');
}

function totals(checks: readonly Check[]): Record<string, number> {
  const count = (outcome: string): number => checks.filter((check) => outcomeOf(check) === outcome).length;
  return { tests: checks.length, failures: count('fail'), errors: 0, skipped: count('skip') };
}

function testCase(suite: string, check: Check): string[] {
  const errors = errorsIn(check.findings);
  const [first] = errors;
  const { name, fact, findings, unchecked = [] } = check;
  const output = [
    fact,
    ...unchecked,
    ...findingLines(findings.filter(({ severity }) => severity !== 'error')),
  ];
  return [
    `    <testcase${attributes({ classname: suite, name, file: first?.file, line: first?.line })}>`,
    ...(first
      ? [
          `      <failure${attributes({ type: first.code, message: first.message })}>${content(findingLines(errors).join('\n'))}</failure>`,
        ]
      : []),
    ...(outcomeOf(check) === 'skip'
      ? [`      <skipped${attributes({ message: unchecked[0] ?? fact })}/>`]
      : []),
    `      <system-out>${content(output.join('\n'))}</system-out>`,
    '    </testcase>',
  ];
}

function testSuite({ title, notice, checks }: CheckGroup): string[] {
  return [
    `  <testsuite${attributes({ name: title, ...totals(checks) })}>`,
    ...checks.flatMap((check) => testCase(title, check)),
    ...(notice ? [`    <system-out>${content(notice)}</system-out>`] : []),
    '  </testsuite>',
  ];
}

export function asJunit({ title, groups }: CheckReport): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: title, ...totals(groups.flatMap(({ checks }) => checks)) })}>`,
    ...groups.flatMap(testSuite),
    '</testsuites>\n',
  ].join('\n');
}
