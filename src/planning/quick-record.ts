// quick/N-slug/N-task.json: what a quick task is, where it began, and how far it has come.
import { PanError } from '../error';
import { asNumber, asText, asTexts, type Data, jsonFileText, valueAt } from '../text/data';
import { tryParse } from '../text/settings-syntax';
import { countIn, quickFolder, quickFolders } from './quick-tasks';
import type { EditableTree, Tree } from './tree';

const QUICK_VERSION = 1;

export interface QuickRecord {
  readonly description: string;
  readonly path: 'lean' | 'full';
  /** The commit at which it began, and the files that had uncommitted changes then. */
  readonly base: string | undefined;
  readonly dirty: readonly string[];
  /** The tests that failed then, and why they could not run at all if they could not. */
  readonly failing: readonly string[];
  readonly fault: string | undefined;
  /** How often a planner has handed its plan in. */
  readonly drafts: number;
  /** The outcome of the plan's check. */
  readonly check: string | undefined;
  /** The verification's status, and a fingerprint of the files that it saw. */
  readonly verified: string | undefined;
  readonly fingerprint: string | undefined;
}

export interface QuickTask extends QuickRecord {
  readonly number: number;
  readonly folder: string;
}

export type QuickFile = 'plan' | 'plan-check' | 'verification' | 'summary';

export function quickFilePath(tree: Tree, { number, folder }: QuickTask, kind: QuickFile): string {
  return `${folder}/${number}-${tree.markdownName(kind)}`;
}

/** Undefined too for a task that another tool made, which has no record. */
export function readQuickTask(tree: Tree, number: number): QuickTask | undefined {
  const folder = quickFolder(tree, number);
  const path = `${folder}/${number}-task.json`;
  const source = folder && tree.files.text(path);
  if (!folder || source === undefined) return undefined;
  const data = tryParse(path, source);
  const at = (key: string): Data | undefined => valueAt(data, [key]);
  const description = asText(at('description'));
  if (at('v') !== QUICK_VERSION || !description)
    throw new PanError('quick_task_invalid', `${path} cannot be read.`, {
      remedy: `Restore it from git, or delete ${folder}.`,
    });
  return {
    number,
    folder,
    description,
    path: at('path') === 'full' ? 'full' : 'lean',
    base: asText(at('base')),
    dirty: asTexts(at('dirty')),
    failing: asTexts(at('failing')),
    fault: asText(at('fault')),
    drafts: asNumber(at('drafts')) ?? 0,
    check: asText(at('check')),
    verified: asText(at('verified')),
    fingerprint: asText(at('fingerprint')),
  };
}

export function writeQuickTask(tree: EditableTree, { number, folder, ...record }: QuickTask): void {
  tree.files.write(`${folder}/${number}-task.json`, jsonFileText({ v: QUICK_VERSION, ...record }));
}

export function isFinished(tree: Tree, task: QuickTask): boolean {
  return tree.files.kind(quickFilePath(tree, task, 'summary')) !== undefined;
}

/** The latest last. */
export function unfinishedQuickTasks(tree: Tree): QuickTask[] {
  return [...new Set(quickFolders(tree).map(countIn))]
    .sort((a, b) => a - b)
    .flatMap((number) => (number > 0 && readQuickTask(tree, number)) || [])
    .filter((task) => !isFinished(tree, task));
}

/** Without a number, the latest that is not finished. */
export function requireOpenQuickTask(tree: Tree, number: number | undefined): QuickTask {
  const task = number === undefined ? unfinishedQuickTasks(tree).at(-1) : readQuickTask(tree, number);
  if (task && !isFinished(tree, task)) return task;
  const problem = task
    ? `Quick task ${number} is finished.`
    : number
      ? `There is no quick task ${number}.`
      : 'No quick task is under way.';
  throw new PanError('no_quick_task', problem, {
    remedy: 'Start one with /pan:quick and what is to be done.',
  });
}
