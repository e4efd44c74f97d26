// todos/pending/ and todos/completed/: one file for each idea that was set aside.
import { posix } from 'node:path';
import { containedText } from '../text/contained';
import { asText } from '../text/data';
import { readFrontmatter } from '../text/frontmatter';
import { setFrontmatter } from '../text/frontmatter-edit';
import { oneLine } from '../text/lines';
import { scanMarkdown, textOf } from '../text/markdown';
import { slugify } from '../text/slug';
import { renderFrontmatter } from '../text/yaml-render';
import type { EditableTree, Tree } from './tree';

export interface Todo {
  readonly file: string;
  readonly created: string;
  readonly title: string;
  readonly area: string;
  readonly path: string;
}

export interface NewTodo {
  readonly title: string;
  readonly area: string;
  readonly problem: string | undefined;
  readonly solution: string | undefined;
  readonly files: readonly string[];
}

export const DEFAULT_AREA = 'general';
const FORMAT_VERSION = 1;
/** Earlier tools put the date of completion above the frontmatter, which hides all of it. */
const STRAY_COMPLETION = /^(\uFEFF?)completed: .*\r?\n(?=---)/;

export function todoFolder(tree: Tree, stage: 'pending' | 'completed'): string {
  return tree.path('todos', stage);
}

/** Oldest first, since their names start with the date. */
export function pendingTodos(tree: Tree, area?: string): Todo[] {
  return todosIn(tree, todoFolder(tree, 'pending'), area);
}

export function completedTodos(tree: Tree, area?: string): Todo[] {
  return todosIn(tree, todoFolder(tree, 'completed'), area);
}

export function todoDetails(
  tree: Tree,
  { path }: Todo,
): { body: string; result?: string; completedBy?: string } {
  const document = scanMarkdown(todoText(tree, path));
  const { data } = readFrontmatter(document.source, document.lines);
  return {
    body: textOf(document, document),
    result: asText(data.result),
    completedBy: asText(data.completed_by),
  };
}

function todosIn(tree: Tree, folder: string, area: string | undefined): Todo[] {
  const todos = tree.files.list(folder).flatMap(({ name, kind }) => {
    if (kind !== 'file' || !/^[^.].*\.md$/i.test(name)) return [];
    const document = scanMarkdown(todoText(tree, `${folder}/${name}`));
    const { data } = readFrontmatter(document.source, document.lines);
    return {
      file: name,
      created: asText(data.created) || (/^\d{4}-\d\d-\d\d/.exec(name)?.[0] ?? 'unknown'),
      title:
        asText(data.title) ||
        (document.sections.find(({ level }) => level === 1)?.title ?? name.slice(0, -3)),
      area: asText(data.area) || DEFAULT_AREA,
      path: `${folder}/${name}`,
    };
  });
  return todos.filter((todo) => area === undefined || todo.area.toLowerCase() === area.toLowerCase());
}

/** Returns its path. */
export function writeTodo(tree: EditableTree, todo: NewTodo, now: string): string {
  const path = freePath(
    tree,
    todoFolder(tree, 'pending'),
    `${now.slice(0, 10)}-${slugify(todo.title) || 'todo'}`,
  );
  const frontmatter = renderFrontmatter({
    pan_todo_version: FORMAT_VERSION,
    created: now,
    title: oneLine(todo.title),
    area: oneLine(todo.area),
    files: todo.files,
  });
  const [problem, solution] = [todo.problem ?? todo.title, todo.solution ?? 'TBD'].map(containedText);
  tree.files.write(path, `${frontmatter}\n## Problem\n\n${problem}\n\n## Solution\n\n${solution}\n`);
  return path;
}

/** Returns its new path. */
export function completeTodo(tree: EditableTree, { file, path }: Todo, date: string): string {
  const target = freePath(tree, todoFolder(tree, 'completed'), posix.parse(file).name);
  const text = setFrontmatter(todoText(tree, path), ['completed'], date);
  tree.files.write(target, text);
  tree.files.remove(path);
  return target;
}

function todoText(tree: Tree, path: string): string {
  return (tree.files.text(path) ?? '').replace(STRAY_COMPLETION, '$1');
}

function freePath(tree: Tree, folder: string, stem: string): string {
  const taken = new Set(tree.files.list(folder).map(({ name }) => name.toLowerCase()));
  let name = `${stem}.md`;
  for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${stem}-${count}.md`;
  return `${folder}/${name}`;
}
