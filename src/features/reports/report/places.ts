// Where the pages are kept, and how one points at another.
import { posix } from 'node:path';
import type { NamedLink } from '../../../page/components';
import type { Target } from '../../../page/html';
import { type Phase, phaseFilePath } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';

export function hudPath(tree: Tree): string {
  return tree.path('hud.html');
}

export function indexPath(tree: Tree): string {
  return tree.path('report-index.html');
}

/** A phase without a folder gets none for its report, since having one says that work on it has begun. */
export function reportPath(tree: Tree, phase: Phase): string {
  return phase.folder
    ? phaseFilePath(tree, phase, 'report', 'html')
    : tree.path('reports', `${phase.padded}-report.html`);
}

export function pathBetween(from: string, to: string): Target {
  return { path: posix.relative(`/${posix.dirname(from)}`, `/${to}`) };
}

/** A link from the page at `from`, if there is a page at `to`. */
export function pageLink(tree: Tree, from: string, to: string): Target | undefined {
  return tree.files.kind(to) === 'file' ? pathBetween(from, to) : undefined;
}

/** Links to those of the pages that exist. */
export function linksTo(tree: Tree, from: string, pages: Readonly<Record<string, string>>): NamedLink[] {
  return Object.entries(pages).flatMap(([label, to]) => {
    const target = pageLink(tree, from, to);
    return target ? { label, target } : [];
  });
}
