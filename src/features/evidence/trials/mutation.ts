// Whether the tests notice when the phase's code is made wrong.
import { join } from 'node:path';
import { readConfig } from '../../../planning/config';
import type { Phase } from '../../../planning/phases';
import { fileFacts, writeFile } from '../../../platform/files';
import type { ReadContext } from '../../../verb/context';
import { changedLines } from '../changes/changed-lines';
import { isTestPath } from '../changes/file-kinds';
import { codePaths } from '../changes/fingerprint';
import { ownChanges } from '../changes/own-changes';
import { NO_BASE } from '../changes/since';
import { detectSuites } from '../testing/detect';
import { judgeRun } from '../testing/judge-run';
import { failingIds, runSettings, runSuites, type TestRun } from '../testing/run-suites';
import { copyFiles, inScratchCopy } from '../testing/scratch-copy';
import { type Mutant, mutantsOf, sample } from './mutants';

export interface Mutation {
  readonly checked: boolean;
  /** Why not. */
  readonly reason?: string;
  /** How many faults could have been tried. */
  readonly candidates: number;
  readonly killed: number;
  /** Of those, how many by a run that did not end in time: an endless loop, or only a busy machine. */
  readonly timed_out: number;
  readonly survived: number;
  readonly score: number | null;
  readonly survivors: readonly Omit<Mutant, 'content'>[];
}

interface Trial {
  readonly max: number;
  readonly seed: number;
  /** Seconds for each fault's run. By default, four times what the unchanged code took. */
  readonly timeout?: number;
}

export const DEFAULT_SAMPLE = { max: 20, seed: 1 };
const LEAST_TIMEOUT_SECONDS = 10;

export function noMutation(reason: string, candidates = 0): Mutation {
  return {
    checked: false,
    reason,
    candidates,
    killed: 0,
    timed_out: 0,
    survived: 0,
    score: null,
    survivors: [],
  };
}

export async function tryMutants(
  context: ReadContext,
  phase: Phase,
  { max, seed, timeout }: Trial = DEFAULT_SAMPLE,
): Promise<Mutation> {
  const { project, tree } = context;
  const { base, files } = ownChanges(context, phase);
  if (!base) return noMutation(NO_BASE);
  // Writing through a link could reach the user's own files.
  const paths = codePaths(
    context,
    files.map(({ path }) => path),
  ).filter((path) => !isTestPath(path) && fileFacts(join(project.dir, path), false)?.kind === 'file');
  const candidates = changedLines(project, base, paths).flatMap(mutantsOf);
  const [suites, settings] = [detectSuites(project, readConfig(tree)), runSettings(readConfig(tree))];
  if (candidates.length === 0) return noMutation('the changed lines hold no operator to change');
  if (suites.length === 0) return noMutation('no test command was found', candidates.length);

  return inScratchCopy(context, undefined, async (copy) => {
    const run = (label: string, timeoutSeconds = settings.timeoutSeconds): Promise<TestRun> =>
      runSuites(copy, suites, { ...settings, timeoutSeconds }, (message) =>
        context.showProgress(`${label}: ${message}`),
      );
    const [first, second] = [await run('Unchanged'), await run('Unchanged, again')];
    const failing = failingIds(first);
    const { problem } = judgeRun(first, failing);
    if (problem) return noMutation(`the tests do not pass unchanged: ${problem}`, candidates.length);
    // A test that fails by chance would be credited with a kill.
    if (second.fault || failingIds(second).toSorted().join() !== failing.toSorted().join())
      return noMutation('two runs of the same code gave different results', candidates.length);

    const chosen = sample(candidates, max, seed);
    const slower = Math.max(first.durationMs, second.durationMs);
    const patience = timeout ?? Math.max(LEAST_TIMEOUT_SECONDS, Math.ceil(slower / 250));
    let timedOut = 0;
    const survivors: Omit<Mutant, 'content'>[] = [];
    for (const [index, { content, ...mutant }] of chosen.entries()) {
      writeFile(join(copy.dir, mutant.file), content());
      const faulty = await run(`Fault ${index + 1}/${chosen.length}`, patience);
      if (judgeRun(faulty, failing).status === 'passed') survivors.push(mutant);
      if (faulty.fault?.kind === 'timed_out') timedOut++;
      copyFiles(project, copy, [mutant.file]);
    }
    const killed = chosen.length - survivors.length;
    const score = Math.round((100 * killed) / chosen.length) / 100;
    return {
      checked: true,
      candidates: candidates.length,
      killed,
      timed_out: timedOut,
      survived: survivors.length,
      score,
      survivors,
    };
  });
}
