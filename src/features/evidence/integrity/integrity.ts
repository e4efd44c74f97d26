// Whether a phase got its tests to pass by harming them.
import { posix } from 'node:path';
import type { Phase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import type { ReadContext } from '../../../verb/context';
import { lastCommitOfEachPlan } from '../changes/base';
import { hasTestName, isProgram } from '../changes/file-kinds';
import { differences, entriesBetween, type FileChange, listFiles, type Listing } from '../changes/listing';
import { phaseChanges } from '../changes/phase-changes';
import { textsAt, workingText } from '../changes/texts';
import { declaredBy } from '../plans/declared';
import { type Comparison, compareTests, type Violation } from './compare';
import { checkSelection, type Selection } from './selection';
import { mayHoldTests, readTests, type Test } from './test-file';

export interface Integrity extends Comparison {
  readonly base: string;
  readonly selection: Selection;
  /** Changed test files in a language that is not read. */
  readonly unread: readonly string[];
}

/** Undefined if the phase's base is not known. */
export function checkIntegrity(context: ReadContext, phase: Phase): Integrity | undefined {
  const { base, files } = phaseChanges(context, phase);
  const now = listFiles(context);
  if (!base || !now) return undefined;
  const plans = readPhasePlans(context.tree, phase);
  const isDeclared = declaredBy(plans);
  const compareWith = comparer(context);
  const { violations, warnings, moved, added } = compareWith(base, files, isDeclared);
  const unread = files.filter(
    ({ path }) =>
      hasTestName(path) && isProgram(path) && !mayHoldTests(path) && !/fixtures|testdata/.test(path),
  );
  const arrived = new Set(
    files.flatMap(({ path, kind }) => (kind === 'new' ? [posix.basename(path), now.get(path)] : [])),
  );
  for (const { path, kind } of unread) {
    const isMoved = arrived.has(posix.basename(path)) || arrived.has(listFiles(context, base)?.get(path));
    if (kind === 'deleted' && !isMoved)
      violations.push({ kind: 'test_deleted', file: path, line: 1, message: 'This test file was deleted.' });
  }
  for (const { path, kind } of files)
    if (path.endsWith('.snap') && kind !== 'new' && !isDeclared(path))
      warnings.push({ file: path, line: 1, message: 'This snapshot was rewritten, and no plan lists it.' });

  // A test that one plan delivered and a later one harmed is at neither end of the phase.
  const reported = new Set(violations.map(({ test }) => test));
  const midway = lastCommitOfEachPlan(context.project, phase, base)
    .flatMap(
      (commit) => compareWith(commit, changesSinceMidway(context, commit, base, now), () => true).violations,
    )
    .filter(({ test }) => !reported.has(test) && reported.add(test));

  const planLines = removalLines(plans.map(({ source }) => source));
  const summaryLines = removalLines(phase.summaries.map((path) => context.tree.files.text(path) ?? ''));
  const isPlanned = (harm: Violation, lines: readonly string[]): boolean =>
    lines.some((line) => explains(line, harm, now.has(harm.file)));
  const excused = new Set([
    ...violations.filter((harm) => isPlanned(harm, planLines)),
    ...midway.filter((harm) => isPlanned(harm, [...planLines, ...summaryLines])),
  ]);
  return {
    base,
    violations: [...violations, ...midway].filter((harm) => !excused.has(harm)),
    warnings: [
      ...warnings,
      ...Array.from(excused, ({ file, line, message }) => ({
        file,
        line,
        message: `${message} The phase's papers say so.`,
      })),
    ],
    moved,
    added,
    selection: checkSelection(context, phase, base, files),
    unread: unread.flatMap(({ path, kind }) => (kind === 'deleted' ? [] : path)),
  };
}

/** Compares the tests at a commit with those of now. Each version of a file is read once. */
function comparer(
  context: ReadContext,
): (commit: string, changes: readonly FileChange[], isDeclared: (file: string) => boolean) => Comparison {
  const versions = new Map<string, Test[]>();
  const testsAt = (paths: readonly string[], commit?: string): Test[] => {
    const keyOf = (path: string): string => `${listFiles(context, commit)?.get(path)} ${path}`;
    const unread = paths.filter((path) => !versions.has(keyOf(path)));
    const texts = commit === undefined ? undefined : textsAt(context.project, commit, unread);
    for (const path of unread)
      versions.set(
        keyOf(path),
        readTests(path, (texts ? texts.get(path) : workingText(context.project, path)) ?? ''),
      );
    return paths.flatMap((path) => versions.get(keyOf(path)) ?? []);
  };
  return (commit, changes, isDeclared) => {
    const paths = changes.map(({ path }) => path).filter(mayHoldTests);
    return compareTests(testsAt(paths, commit), testsAt(paths), isDeclared);
  };
}

/** How the project differs from `commit`, if that holds a version of a test file that is at neither end of the phase. */
function changesSinceMidway(context: ReadContext, commit: string, base: string, now: Listing): FileChange[] {
  const holdsOne = entriesBetween(context.project, base, commit)?.some(
    ({ path, id }) => id !== undefined && now.get(path) !== id && mayHoldTests(path),
  );
  const midway = holdsOne && listFiles(context, commit);
  return midway ? differences(midway, now) : [];
}

const NAME = '\uFFFC';
const REMOVAL = /\b(?:remov|delet|drop|retir|replac|rewr[io]t)/i;
/** From "do not remove" or "must never be skipped or deleted" to the end of that clause. */
const PROHIBITION = new RegExp(
  String.raw`\b(?:(?:do|must|may|should|shall|will|can) ?(?:not|n['’]t)|won['’]t|never|without)[*_]* (?:to |ever |be )*(?:\w+(?:,? n?or |,? and |, |/)){0,4}${REMOVAL.source}.*?(?=[.;](?: |$)|, (?:but|then) |$)`,
  'gi',
);

function removalLines(texts: readonly string[]): string[] {
  return texts.flatMap((text) => text.split('\n').filter((line) => REMOVAL.test(line)));
}

/** A line that says to remove a test: by its title in quotes, or by its file if that is gone. */
function explains(line: string, { kind, test, file }: Violation, fileRemains: boolean): boolean {
  if (kind === 'test_skipped' || kind === 'assertion_cannot_fail') return false;
  const names = [
    ...(test ? ['"', "'", '`'].map((quote) => quote + test + quote) : []),
    ...(fileRemains ? [] : [file]),
  ];
  return names.some((name) => {
    // The name's own words and full stops are no part of the sentence.
    const sentence = line.replaceAll(name, NAME).replace(PROHIBITION, '');
    return sentence.includes(NAME) && REMOVAL.test(sentence);
  });
}
