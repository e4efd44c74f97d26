import { posix } from 'node:path';
import { PanError } from '../../../error';
import { editState } from '../../../planning/state/edit';
import { PLACEHOLDER } from '../../../planning/state/lists';
import { withSectionText } from '../../../planning/state/sections';
import { readState } from '../../../planning/state/state';
import { completeTodo, DEFAULT_AREA, pendingTodos, todoFolder, writeTodo } from '../../../planning/todos';
import type { EditableTree } from '../../../planning/tree';
import { timestamp, today } from '../../../platform/clock';
import { oneLine } from '../../../text/lines';
import { findSection, textOf } from '../../../text/markdown';
import { closest } from '../../../text/suggest';
import { many, optional, text, toggle, withDefault, words } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';

/** Keeps the count under state.md's "Pending Todos" true, unless someone keeps their own notes there. */
function refreshCount(tree: EditableTree): void {
  const state = readState(tree);
  const section = state && findSection(state, 'Pending Todos');
  if (!section) return;
  const written = textOf(state, section);
  if (written && !PLACEHOLDER.test(written) && !/^\d+ in .*\/pending\/$/i.test(written)) return;
  const { length } = pendingTodos(tree);
  const line = length > 0 ? `${length} in ${todoFolder(tree, 'pending')}/` : 'None';
  editState(tree, withSectionText(section.title, line, 'replace'));
}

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
    const title = oneLine(todo.title);
    const same = pendingTodos(tree).find((other) => other.title.toLowerCase() === title.toLowerCase());
    if (same && !force) {
      throw new PanError('todo_exists', `${same.path} has that title already.`, {
        remedy: 'Add to that file, or pass --force for a second todo.',
        data: { created: false, path: same.path },
      });
    }
    const path = writeTodo(tree, { ...todo, files }, timestamp());
    refreshCount(tree);
    return { created: true, file: posix.basename(path), path, title, area: todo.area };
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
    const todos = pendingTodos(tree);
    const name = file.split(/[\\/]/).at(-1) ?? '';
    const todo = todos.find((other) => [name, `${name}.md`].includes(other.file));
    if (!todo) {
      const suggestion = closest(
        name,
        todos.map((other) => other.file),
      );
      throw new PanError(
        'todo_not_found',
        `No pending todo is named ${name}.${suggestion ? ` Did you mean ${suggestion}?` : ''}`,
        { remedy: 'Run "pan-tools list-todos" to see them.', data: { completed: false } },
      );
    }
    const date = today();
    const path = completeTodo(tree, todo, date);
    refreshCount(tree);
    return { completed: true, file: todo.file, date, path };
  },
  raw: () => 'completed',
});

export const verbs = [list, add, complete];
