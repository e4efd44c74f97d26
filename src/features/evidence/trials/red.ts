// Whether a phase's new tests would have noticed that its work was missing.
import { readConfig } from '../../../planning/config';
import type { Phase } from '../../../planning/phases';
import type { Place } from '../../../platform/environment';
import type { ReadContext } from '../../../verb/context';
import { isTestPath } from '../changes/file-kinds';
import { phaseChanges } from '../changes/phase-changes';
import { NO_BASE } from '../changes/since';
import { textsAt, workingText } from '../changes/texts';
import { pairTests } from '../integrity/pairing';
import { mayHoldTests, readTests, type Test } from '../integrity/test-file';
import { fileSuiteFinder } from '../testing/file-suite';
import { judgeRun } from '../testing/judge-run';
import { failingIds, type RunSettings, runSuites, type TestRun } from '../testing/run-suites';
import { copyFiles, inScratchCopy } from '../testing/scratch-copy';

export interface RedFile {
  readonly file: string;
  readonly result: 'red' | 'not_red' | 'fails_now' | 'not_checked';
  readonly detail: string;
}

export interface RedCheck {
  readonly checked: boolean;
  readonly ok: boolean;
  readonly base: string | null;
  readonly files: readonly RedFile[];
  readonly reason?: string;
}

export async function checkRed(context: ReadContext, phase: Phase, settings: RunSettings): Promise<RedCheck> {
  const { project, tree } = context;
  const { base, files: changes } = phaseChanges(context, phase);
  if (!base) return { checked: false, ok: true, base: null, files: [], reason: NO_BASE };
  const paths = changes.map(({ path }) => path);
  const candidates = filesWithNewClaims(project, base, paths.filter(mayHoldTests));
  if (candidates.length === 0)
    return { checked: false, ok: true, base, files: [], reason: 'the phase added no test and no assertion' };

  const suiteFor = fileSuiteFinder(project, readConfig(tree));
  const runEach = async (copy: Place, when: string): Promise<(TestRun | undefined)[]> => {
    const runs: (TestRun | undefined)[] = [];
    for (const [index, file] of candidates.entries()) {
      const suite = suiteFor(file);
      const showProgress = (message: string): void =>
        context.showProgress(`${index + 1}/${candidates.length} ${when}: ${message}`);
      runs.push(suite && (await runSuites(copy, [suite], settings, showProgress)));
    }
    return runs;
  };
  const now = await inScratchCopy(context, undefined, (copy) => runEach(copy, 'now'));
  const then = await inScratchCopy(context, base, (copy) => {
    copyFiles(project, copy, paths.filter(isTestPath));
    return runEach(copy, 'at the base');
  });
  const files = candidates.map((file, index) => ({ file, ...resultOf(then[index], now[index]) }));
  const checked = files.some(({ result }) => result !== 'not_checked');
  return {
    checked,
    ok: files.every(({ result }) => result === 'red' || result === 'not_checked'),
    base,
    files,
  };
}

/** A test that was only renamed or moved is bound to pass at the base. */
function filesWithNewClaims(project: Place, base: string, paths: readonly string[]): string[] {
  const before = [...textsAt(project, base, paths)].flatMap(([path, text]) => readTests(path, text));
  const after = paths.flatMap((path) => readTests(path, workingText(project, path) ?? ''));
  const origins = new Map([...pairTests(before, after)].map(([old, test]) => [test, old]));
  const isNew = (test: Test): boolean => {
    const known = new Set(
      origins
        .get(test)
        ?.assertions()
        .map(({ key }) => key),
    );
    return !origins.has(test) || test.assertions().some(({ key }) => !known.has(key));
  };
  return [...new Set(after.filter((test) => test.kind === 'test' && isNew(test)).map(({ file }) => file))];
}

function resultOf(then: TestRun | undefined, now: TestRun | undefined): Omit<RedFile, 'file'> {
  if (!then || !now)
    return {
      result: 'not_checked',
      detail: 'It cannot be run by itself. Set workflow.test_file_command, with {file} in it.',
    };
  if (now.fault?.kind === 'not_started') return { result: 'not_checked', detail: now.fault.message };
  const { status, problem = '' } = judgeRun(now);
  if (status === 'failed') return { result: 'fails_now', detail: problem };
  if (judgeRun(then).status === 'passed')
    return {
      result: 'not_red',
      detail: "It passes without the phase's code, so it does not test that code.",
    };
  return { result: 'red', detail: `At the base: ${failingIds(then)[0] ?? 'it does not run'}` };
}
