import { PanError, UsageError } from '../../error';
import { setting } from '../../planning/config';
import type { Tree } from '../../planning/tree';
import { timestamp, today } from '../../platform/clock';
import { counted } from '../../text/wording';
import type { OutsideContext } from '../../verb/context';
import { choice, integer, oneWord, optional, toggle, type Values } from '../../verb/params';
import { flagName } from '../../verb/signature';
import { defineVerb } from '../../verb/verb';
import { describeRun, judgeRun } from '../evidence/testing/judge-run';
import { runTests } from '../lifecycle/quick/evidence';
import { type Answer, described, inShort, summaryOf } from './focus/answers';
import { allBatches } from './focus/batch';
import { aimOf, CATEGORIES } from './focus/categories';
import { looseEnds, recordCycle, sealRun } from './focus/cycle';
import { between, category, mode, source } from './focus/flags';
import { oneOf } from './focus/items';
import {
  allRuns,
  archiveRun,
  isActive,
  readRun,
  requireActiveRun,
  requireRun,
  totalsOf,
  writeRun,
} from './focus/run';
import { commitFocus } from './focus/settle';
import { budgetLeft, GOING, limitReached, stop } from './focus/stops';

const STARTING = {
  category,
  source,
  mode,
  budget: optional(between('The points of one cycle', 5, 100)),
  maxCycles: optional(between('The most cycles', 1, 50)),
  totalBudget: optional(between('Stop when the run has spent these points', 5, 5000)),
  enforceBudget: toggle('Stop at the default total budget too, rather than warn'),
  verifyReserve: optional(
    oneWord(
      'number',
      'The share of the total budget that new work may not use',
      'a number from 0 to 0.5',
      (word) =>
        Number.parseFloat(word) === Number(word) && Number(word) >= 0 && Number(word) <= 0.5
          ? Number(word)
          : undefined,
    ),
  ),
  deepReview: toggle('Have each cycle judged by a reviewer, a hardener and a meta-reviewer'),
  parallelResearch: toggle("Have a cycle's larger items studied at once, before they are built"),
  parallelVerify: toggle("Have each of a cycle's changes reviewed, all at once"),
  cleanSeal: toggle('At the end, build and verify a clean copy of the last commit'),
};
const figure = (summary: string): ReturnType<typeof optional<number>> =>
  optional(integer(`With --update: ${summary}`));
const FIGURES = {
  itemsCompleted: figure('the items that were finished (default: from the batch)'),
  itemsFailed: figure('the items that were given up'),
  pointsUsed: figure('the points that were spent'),
  testsBefore: figure('the tests that passed before the cycle'),
  testsAfter: figure('the tests that pass now (default: they are run)'),
};
const STOPPING = { reason: optional(choice('With --stop: why', ['user_stop', 'diminishing_returns'])) };
const ACTIONS = {
  status: toggle('Show how the run stands'),
  continue: toggle('Take up a run that was interrupted, stopped or failed'),
  update: toggle('Record a cycle, and decide whether the run goes on'),
  stop: toggle('Stop the run'),
  history: toggle('List all runs, with their totals'),
};
const flags = { ...STARTING, ...ACTIONS, ...FIGURES, ...STOPPING };
type Input = Values<typeof flags>;

function refuseSecondRun(tree: Tree): void {
  const run = readRun(tree);
  if (!run || !isActive(run)) return;
  throw new PanError('auto_run_active', `Run ${run.run_id} is under way.`, {
    remedy: 'Go on with "pan-tools focus auto --continue", or end it with "pan-tools focus auto --stop".',
  });
}

/** How many tests pass. A run on failing tests could not tell what it broke. */
async function greenBaseline(context: OutsideContext): Promise<number | null> {
  const tests = context.dryRun ? undefined : await runTests(context);
  const problem = tests?.fault?.kind === 'no_tests' ? undefined : judgeRun(tests).problem;
  if (!problem) return describeRun(tests).passed;
  throw new PanError('tests_failing', `A run cannot work on failing tests. ${problem}`, {
    remedy: 'Mend them first, with /pan:quick or /pan:debug.',
    data: { output: tests?.excerpt },
  });
}

async function begin(input: Input, context: OutsideContext): Promise<Answer> {
  refuseSecondRun(context.tree);
  const baseline = await greenBaseline(context);
  const run = context.transact((tree) => {
    refuseSecondRun(tree);
    const runs = allRuns(tree);
    const todays = runs.map(({ run_id: id }) => Number(id.split(`${today()}-`)[1]) || 0);
    const previous = readRun(tree);
    if (previous) archiveRun(tree, previous);
    const kind = input.category ?? oneOf(CATEGORIES, setting(tree, 'auto.default_category')) ?? null;
    const aim = aimOf(kind);
    return writeRun(tree, {
      run_id: `auto-${today()}-${Math.max(0, ...todays) + 1}`,
      ...GOING,
      status: 'initialized',
      started_at: timestamp(),
      source: input.source ?? 'scan',
      category: kind,
      mode: input.mode ?? aim.mode,
      parallel_research: input.parallelResearch,
      parallel_verify: input.parallelVerify,
      clean_seal: input.cleanSeal,
      budget_per_cycle: input.budget ?? aim.budget,
      max_cycles: input.maxCycles ?? setting(tree, 'auto.default_max_cycles'),
      total_budget: input.totalBudget ?? setting(tree, 'auto.default_total_budget'),
      budget_enforce:
        input.enforceBudget || input.totalBudget !== undefined || setting(tree, 'budget.enforce'),
      verify_reserve: input.verifyReserve ?? setting(tree, 'budget.verify_reserve'),
      priority_range: aim.range,
      deep_review_enabled: input.deepReview,
      tests_baseline: baseline,
      sealed_commit: null,
      cycles: [],
    });
  });
  return described(context.tree, run);
}

const HANDLERS: Record<
  keyof typeof ACTIONS,
  (input: Input, context: OutsideContext) => Answer | Promise<Answer>
> = {
  status(_, { tree }) {
    const run = requireRun(tree);
    const unfinished = allBatches(tree)
      .flatMap(({ run_id: id, batch }) => (id === run.run_id ? batch : []))
      .flatMap(({ id, title, status, reason }) => (reason ? { id, title, status, reason } : []));
    const lines = unfinished.map(({ title, status, reason }) => `${status}: ${title} (${reason})`);
    return { ...described(tree, run), unfinished, summary: [summaryOf(run), ...lines].join('\n') };
  },

  async continue(_, context) {
    const { status, run_id: id, stop_reason: reason } = requireRun(context.tree);
    if (status === 'completed')
      throw new PanError('auto_run_ended', `Run ${id} is completed.`, {
        remedy: 'Start another with "pan-tools focus auto".',
      });
    if (reason === 'regression') await greenBaseline(context);
    const run = context.transact((tree) => {
      const stopped = requireRun(tree);
      return writeRun(tree, { ...stopped, sealed_commit: null, ...(limitReached(stopped) ?? GOING) });
    });
    return described(context.tree, run);
  },

  async update({ itemsCompleted, itemsFailed, pointsUsed, testsBefore, testsAfter }, context) {
    const run = await recordCycle(context, {
      itemsCompleted,
      itemsFailed,
      pointsUsed,
      testsBefore,
      testsAfter,
    });
    return {
      ...inShort(run),
      cycle_recorded: run.cycles.length,
      ...(!run.budget_enforce &&
        budgetLeft(run).all === 0 && {
          warning: `The run has spent its ${run.total_budget} points. Only --total-budget or --enforce-budget makes that a stop.`,
        }),
      ...looseEnds(context),
      ...commitFocus(context, `record cycle ${run.cycles.length} of ${run.run_id}`),
    };
  },

  stop({ reason = 'user_stop' }, context) {
    const detail =
      reason === 'user_stop' ? 'The user stopped it.' : 'What is left was judged not to be worth a cycle.';
    const run = context.transact((tree) =>
      writeRun(tree, { ...requireActiveRun(tree), ...stop('stopped', reason, detail) }),
    );
    return { ...inShort(run), ...commitFocus(context, `stop ${run.run_id}`) };
  },

  history(_, { tree }) {
    const runs = allRuns(tree);
    const { tests_current: _tests, ...totals } = totalsOf({
      cycles: runs.flatMap(({ cycles }) => cycles),
      tests_baseline: null,
    });
    return {
      runs: runs.map((run) => ({ ...inShort(run), category: run.category, started_at: run.started_at })),
      totals: { runs: runs.length, ...totals },
      summary: [
        ...runs.map(summaryOf),
        `${counted(runs.length, 'run')}: ${totals.items_completed} done and ${totals.items_failed} failed, for ${totals.points_used} points.`,
      ].join('\n'),
    };
  },
};

const auto = defineVerb({
  name: 'focus auto',
  summary:
    'Start a run of cycles that find, plan and do one kind of work; or show, record, stop or continue it',
  effect: 'write',
  flags,
  examples: ['focus auto --category cleanup --max-cycles 3', 'focus auto --status --raw'],
  orchestrate(input, context) {
    const given = (Object.keys(flags) as (keyof Input)[]).filter(
      (name) => input[name] !== undefined && input[name] !== false,
    );
    const action = given.find((name): name is keyof typeof ACTIONS => name in ACTIONS);
    const allowed = action
      ? { [action]: true, ...(action === 'update' && FIGURES), ...(action === 'stop' && STOPPING) }
      : STARTING;
    const stray = given.find((name) => !(name in allowed));
    if (stray)
      throw new UsageError(
        `${flagName(stray)} does not go with ${action ? flagName(action) : 'starting a run'}.`,
        'See "pan-tools help focus auto".',
      );
    return (action ? HANDLERS[action] : begin)(input, context);
  },
  raw: ({ summary }) => summary,
});

const seal = defineVerb({
  name: 'focus seal',
  summary:
    "Run the project's build and verification in a clean copy of the last commit, and record it in the run",
  effect: 'write',
  examples: ['focus seal'],
  async orchestrate(_, context) {
    const result = await sealRun(context);
    return {
      ...result,
      ...looseEnds(context),
      ...commitFocus(context, `record the clean seal (${result.sealed ? 'pass' : 'fail'})`),
    };
  },
  passes: ({ sealed }) => sealed,
});

export const verbs = [auto, seal];
