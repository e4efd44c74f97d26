import { posix } from 'node:path';
import { addTodo, closeTodo, requireTodo } from '../../../planning/todo-changes';
import { DEFAULT_AREA, pendingTodos } from '../../../planning/todos';
import { today } from '../../../platform/clock';
import { oneLine } from '../../../text/lines';
import { many, optional, text, toggle, withDefault, words } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';

const list = defineVerb({
  name: 'list-todos',
  aliases: ['todo list'],
  summary: 'List the pending todos, oldest first',
  effect: 'read',
  args: { area: optional(text('Only those of this area')) },
  examples: ['list-todos', 'list-todos api --raw'],
  run({ area }, { tree }) {
    const todos = pendingTodos(tree, area);
    return { count: todos.length, todos };
  },
  raw: ({ count }) => String(count),
});

const add = defineVerb({
  name: 'todo add',
  summary: 'Set an idea aside as a todo',
  effect: 'write',
  args: { title: words('What is to be done, in a line') },
  flags: {
    area: withDefault(text('The part of the project that it concerns'), DEFAULT_AREA),
    problem: optional(text('What is wrong or missing, for a reader who was not there')),
    solution: optional(text('How it might be done')),
    files: optional(many(text('The files that it concerns, with a line number if that helps'))),
    force: toggle('Add it even if a pending todo has the same title'),
  },
  examples: [
    'todo add "Retry failed uploads" --area api --problem "A timeout loses the file" --files src/upload.js:40',
  ],
  run({ force, files = [], ...todo }, { tree }) {
    const path = addTodo(tree, { ...todo, files }, force);
    return { created: true, file: posix.basename(path), path, title: oneLine(todo.title), area: todo.area };
  },
  raw: ({ path }) => path,
});

const complete = defineVerb({
  name: 'todo complete',
  summary: 'Date a todo and move it to todos/completed/',
  effect: 'write',
  args: { file: text("The todo's file name, or its path") },
  examples: ['todo complete 2027-01-15-retry-failed-uploads.md'],
  run({ file }, { tree }) {
    const todo = requireTodo(tree, file);
    return { completed: true, file: todo.file, date: today(), path: closeTodo(tree, todo) };
  },
  raw: () => 'completed',
});

export const verbs = [list, add, complete];
