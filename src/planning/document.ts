import { PanError } from '../error';
import { lineNumberAt } from '../text/lines';
import { type Markdown, scanMarkdown } from '../text/markdown';
import type { DocumentName, Tree } from './tree';

/** A scanned markdown file, with its project-relative path. */
export interface PlanningDocument extends Markdown {
  readonly path: string;
}

/** Undefined if there is no such file. */
export function readDocument(tree: Tree, path: string): PlanningDocument | undefined {
  const source = tree.files.text(path);
  if (source === undefined) return undefined;
  const document = { ...scanMarkdown(source), path };
  refuseConflictMarkers(document);
  return document;
}

export function requireDocument(tree: Tree, path: string): PlanningDocument {
  const document = readDocument(tree, path);
  if (document) return document;
  throw new PanError('file_not_found', `There is no file ${path}.`, {
    remedy: 'Check the path.',
    data: { path },
  });
}

export function missingDocument(tree: Tree, name: DocumentName, remedy: string): PanError {
  const path = tree.documentPath(name);
  return new PanError(`${name}_not_found`, `There is no ${path}.`, { remedy, data: { path } });
}

const CONFLICT_MARKER = /^<{7} /m;

// Both sides of a conflict look like structure, so any answer would be a guess.
function refuseConflictMarkers({ source, lines, kinds, path }: PlanningDocument): void {
  if (!source.includes('<<<<<<< ') || !source.includes('>>>>>>> ')) return;
  const marker = lines.find(({ text, index }) => text.startsWith('<<<<<<< ') && kinds[index] !== 'fence');
  if (marker) throw unresolvedConflict(path, marker.index + 1);
}

export function hasConflictMarker(source = ''): boolean {
  return source.includes('<<<<<<< ') && CONFLICT_MARKER.test(source);
}

/** For a file of JSON, in which no line can start as a marker does. */
export function refuseConflictedData(path: string, source = ''): void {
  const offset = source.search(CONFLICT_MARKER);
  if (offset >= 0) throw unresolvedConflict(path, lineNumberAt(source, offset));
}

function unresolvedConflict(file: string, line: number): PanError {
  return new PanError('conflict_markers', `${file}, line ${line}, holds an unresolved merge conflict.`, {
    remedy: 'Resolve the conflict in that file, and run this again.',
    data: { file, line },
  });
}
