// Runs the project's tests for a phase, unless the engine has already seen them pass on exactly this content.
import type { Phase } from '../../../planning/phases';
import type { ReadContext } from '../../../verb/context';
import { isProgram } from '../changes/file-kinds';
import { fingerprintOf } from '../changes/fingerprint';
import { differences, listFiles, listWorkingTree } from '../changes/listing';
import { commandOf } from './detect';
import { judgeRun, type MovedTest, type RunVerdict } from './judge-run';
import { recallRun, rememberRun, type RunKey } from './run-records';
import { failingIds, runSuites, type TestRun } from './run-suites';
import { chosenSuites, type Standing, standingAtBase, type TestOptions } from './standing';

export interface TestEvidence extends RunVerdict {
  /** Undefined if the project has none. */
  readonly command: string | undefined;
  readonly run: TestRun | undefined;
  readonly reused: boolean;
  readonly before: Standing | undefined;
}

export interface GatherOptions extends TestOptions {
  /** Run them now even if a run is remembered. */
  readonly always?: boolean;
  readonly moved?: readonly MovedTest[];
  /** The phase changed what decides which tests run, so those that ran at the base are needed by name. */
  readonly selectionChanged?: boolean;
}

export async function gatherTests(
  context: ReadContext,
  phase: Phase | undefined,
  options: GatherOptions,
): Promise<TestEvidence> {
  const suites = chosenSuites(context, options);
  const command = commandOf(suites);
  const listing = listFiles(context);
  // Git shows no file of a project that lies in a folder it ignores, so nothing would tell two runs apart.
  const key: RunKey | undefined = listing?.size
    ? { kind: 'run', parts: [command, options.reportPattern, fingerprintOf(listing)] }
    : undefined;

  const weigh = async (run: TestRun | undefined, reused: boolean): Promise<TestEvidence> => {
    const ran = run?.report ? run.report.passed + run.report.failed : 0;
    const matters = (written: Standing | undefined): boolean =>
      !run?.fault &&
      (Boolean(run && failingIds(run).length > 0) ||
        Boolean(options.selectionChanged) ||
        ran < (written?.ran ?? 0));
    // Files can only be compared with files, and a remembered run names tests.
    const fresh = Boolean(options.fresh) || run?.report?.isByFile;
    const before = phase && (await standingAtBase(context, phase, { ...options, fresh }, matters));
    return { command, run, reused, before, ...judgeRun(run, before?.failing, options.moved) };
  };

  // A failure may have come from something outside the files, such as a missing package, so it is not reused.
  const recalled = key && !options.fresh && !options.always ? recallRun(context, key) : undefined;
  const earlier = recalled && (await weigh(recalled, true));
  if (earlier && (earlier.status === 'passed' || options.recallOnly)) return earlier;
  if (!command || options.recallOnly) return weigh(undefined, false);
  const run = await runSuites(context.project, suites, options, context.showProgress);
  if (key && programsEditedMeanwhile(context).length === 0) rememberRun(context, key, run);
  return weigh(run, false);
}

/** The programs that differ from what this call first saw. Other files may be the tests' own output. */
export function programsEditedMeanwhile(context: ReadContext): string[] {
  const first = listFiles(context);
  const now = first && listWorkingTree(context);
  return first && now ? differences(first, now).flatMap(({ path }) => (isProgram(path) ? path : [])) : [];
}
