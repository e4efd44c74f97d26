import { PanError } from '../../error';
import { setting } from '../../planning/config';
import { pendingTodos, writeTodo } from '../../planning/todos';
import { timestamp, today } from '../../platform/clock';
import { setFrontmatter } from '../../text/frontmatter-edit';
import { groupBy } from '../../text/groups';
import { plainWords } from '../../text/likeness';
import { aligned, counted } from '../../text/wording';
import { choice, integer, many, optional, text, toggle, withDefault, words } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { describeRun } from '../evidence/testing/judge-run';
import { runTests, startingPointOf, uncommittedFiles } from '../lifecycle/quick/evidence';
import { someNames } from '../repo/checkout';
import { snapshotIfWanted } from '../repo/rollback';
import { allocate } from './focus/allocate';
import { allBatches, newBatchPath, requireBatch, writeBatch } from './focus/batch';
import { aimOf } from './focus/categories';
import { category, lean, mode, source } from './focus/flags';
import { EFFORTS, type Item, pointsIn, PRIORITIES, tierOf } from './focus/items';
import { activeRun, batchOf, readRun, requireActiveRun, writeRun } from './focus/run';
import { scanWork } from './focus/scan';
import { commitFocus, openItems, proveDone, settle } from './focus/settle';
import { stubsInCode } from './focus/sources';
import { nextFocusMove } from './focus/steps';
import { budgetLeft, GOING, stopForWantOfWork } from './focus/stops';

const ROWS_SHOWN = 40;
const ids = many(text("The items' ids"));

function table(items: readonly Item[]): string {
  const rows = items
    .slice(0, ROWS_SHOWN)
    .map(({ priority, effort, title, status }) => [
      priority,
      effort,
      status === 'blocked' ? `${title} (blocked)` : title,
    ]);
  return [
    `${counted(items.length, 'item')}, ${counted(pointsIn(items), 'point')}`,
    aligned(rows, '  '),
    items.length > ROWS_SHOWN ? `  and ${items.length - ROWS_SHOWN} more` : '',
  ]
    .join('\n')
    .trimEnd();
}

const scan = defineVerb({
  name: 'focus scan',
  summary: "Rank the open work in the plan and the code; during a run, that of the run's category",
  effect: 'read',
  flags: { category, source, lean },
  examples: ['focus scan --category stability --raw'],
  run(input, context) {
    const run = activeRun(context.tree);
    const wanted = {
      ...input,
      category: input.category ?? run?.category,
      source: input.source ?? run?.source,
    };
    const items = scanWork(context, wanted);
    const count = (keyOf: (item: Item) => string): Record<string, number> =>
      Object.fromEntries([...groupBy(items, keyOf)].map(([key, { length }]) => [key, length]));
    const notes = stubsInCode(context).filter(({ marker }) => marker === 'todo');
    return {
      items,
      total: items.length,
      sources: { phases: 0, todos: 0, patterns: 0, ...count((item) => `${item.source}s`) },
      priorities: count(({ priority }) => priority),
      source_todos: {
        count: notes.length,
        items: notes.slice(0, ROWS_SHOWN).map(({ file, line, text: note }) => ({ file, line, text: note })),
      },
      look_for: aimOf(wanted.category).lookFor ?? null,
    };
  },
  raw: ({ items }) => table(items),
});

const add = defineVerb({
  name: 'focus add',
  summary: 'Record work that a survey found, as a todo with a priority and an effort',
  effect: 'write',
  args: { title: words('What is to be done') },
  flags: {
    priority: choice('From P0, broken, to P6, wording', PRIORITIES),
    effort: withDefault(choice('Its size', EFFORTS), 'S'),
    category,
    problem: optional(text('What goes wrong, and how to see it')),
    files: optional(many(text('The files concerned'))),
  },
  examples: ["focus add 'Refuse an empty amount' --priority P1 --effort XS --files src/money.js"],
  orchestrate({ title, priority, effort, category: named, problem, files = [] }, context) {
    const { path, added } = context.transact((tree) => {
      const same = pendingTodos(tree).find(
        (todo) => plainWords(todo.title).join() === plainWords(title).join(),
      );
      const area = named ?? activeRun(tree)?.category ?? 'general';
      const file =
        same?.path ?? writeTodo(tree, { title, area, problem, solution: undefined, files }, timestamp());
      const fields = { priority, effort, ...(area !== 'general' && { area }) };
      for (const [key, value] of Object.entries(fields))
        tree.files.write(file, setFrontmatter(tree.files.text(file) ?? '', [key], value));
      return { path: file, added: !same };
    });
    return { added, id: `todo-${path.split('/').at(-1)}`, path };
  },
});

const plan = defineVerb({
  name: 'focus plan',
  summary: 'Fill a budget of points with the best of the open work, and save it as a batch',
  effect: 'write',
  flags: {
    budget: optional(integer('The points to fill', 1)),
    mode,
    priority: optional(choice('Take only work of this priority', PRIORITIES)),
    category,
    source,
    lean,
  },
  examples: ['focus plan --budget 20 --mode bugfix'],
  orchestrate(input, context) {
    const run = activeRun(context.tree);
    if (run && batchOf(context.tree, run)?.start)
      throw new PanError(
        'batch_in_progress',
        `Cycle ${run.cycles.length + 1} has begun, and is not recorded yet.`,
        {
          remedy:
            'Run "pan-tools focus next" for what is due, or "pan-tools focus auto --update" to end the cycle.',
        },
      );
    const kind = input.category ?? run?.category;
    const found = scanWork(context, { ...input, category: kind, source: input.source ?? run?.source }).filter(
      ({ priority }) => priority === (input.priority ?? priority),
    );
    // What a run has given up once, it would give up again.
    const tried = new Set(
      allBatches(context.tree).flatMap(({ run_id: id, batch }) =>
        run && id === run.run_id ? batch.flatMap((item) => (item.status === 'failed' ? item.id : [])) : [],
      ),
    );
    const candidates = found.filter(({ id }) => !tried.has(id));
    const sharing = input.mode ?? run?.mode ?? aimOf(kind).mode;
    const whole =
      input.budget ??
      run?.budget_per_cycle ??
      (kind ? aimOf(kind).budget : setting(context.tree, 'budget.default_points'));
    const budget = run?.budget_enforce ? Math.min(whole, budgetLeft(run).forNewWork) : whole;
    // Prompts build on each other, so none runs after one that failed.
    const chosen = kind === 'prompts' && tried.size > 0 ? [] : allocate(candidates, sharing, budget);
    const batch = chosen.map((item) => ({
      ...item,
      tier: tierOf(item),
      track: context.tree.root.track ?? null,
    }));
    const figures = { mode: sharing, budget, allocated: pointsIn(batch) };
    const isCapped = budget < whole && allocate(candidates, sharing, whole).length > 0;
    const ending = run && batch.length === 0 ? stopForWantOfWork(run, found.length, isCapped) : undefined;
    const path = context.transact((tree) => {
      if (run) writeRun(tree, { ...requireActiveRun(tree), ...(ending ?? GOING) });
      if (batch.length === 0) return null;
      const cycle = run && run.cycles.length + 1;
      const file = newBatchPath(
        tree,
        (last) => last.run_id !== undefined && (last.run_id !== run?.run_id || last.cycle !== cycle),
      );
      writeBatch(tree, {
        path: file,
        date: today(),
        ...figures,
        remaining: found.length - batch.length,
        run_id: run?.run_id,
        cycle,
        after_run: run ? undefined : readRun(tree)?.run_id,
        batch,
      });
      return file;
    });
    return {
      ...figures,
      items_selected: batch.length,
      items_remaining: found.length - batch.length,
      batch,
      batch_file: path,
      ...(ending && { ...ending, ...commitFocus(context, `end ${run?.run_id}`) }),
    };
  },
  raw: ({ batch }) => table(batch),
});

const exec = defineVerb({
  name: 'focus exec',
  summary: 'Begin the latest batch: note the commit and how the tests stand, and tag the way back',
  effect: 'write',
  flags: { force: toggle('Begin although there is uncommitted work') },
  examples: ['focus exec'],
  async orchestrate({ force }, context) {
    const [batch, run] = [requireBatch(context.tree), activeRun(context.tree)];
    if (run && !batchOf(context.tree, run))
      throw new PanError('no_batch', `Cycle ${run.cycles.length + 1} has no batch yet.`, {
        remedy: 'Run "pan-tools focus plan".',
      });
    const isDue = !batch.start && !context.dryRun;
    const dirty = isDue && !force ? uncommittedFiles(context) : [];
    if (dirty.length > 0)
      throw new PanError('dirty_working_tree', `There is uncommitted work in ${someNames(dirty)}.`, {
        remedy:
          'Commit it or set it aside, so that it cannot be mixed up with the batch. --force begins regardless.',
        data: { files: dirty },
      });
    let snapshot = null;
    if (isDue) {
      const tests = await runTests(context);
      const point = startingPointOf(context, tests);
      const start = { ...point, checkpoint: point.base, tests: describeRun(tests).passed ?? undefined };
      context.transact((tree) =>
        writeBatch(tree, {
          ...requireBatch(tree),
          start,
          ...(!run && { run_id: undefined, after_run: readRun(tree)?.run_id }),
        }),
      );
      snapshot = snapshotIfWanted(context, 'focus');
      commitFocus(context, `begin a batch of ${counted(batch.batch.length, 'item')}`);
    }
    const inTier = (name: string): number => batch.batch.filter(({ tier }) => tier === name).length;
    return {
      dry_run: context.dryRun,
      mode: batch.mode,
      budget: batch.budget,
      allocated: batch.allocated,
      total_items: batch.batch.length,
      tiers: { micro: inTier('MICRO'), standard: inTier('STANDARD'), full: inTier('FULL') },
      items: batch.batch,
      batch_file: batch.path,
      snapshot,
    };
  },
  raw: ({ total_items: count, snapshot }) =>
    `${counted(count, 'item')} to do.${snapshot ? ` The way back is ${snapshot}.` : ''}`,
});

const next = defineVerb({
  name: 'focus next',
  summary: 'Give the next step of the run, or of a batch on its own',
  effect: 'read',
  flags: { deepReview: toggle('Have a finished batch judged by a reviewer, a hardener and a meta-reviewer') },
  examples: ['focus next'],
  run: ({ deepReview }, context) => nextFocusMove(context, deepReview),
});

const done = defineVerb({
  name: 'focus done',
  summary: 'Run the tests and read the change; if all is well, close the items where they came from',
  effect: 'write',
  args: { ids },
  flags: { dropsTests: optional(text('Why tests were removed or weakened, if that was meant')) },
  examples: ['focus done bloat-3f9a1c20'],
  async orchestrate({ ids: named, dropsTests }, context) {
    const notChecked = context.dryRun
      ? ['Everything, in a dry run.']
      : await proveDone(context, named, dropsTests !== undefined);
    const left = settle(context, named, { status: 'completed', dropsTests });
    return {
      completed: named,
      items_left: left,
      not_checked: notChecked,
      ...commitFocus(context, `finish ${named.join(', ')}`),
    };
  },
});

const skip = defineVerb({
  name: 'focus skip',
  summary: 'Give items up for this run, or dismiss them as needing no change',
  effect: 'write',
  args: { ids },
  flags: {
    reason: text('Why'),
    forGood: toggle('Nothing needs to change, so no scan is to offer them again'),
  },
  examples: ["focus skip bloat-3f9a1c20 --for-good --reason 'Plugins call it'"],
  orchestrate({ ids: named, reason, forGood }, context) {
    const { start } = openItems(context.tree, named);
    const loose = uncommittedFiles(context).filter((path) => !start.dirty.includes(path));
    if (loose.length > 0)
      throw new PanError('dirty_working_tree', `The attempt is still in ${someNames(loose)}.`, {
        remedy: 'Take your changes back, or finish the items that they belong to, and run this again.',
        data: { files: loose },
      });
    const status = forGood ? 'dismissed' : 'failed';
    const left = settle(context, named, { status, reason });
    return { skipped: named, status, items_left: left, ...commitFocus(context, `skip ${named.join(', ')}`) };
  },
});

export const verbs = [next, scan, add, plan, exec, done, skip];
