// A test command may be `make test` or a script that starts any runners, so every format gets to read its output.
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Place } from '../../../platform/environment';
import { fileFacts, MAX_FILE_BYTES, realPath } from '../../../platform/files';
import { losesNodeOutput } from '../../../platform/processes/programs';
import { expandWildcards } from '../../../platform/wildcards';
import { workingText } from '../changes/texts';
import { cargo, go, gradle, maven } from './formats/compiled';
import { jest, mocha, vitest } from './formats/javascript';
import { readJunit } from './formats/junit';
import { spec, tap } from './formats/node';
import { pytest, unittest } from './formats/python';
import { mergeReports, type Report } from './formats/report';

const FORMATS = [tap, spec, jest, vitest, mocha, pytest, unittest, go, cargo, maven, gradle];
const MAX_LINE = 1000;

const JVM_REPORTS = ['', '*/', '*/*/'].flatMap((module) => [
  `${module}target/surefire-reports/TEST-*.xml`,
  `${module}build/test-results/*/*.xml`,
]);
const USUAL_REPORTS = [
  'junit*.xml',
  'report.xml',
  'test-results.xml',
  'test-results/**/*.xml',
  'reports/*.xml',
];

export function outputLines(output: string): string[] {
  return output.split(/\r\n?|\n/).map((line) => stripVTControlCharacters(line.slice(0, MAX_LINE)).trimEnd());
}

/** Undefined if no known runner wrote any of it. */
export function readConsole(lines: readonly string[]): Report | undefined {
  const reports = FORMATS.flatMap((format) => format(lines) ?? []);
  return reports.length > 0 ? mergeReports(reports) : undefined;
}

/** Call it before the run. The function that it gives reads the run's result, and no XML from an earlier one. */
export function prepareReading(
  place: Place,
  reportPattern: string | undefined,
): (lines: readonly string[]) => Report | undefined {
  const isJvm = [
    'pom.xml',
    'build.gradle',
    'build.gradle.kts',
    'settings.gradle',
    'settings.gradle.kts',
  ].some((name) => fileFacts(join(place.dir, name)));
  const preferred = reportPattern ? [reportPattern] : isJvm ? JVM_REPORTS : [];
  const dated = (patterns: readonly string[]): [string, number | undefined][] =>
    patterns
      .flatMap((pattern) => expandWildcards(place.dir, pattern))
      .map((path) => [path, fileFacts(join(place.dir, path))?.modifiedMs]);
  const earlier = new Map(dated([...preferred, ...USUAL_REPORTS]));
  const readXml = (patterns: readonly string[]): Report | undefined => {
    const reports = dated(patterns)
      .filter(([path, modified]) => earlier.get(path) !== modified)
      .flatMap(([path]) => readJunit(workingText(place, path, MAX_FILE_BYTES) ?? '') ?? []);
    return reports.length > 0 ? mergeReports(reports) : undefined;
  };
  return (lines) => {
    const report =
      readXml(preferred) ?? readConsole(lines) ?? readXml(USUAL_REPORTS) ?? readJunit(lines.join('\n'));
    return report && withoutEmptyFiles(place, withRelativePaths(place, report));
  };
}

/** An id must be the same in every checkout. */
function withRelativePaths({ dir }: Place, report: Report): Report {
  const prefixes = [realPath(dir), dir].flatMap((folder) => [
    `file://${encodeURI(folder)}/`,
    `${folder}/`,
    `${folder}\\`,
  ]);
  const relative = (text: string): string => {
    const prefix = prefixes.find((candidate) => text.startsWith(candidate));
    return prefix ? text.slice(prefix.length).replaceAll('\\', '/') : text;
  };
  const cases = report.cases.map((entry) => {
    const [name, file] = [relative(entry.name), entry.file && relative(entry.file)];
    return { ...entry, name, file: file === name ? undefined : file };
  });
  return { ...report, cases };
}

/** Node counts a file in which no test ran as one that passed. Only a script of plain assertions is that. */
function withoutEmptyFiles(place: Place, report: Report): Report {
  const files = report.cases.flatMap((entry) => {
    const text = /\.[cm]?[jt]s$/.test(entry.name) ? workingText(place, entry.name) : undefined;
    return text === undefined ? [] : { entry, text, hasTests: text.includes('node:test') };
  });
  // Where a file's tests cannot be heard, Node says the same of it.
  const isByFile = files.some(({ hasTests }) => hasTests) && losesNodeOutput(place);
  const empty = new Set(
    files
      .filter(({ text, hasTests }) => (hasTests ? !isByFile : !/\bassert[.(]|\bthrow\b/.test(text)))
      .flatMap(({ entry }) => (entry.outcome === 'passed' ? entry : [])),
  );
  const cases = report.cases.filter((entry) => !empty.has(entry));
  return { ...report, cases, passed: report.passed - empty.size, ...(isByFile && { isByFile }) };
}
