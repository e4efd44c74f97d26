// Files that have outlived their use.
import { join } from 'node:path';
import type { Tree } from '../../../planning/tree';
import { DAY_MS, HOUR_MS, nowMs } from '../../../platform/clock';
import { fileFacts } from '../../../platform/files';
import { filesUnder } from '../tree-files';
import type { HygieneFinding, ScanOptions } from './finding';

const NEWEST_KEPT = 5;
const TEMPORARY = /\.tmp(?:[.-]\d[\w.-]*)?$/;
const DATE_IN_NAME = /(?<!\d)(20\d\d)-?(0[1-9]|1[0-2])-?([0-3]\d)(?!\d)/;

function modifiedMs({ root }: Tree, path: string): number {
  return fileFacts(join(root.projectDir, path), false)?.modifiedMs ?? nowMs();
}

/** A younger one may belong to a write that is still going on. */
export function temporaryOrphans(tree: Tree): HygieneFinding[] {
  return filesUnder(tree)
    .filter((path) => TEMPORARY.test(path) && nowMs() - modifiedMs(tree, path) > HOUR_MS)
    .map((path) => ({
      check: 'tmp-orphans',
      severity: 'info',
      path,
      detail: 'An interrupted write left this temporary file.',
      fix: 'delete',
      remedy: 'Delete it.',
    }));
}

/** A clone gives every file today's date, so a date in the name comes first. */
function madeMs(tree: Tree, folder: string, name: string): number {
  const date = DATE_IN_NAME.exec(name)?.slice(1).join('-');
  return Date.parse(date ?? '') || modifiedMs(tree, `${folder}/${name}`);
}

function stale(
  tree: Tree,
  folder: string,
  kind: 'file' | 'folder',
  days: number,
): { name: string; age: number }[] {
  return tree.files
    .list(folder)
    .filter((entry) => entry.kind === kind && !entry.name.startsWith('.'))
    .map(({ name }) => ({ name, age: (nowMs() - madeMs(tree, folder, name)) / DAY_MS }))
    .sort((a, b) => b.age - a.age)
    .slice(0, -NEWEST_KEPT)
    .filter(({ age }) => age > days);
}

function pruned(check: string, noun: string, path: string, age: number): HygieneFinding {
  const detail = `This ${noun} is ${Math.floor(age)} days old, and not among the newest ${NEWEST_KEPT}.`;
  return { check, severity: 'info', path, detail, fix: 'delete', remedy: 'Delete it.' };
}

export function staleTraces(tree: Tree, { traceAgeDays }: ScanOptions): HygieneFinding[] {
  const folder = tree.path('optimization', 'traces');
  const active = tree.files.text(tree.path('optimization', 'current-session'))?.trim();
  return stale(tree, folder, 'folder', traceAgeDays)
    .filter(({ name }) => name !== active)
    .map(({ name, age }) => pruned('stale-traces', 'trace session', `${folder}/${name}`, age));
}

export function staleReports(tree: Tree, { traceAgeDays }: ScanOptions): HygieneFinding[] {
  const folder = tree.path('optimization', 'reports');
  return stale(tree, folder, 'file', traceAgeDays).map(({ name, age }) =>
    pruned('stale-reports', 'optimization report', `${folder}/${name}`, age),
  );
}
