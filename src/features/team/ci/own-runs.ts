// The test runs of `ci check`. No remembered run, report or baseline file can excuse a failure.
import { type Config, readConfig } from '../../../planning/config';
import type { Phase } from '../../../planning/phases';
import type { ReadContext } from '../../../verb/context';
import { readBaseline } from '../../evidence/changes/baseline';
import { namesItsTests } from '../../evidence/integrity/not-run';
import { commandOf, detectSuites } from '../../evidence/testing/detect';
import type { TestEvidence } from '../../evidence/testing/gather-tests';
import { judgeRun, type MovedTest } from '../../evidence/testing/judge-run';
import { runSettings, runSuites, type TestRun } from '../../evidence/testing/run-suites';
import { inScratchCopy } from '../../evidence/testing/scratch-copy';
import { configAt, type Standing, standingInCopy } from '../../evidence/testing/standing';

export interface Runs {
  /** At HEAD, by HEAD's command. */
  readonly now: TestRun | undefined;
  /** At HEAD, by the base's command, if that is another. */
  readonly byBase: TestRun | undefined;
  readonly before: Standing | undefined;
}

/** `from` is where the first of the change's phases began. */
export async function makeRuns(
  context: ReadContext,
  baseConfig: Config,
  phase: Phase,
  from: string,
): Promise<Runs> {
  const { project, tree, showProgress } = context;
  const config = readConfig(tree);
  const settingsOf = (of: Config): ReturnType<typeof runSettings> => ({
    ...runSettings(of),
    timeoutSeconds: runSettings(baseConfig).timeoutSeconds,
  });
  const run = async (of: Config, place = project): Promise<TestRun | undefined> => {
    const suites = detectSuites(place, of);
    return suites.length > 0 ? runSuites(place, suites, settingsOf(of), showProgress) : undefined;
  };
  const recipe = (of: Config): string =>
    `${commandOf(detectSuites(project, of))} ${settingsOf(of).reportPattern}`;
  const now = await run(config);
  const byBase = recipe(baseConfig) === recipe(config) ? undefined : await run(baseConfig);
  const then = await inScratchCopy(
    context,
    from,
    async (copy) => (await run(configAt(context, from) ?? config, copy)) ?? run(config, copy),
  );
  return { now, byBase, before: then && standingOf(context, phase, from, then) };
}

function standingOf({ tree }: ReadContext, phase: Phase, from: string, run: TestRun): Standing | undefined {
  return run.fault || run.report?.passed === 0
    ? undefined
    : standingInCopy(run, readBaseline(tree, phase), from);
}

/**
 * The base's command has to pass too. That it no longer starts, as after a test file was renamed, is excused
 * where both other runs name their tests, since the gate then sees any that were left out.
 */
export function weighRuns(
  { now, byBase, before }: Runs,
  moved: readonly MovedTest[] | undefined,
): TestEvidence {
  const weigh = (run: TestRun | undefined): TestEvidence => ({
    command: run?.command,
    run,
    reused: false,
    before,
    ...judgeRun(run, before?.failing, moved),
  });
  const [own, base] = [weigh(now), weigh(byBase)];
  const isReplaced =
    byBase?.fault && (!before || (namesItsTests(now?.report) && namesItsTests(before.report)));
  if (!byBase || own.status === 'failed' || isReplaced) return own;
  return base.status === 'failed' || !now ? base : own;
}
