// What the engine checks before it calls a quick task done: the gate's checks on code, without a phase's papers.
import { readConfig } from '../../../planning/config';
import type { QuickRecord } from '../../../planning/quick-record';
import { headCommit, isRepository } from '../../../platform/git';
import type { ReadContext } from '../../../verb/context';
import { isGenerated, isTooling } from '../../evidence/changes/file-kinds';
import { differences, listFiles } from '../../evidence/changes/listing';
import { textsAt, workingText } from '../../evidence/changes/texts';
import { compareTests } from '../../evidence/integrity/compare';
import { mayHoldTests, readTests } from '../../evidence/integrity/test-file';
import { addedStubs } from '../../evidence/stubs/added-stubs';
import { gatherTests } from '../../evidence/testing/gather-tests';
import { describeRun, judgeRun } from '../../evidence/testing/judge-run';
import { failingIds, runSettings, type TestRun } from '../../evidence/testing/run-suites';
import { workingChanges } from '../../repo/working-changes';

export interface QuickEvidence {
  readonly problems: readonly string[];
  readonly notChecked: readonly string[];
  readonly files: readonly string[];
  /** How the tests ended, in a few words. */
  readonly tests: string;
  readonly excerpt: string | undefined;
}

export function uncommittedFiles({ project, tree }: ReadContext): string[] {
  const changes = isRepository(project) ? workingChanges(project) : [];
  return changes.flatMap(({ path }) => (isTooling(path, tree.root.treeDir) || isGenerated(path) ? [] : path));
}

export async function runTests(context: ReadContext): Promise<TestRun | undefined> {
  return (await gatherTests(context, undefined, runSettings(readConfig(context.tree)))).run;
}

export type StartingPoint = Pick<QuickRecord, 'base' | 'dirty' | 'failing' | 'fault'>;

export function startingPointOf(context: ReadContext, run: TestRun | undefined): StartingPoint {
  return {
    base: headCommit(context.project),
    dirty: uncommittedFiles(context),
    failing: run ? failingIds(run) : [],
    fault: run?.fault?.kind,
  };
}

function harmedTests({ project }: ReadContext, base: string, files: readonly string[]): string[] {
  const paths = files.filter(mayHoldTests);
  const before = textsAt(project, base, paths);
  const { violations } = compareTests(
    paths.flatMap((path) => readTests(path, before.get(path) ?? '')),
    paths.flatMap((path) => readTests(path, workingText(project, path) ?? '')),
    () => true,
  );
  return violations.map(
    ({ file, line, message }) =>
      `${file}:${line}: ${message} Restore it; if the user wants that behaviour gone, say why with --drops-tests.`,
  );
}

export async function gatherQuickEvidence(
  context: ReadContext,
  task: StartingPoint,
  mayDropTests: boolean,
  whenNothing: string,
): Promise<QuickEvidence> {
  const [before, now] = [task.base ? listFiles(context, task.base) : undefined, listFiles(context)];
  const uncommitted = uncommittedFiles(context);
  // What the user had left uncommitted is theirs, unless the task went on to commit it.
  const isUsers = (path: string): boolean => task.dirty.includes(path) && uncommitted.includes(path);
  const files = before && now && differences(before, now).flatMap(({ path }) => (isUsers(path) ? [] : path));
  const ofChange =
    files && task.base
      ? [
          ...(files.length === 0 ? [whenNothing] : []),
          ...files
            .filter((path) => uncommitted.includes(path))
            .map((path) => `${path} has changes that are not committed.`),
          ...addedStubs(context, task.base, files).stubs.flatMap(({ severity, file, line, text }) =>
            severity === 'high' ? `${file}:${line} is a stub: ${text}` : [],
          ),
          ...(mayDropTests ? [] : harmedTests(context, task.base, files)),
        ]
      : [];

  const run = await runTests(context);
  const wasBroken = run?.fault !== undefined && run.fault.kind === task.fault;
  const problem = wasBroken ? undefined : judgeRun(run, task.failing).problem;
  const { passed, failed } = describeRun(run);
  const counts =
    passed === null ? 'passed' : `${passed} passed${failed ? `, and ${failed} failed as before` : ''}`;
  return {
    problems: [...ofChange, ...(problem ? [problem] : [])],
    notChecked: [
      ...(files ? [] : ['The change itself, since git does not show where the task began.']),
      ...(run ? [] : ['The tests, since no test command was found.']),
      ...(wasBroken ? [`The tests, which did not run before the task either: ${run.fault?.message}`] : []),
    ],
    files: files ?? [],
    tests: run && !wasBroken ? `${run.command}: ${counts}` : 'not run',
    excerpt: problem && run?.excerpt,
  };
}
