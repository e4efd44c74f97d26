// What a test runner said, in one shape for all of them.

export type Outcome = 'passed' | 'failed' | 'skipped';
export type Counts = Record<Outcome, number>;

export interface TestCase {
  /** Its suites and its own title, joined by " > ". */
  readonly name: string;
  /** Its file, class or package, where the runner names one. */
  readonly file?: string;
  readonly outcome: Outcome;
}

export interface Report extends Counts {
  /** Every failure, and the others as far as the runner names them. */
  readonly cases: readonly TestCase[];
  /** The test files that the runner says it ran. */
  readonly files?: readonly string[];
  /** A sandbox kept the runner from hearing of single tests, so each file stands for all that it holds. */
  readonly isByFile?: boolean;
}

/** Undefined if the output is not in this format. */
export type Format = (lines: readonly string[]) => Report | undefined;

export function testId({ file, name }: TestCase): string {
  return [file, name].filter(Boolean).join(' > ');
}

export function reportOf(cases: readonly TestCase[]): Report {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { outcome } of cases) counts[outcome]++;
  return { ...counts, cases };
}

/** The matches of `pattern`, one for each line that has one. */
export function matching(lines: readonly string[], pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (const line of lines) {
    const match = pattern.exec(line);
    if (match) matches.push(match);
  }
  return matches;
}

const COUNT_WORDS: readonly (readonly [RegExp, Outcome])[] = [
  [/^(?:pass|xpass)/, 'passed'],
  [/^(?:fail|error)/, 'failed'],
  [/^(?:skip|todo|ignored|pending|xfail)/, 'skipped'],
];

/** Adds up summaries such as "1 failed, 4 passed". */
export function countsIn(summaries: readonly string[]): Counts {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const [, number, word = ''] of summaries.join(' ').matchAll(/\b(\d{1,9}) ([a-z]+)/g)) {
    const outcome = COUNT_WORDS.find(([pattern]) => pattern.test(word))?.[1];
    if (outcome) counts[outcome] += Number(number);
  }
  return counts;
}

/** Runners often name a failure twice: where it happens, and at the end. */
export function distinct(cases: readonly TestCase[]): TestCase[] {
  return [...new Map(cases.map((entry) => [`${entry.outcome} ${testId(entry)}`, entry])).values()];
}

export function mergeReports(reports: readonly Report[]): Report {
  const sum = (outcome: Outcome): number => reports.reduce((total, report) => total + report[outcome], 0);
  return {
    passed: sum('passed'),
    failed: sum('failed'),
    skipped: sum('skipped'),
    cases: reports.flatMap(({ cases }) => cases),
    files: reports.flatMap(({ files = [] }) => files),
    ...(reports.some(({ isByFile }) => isByFile) && { isByFile: true }),
  };
}
