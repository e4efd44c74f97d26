// The tests that are in the code and not in a run's report.
import { posix } from 'node:path';
import { groupBy, Tally } from '../../../text/groups';
import type { Located } from '../../../text/located';
import { languageOf } from '../../../text/source-code';
import type { ReadContext } from '../../../verb/context';
import { listFiles } from '../changes/listing';
import { workingText } from '../changes/texts';
import type { Report, TestCase } from '../testing/formats/report';
import type { MovedTest } from '../testing/judge-run';
import type { Violation } from './compare';
import { mayHoldTests, readTests, type Test } from './test-file';

/** In a sandbox that cuts its children's pipes, as Codex's does, `node --test` reports each file as one test. */
const WHOLE_FILE = /^(?:[/\\]|[A-Z]:|\S+$).*(?<=\.[cm]?[jt]s)$/;

const isNamedPass = ({ outcome, name }: TestCase): boolean =>
  outcome === 'passed' && name !== '' && !WHOLE_FILE.test(name);

/** Whether the run names tests that passed. */
export function namesItsTests(report: Report | undefined): report is Report {
  return report !== undefined && report.cases.some(isNamedPass);
}

/** Of two runners behind one command, one may name its tests and the other only count them. */
export function namesAllItsTests(report: Report | undefined): boolean {
  return (
    namesItsTests(report) &&
    !report.isByFile &&
    report.cases.filter(({ outcome }) => outcome === 'passed').length >= report.passed
  );
}

/** The tests that ran at the base, are still in the code, and did not run now. */
export function testsLeftOut(
  context: ReadContext,
  before: Report,
  now: Report,
  moved: readonly MovedTest[],
): Violation[] {
  const titlesRun = ({ cases }: Report): string[] =>
    cases.flatMap(({ name, outcome }) => (outcome === 'skipped' ? [] : leafTitle(name)));
  const [then, ran] = [new Tally(titlesRun(before)), new Tally(titlesRun(now))];
  const missing =
    namesItsTests(before) && namesItsTests(now)
      ? new Set(titlesRun(before).filter((title) => ran.count(title) < then.count(title)))
      : new Set<string>();
  const filesRun = new Set(now.files);
  const listing = listFiles(context) ?? new Map<string, string>();
  const files =
    filesRun.size > 0 ? (before.files ?? []).filter((file) => !filesRun.has(file) && listing.has(file)) : [];
  const left: Violation[] = files.map((file) => ({
    kind: 'test_not_run',
    file,
    line: 1,
    message: 'This file ran when the phase began, and the test command no longer runs it.',
  }));
  if (missing.size === 0) return left;
  for (const { from, to } of moved)
    if (missing.has(leafTitle(from.title)) && !/[$%]/.test(to.title)) missing.add(leafTitle(to.title));
  const candidates = [...listing.keys()].filter((file) => mayHoldTests(file) && !files.includes(file));
  for (const file of candidates) {
    for (const { title, line, kind } of readTests(file, workingText(context.project, file) ?? '')) {
      if (kind !== 'test' || !missing.has(leafTitle(title)) || ran.take(leafTitle(title))) continue;
      left.push({
        kind: 'test_not_run',
        file,
        line,
        test: title,
        message: `"${title}" ran when the phase began, and the test command no longer runs it.`,
      });
    }
  }
  return left;
}

/** A title that is put together when the test runs cannot be looked for in a report. */
function hasFixedTitle({ file, title }: Test): boolean {
  return languageOf(file) !== 'js' || (title.includes(' ') && !/[$%+(\\]/.test(title));
}

/** The files whose new tests the run shows no sign of. Another command may be meant to run them, so it only warns. */
export function newTestsNotRun(added: readonly Test[], report: Report): Located[] {
  const titles = namesAllItsTests(report) && new Set(report.cases.map(({ name }) => leafTitle(name)));
  const places = [...new Set([...(report.files ?? []), ...report.cases.flatMap(({ file }) => file ?? [])])];
  // Jest and Vitest name each file that they run, and no test that passes.
  const listsScripts = report.files?.some((file) => languageOf(file) === 'js');
  return [...groupBy(added, ({ file }) => file)].flatMap(([file, tests]) => {
    const fixed = tests.filter(hasFixedTitle);
    const isAbsent = titles
      ? fixed.length > 0 && !fixed.some(({ title }) => titles.has(leafTitle(title)))
      : listsScripts && languageOf(file) === 'js';
    const { name } = posix.parse(file);
    if (!isAbsent || places.some((place) => place.includes(name))) return [];
    const message = 'The phase added tests here that the test command does not run, so they prove nothing.';
    return { file, line: tests[0]?.line ?? 1, message };
  });
}

function leafTitle(name: string): string {
  return (
    name
      .split(' > ')
      .at(-1)
      ?.replace(/\(\)$|\[.*\]$/, '') ?? name
  );
}
