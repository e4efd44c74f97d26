// Adding and closing a todo, with the count that state.md keeps of them.
import { PanError } from '../error';
import { timestamp, today } from '../platform/clock';
import { setFrontmatter } from '../text/frontmatter-edit';
import { oneLine } from '../text/lines';
import { findSection, textOf } from '../text/markdown';
import { closest, didYouMean } from '../text/suggest';
import { editState } from './state/edit';
import { PLACEHOLDER } from './state/lists';
import { withSectionText } from './state/sections';
import { readState } from './state/state';
import { completeTodo, type NewTodo, pendingTodos, type Todo, todoFolder, writeTodo } from './todos';
import type { EditableTree, Tree } from './tree';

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

/** Returns its path. */
export function addTodo(tree: EditableTree, todo: NewTodo, mayRepeat = false): string {
  const title = oneLine(todo.title).toLowerCase();
  const same = pendingTodos(tree).find((other) => other.title.toLowerCase() === title);
  if (same && !mayRepeat) {
    throw new PanError('todo_exists', `${same.path} has that title already.`, {
      remedy: 'Add to that file, or run "pan-tools todo add" with --force for a second todo.',
      data: { created: false, path: same.path },
    });
  }
  const path = writeTodo(tree, todo, timestamp());
  refreshCount(tree);
  return path;
}

/** By its file's name, with or without the folder and the ending. */
export function requireTodo(tree: Tree, file: string): Todo {
  const todos = pendingTodos(tree);
  const name = file.split(/[\\/]/).at(-1) ?? '';
  const todo = todos.find((other) => [other.file, other.file.slice(0, -'.md'.length)].includes(name));
  if (todo) return todo;
  const suggestion = closest(
    name,
    todos.map((other) => other.file),
  );
  throw new PanError('todo_not_found', `No pending todo is named ${name}.${didYouMean(suggestion)}`, {
    remedy: 'Run "pan-tools list-todos" to see them.',
    data: { completed: false },
  });
}

/** Returns its new path. `keys` are added to its frontmatter. */
export function closeTodo(
  tree: EditableTree,
  todo: Todo,
  keys: Record<string, string | undefined> = {},
): string {
  const path = completeTodo(tree, todo, today());
  for (const [key, value] of Object.entries(keys))
    if (value) tree.files.write(path, setFrontmatter(tree.files.text(path) ?? '', [key], value));
  refreshCount(tree);
  return path;
}
