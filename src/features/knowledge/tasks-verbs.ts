// The todos as a queue that several agents share.
import { posix } from 'node:path';
import { PanError } from '../../error';
import { addTodo, closeTodo, requireTodo } from '../../planning/todo-changes';
import { completedTodos, DEFAULT_AREA, pendingTodos, type Todo, todoDetails } from '../../planning/todos';
import { oneLine } from '../../text/lines';
import { shellWord } from '../../text/shell-words';
import { asQuotation, counted } from '../../text/wording';
import type { ReadContext } from '../../verb/context';
import { choice, integer, many, optional, text, toggle, withDefault, words } from '../../verb/params';
import { treeFlag } from '../../verb/tree-flag';
import { defineVerb } from '../../verb/verb';
import { admitted, DATA_NOTICE, MAX_NAME, shown, shownLine, whileItFits } from './others-text';
import { type Claim, type Claims, readClaims, withClaims } from './tasks/claims';

const MAX_TITLE = 200;
const MAX_BODY = 4000;
const MAX_RESULT = 1000;

const id = text("The task's id");
const as = optional(text('Your name, for others to see'));
const force = toggle('Even if someone else holds it');

const idOf = (path: string): string => posix.parse(path).name;
const nameIn = (context: ReadContext, typed: string | undefined): string | null =>
  typed === undefined ? null : oneLine(admitted(context, 'A name', typed, MAX_NAME));

function taken(context: ReadContext, todo: Todo, { status, holder, checkout, since }: Claim): PanError {
  const name = holder && shownLine(holder, context.env);
  const freeing = `pan-tools tasks release ${shellWord(idOf(todo.path))} --force${treeFlag(context.tree.root)}`;
  return new PanError(
    `task_${status}`,
    `${idOf(todo.path)} was ${status} by ${name ? `"${name}"` : 'someone'} in ${checkout}, at ${since}.`,
    {
      remedy: `Take another task. If the user says that this one was given up, run \`${freeing}\`.`,
      data: { claimed: false, holder: name },
    },
  );
}

/** Refuses another's claim. Whose it is goes by name where both gave one, and otherwise by worktree. */
function ownClaim(
  context: ReadContext,
  claims: Claims,
  todo: Todo,
  name: string | null,
  isForced: boolean,
): Claim | undefined {
  const held = claims.of(todo);
  if (!held || isForced || (held.holder && name ? held.holder === name : held.isHere)) return held;
  throw taken(context, todo, held);
}

const add = defineVerb({
  name: 'tasks add',
  summary: 'Park work for whoever picks it up, as a todo',
  effect: 'write',
  args: { title: words('What is to be done, in a line') },
  flags: {
    body: optional(text('What a reader who was not there needs')),
    area: withDefault(text('The part of the project that it concerns'), DEFAULT_AREA),
    files: optional(many(text('The files that it concerns'))),
  },
  examples: [
    'tasks add "Test the refund of a split bill" --body "Only whole bills are covered" --area billing',
  ],
  run({ title, body, area, files = [] }, context) {
    const path = addTodo(context.tree, {
      title: admitted(context, 'A title', title, MAX_TITLE),
      problem: body && admitted(context, "A task's body", body, MAX_BODY),
      area: admitted(context, 'An area', area, MAX_NAME),
      solution: undefined,
      files,
    });
    return { created: true, id: idOf(path), path };
  },
  raw: (answer) => answer.id,
});

const list = defineVerb({
  name: 'tasks list',
  summary: 'List the tasks and who holds each, or those done and how they went',
  effect: 'read',
  flags: {
    status: optional(choice('By default, open and claimed', ['open', 'claimed', 'done', 'all'])),
    area: optional(text('Only those of this area')),
    limit: withDefault(integer('How many to give', 1), 50),
  },
  examples: ['tasks list --raw', 'tasks list --status done'],
  run({ status: wanted, area, limit }, context) {
    const { tree } = context;
    const claims = readClaims(context);
    const pending = pendingTodos(tree, area).map((todo) => {
      const claim = claims.of(todo);
      return { todo, claim, status: claim?.status ?? 'open' };
    });
    const finished = wanted === 'done' || wanted === 'all' ? completedTodos(tree, area).reverse() : [];
    const matching = [
      ...pending,
      ...finished.map((todo) => ({ todo, claim: undefined, status: 'done' })),
    ].filter(({ status }) => wanted === 'all' || (wanted ? status === wanted : status !== 'done'));
    const tasks = whileItFits(matching.slice(0, limit), ({ todo, claim, status }) => {
      const { result, completedBy } = todoDetails(tree, todo);
      const holder = claim?.holder ?? completedBy;
      return {
        id: idOf(todo.path),
        status,
        title: shownLine(todo.title, context.env, MAX_TITLE),
        area: shownLine(todo.area, context.env),
        holder: holder ? shownLine(holder, context.env) : null,
        checkout: claim?.checkout ?? null,
        since: claim?.since ?? null,
        result: result ? shownLine(result, context.env, MAX_RESULT) : null,
      };
    });
    return { notice: DATA_NOTICE, count: matching.length, tasks, left_out: matching.length - tasks.length };
  },
  raw: ({ count, tasks, left_out: leftOut }) =>
    [
      `${counted(count, 'task')}${leftOut > 0 ? `, ${leftOut} not shown` : ''}.${count > 0 ? ` ${DATA_NOTICE}` : ''}`,
      ...tasks.map(
        (task) =>
          `${task.id}  ${task.status}${task.holder ? ` by ${task.holder}` : ''}\n${asQuotation([task.title, task.result ?? []].flat().join('\n'))}`,
      ),
    ].join('\n'),
});

const claim = defineVerb({
  name: 'tasks claim',
  summary: 'Take a task before starting it. It fails if someone was first',
  effect: 'write',
  args: { id },
  flags: { as },
  examples: ['tasks claim 2027-01-15-test-the-refund --as billing-agent'],
  orchestrate(input, context) {
    const [todo, holder] = [requireTodo(context.tree, input.id), nameIn(context, input.as)];
    const body = shown(todoDetails(context.tree, todo).body, MAX_BODY, context.env);
    withClaims(context, (claims) => {
      // Two agents may give one name, so even the holder's own second claim fails.
      const held = claims.of(todo);
      if (held) throw taken(context, todo, held);
      claims.record(todo, 'claimed', holder);
    });
    const title = shownLine(todo.title, context.env, MAX_TITLE);
    return {
      claimed: !context.dryRun,
      id: idOf(todo.path),
      path: todo.path,
      holder,
      notice: DATA_NOTICE,
      title,
      body,
    };
  },
  raw: (answer) =>
    `${answer.claimed ? 'Claimed' : 'Free to claim:'} ${answer.id}. ${DATA_NOTICE}\n${asQuotation(`${answer.title}\n\n${answer.body}`)}`,
});

const done = defineVerb({
  name: 'tasks done',
  summary: 'Close a task, and say how it went',
  effect: 'write',
  args: { id },
  flags: { result: optional(text('What was done, or why not')), as, force },
  examples: ['tasks done 2027-01-15-test-the-refund --result "Added two tests; rounding was right"'],
  orchestrate(input, context) {
    const [todo, name] = [requireTodo(context.tree, input.id), nameIn(context, input.as)];
    const result = input.result && oneLine(admitted(context, 'A result', input.result, MAX_RESULT));
    return withClaims(context, (claims) => {
      const held = ownClaim(context, claims, todo, name, input.force);
      const holder = name ?? held?.holder ?? null;
      const path = context.transact((tree) =>
        closeTodo(tree, requireTodo(tree, todo.file), { completed_by: holder ?? undefined, result }),
      );
      claims.record(todo, 'done', holder);
      return { done: true, id: idOf(todo.path), path };
    });
  },
  raw: ({ path }) => path,
});

const release = defineVerb({
  name: 'tasks release',
  summary: 'Give a task back, so that another can claim it',
  effect: 'write',
  args: { id },
  flags: { as, force },
  examples: ['tasks release 2027-01-15-test-the-refund'],
  orchestrate(input, context) {
    const [todo, name] = [requireTodo(context.tree, input.id), nameIn(context, input.as)];
    return withClaims(context, (claims) => {
      const held = ownClaim(context, claims, todo, name, input.force);
      if (held) claims.record(todo, 'released', name);
      return { released: held !== undefined && !context.dryRun, id: idOf(todo.path) };
    });
  },
});

export const verbs = [add, list, claim, done, release];
