// Whether branches that were built apart also work together, and if not, whose fault that is.
import type { ReadContext } from '../../../verb/context';
import { judgeRun } from '../../evidence/testing/judge-run';
import { someNames } from '../../repo/checkout';
import { type Clash, inMergedCopy, testCopy } from './trial';

export interface Branch {
  readonly name: string;
  readonly commit: string;
}

export interface Preflight {
  readonly verdict: 'clean' | 'conflict' | 'break_together' | 'branch_fails' | 'base_failing' | 'no_test';
  readonly summary: string;
  /** The branches that the verdict blames. */
  readonly culprits: readonly string[];
  readonly files: readonly string[];
  readonly excerpt: string;
}

interface Trial {
  readonly clash?: Clash;
  readonly isTested?: boolean;
  readonly problem?: string;
  readonly excerpt?: string;
}

type Try = (branches: readonly Branch[]) => Promise<Trial>;

export async function preflight(
  context: ReadContext,
  base: string,
  branches: readonly Branch[],
  command: string | undefined,
): Promise<Preflight> {
  const attempt: Try = async (some) => {
    const commits = some.map(({ commit }) => commit);
    const outcome = await inMergedCopy(context, base, commits, (copy) => testCopy(context, copy, command));
    if ('clash' in outcome) return outcome;
    const run = outcome.result;
    const isTested = run !== undefined && run.fault?.kind !== 'no_tests';
    return { isTested, ...(isTested && { problem: judgeRun(run).problem, excerpt: run.excerpt }) };
  };
  const together = await attempt(branches);
  const { clash } = together;
  if (clash) {
    const culprit = branches.slice(clash.at, clash.at + 1);
    const where = clash.files.length > 0 ? `conflicts in ${someNames(clash.files)}` : clash.complaint;
    return {
      ...answer('conflict', `${namesOf(culprit)} does not merge: ${where}.`, culprit),
      files: clash.files,
    };
  }
  if (!together.isTested)
    return (await attempt([])).isTested
      ? answer('branch_fails', `With ${namesOf(branches)} there are no tests left to run.`, branches)
      : answer('no_test', 'The merge is clean, but there are no tests to run.');
  if (!together.problem) return answer('clean', 'The merge is clean, and the tests pass on it.');
  return blame(branches, together, attempt);
}

/** Only a failure costs further runs: the base, each branch alone, and then pairs. */
async function blame(branches: readonly Branch[], together: Trial, attempt: Try): Promise<Preflight> {
  const base = await attempt([]);
  if (base.problem)
    return answer('base_failing', `The tests fail before any merge. ${base.problem}`, [], base);
  const failing: [Branch, Trial][] = [];
  for (const branch of branches) {
    const alone = branches.length === 1 ? together : await attempt([branch]);
    if (alone.problem) failing.push([branch, alone]);
  }
  const [culprits, first] = [failing.map(([branch]) => branch), failing[0]?.[1]];
  if (first)
    return answer(
      'branch_fails',
      `The tests fail with ${namesOf(culprits)}. ${first.problem}`,
      culprits,
      first,
    );
  const pairs = branches.flatMap((one, index) => branches.slice(index + 1).map((other) => [one, other]));
  const broken = (some: readonly Branch[], trial: Trial): Preflight =>
    answer('break_together', `${namesOf(some)} pass alone and fail together. ${trial.problem}`, some, trial);
  for (const pair of branches.length > 2 ? pairs : []) {
    const trial = await attempt(pair);
    if (trial.problem) return broken(pair, trial);
  }
  return broken(branches, together);
}

function namesOf(branches: readonly Branch[]): string {
  return branches.map(({ name }) => name).join(' and ');
}

function answer(
  verdict: Preflight['verdict'],
  summary: string,
  culprits: readonly Branch[] = [],
  { excerpt = '' }: Trial = {},
): Preflight {
  return { verdict, summary, culprits: culprits.map(({ name }) => name), files: [], excerpt };
}
