// The files and commits that a document names.
import { join, posix, resolve } from 'node:path';
import type { PlanningDocument } from '../../../planning/document';
import { homeDir, type Place } from '../../../platform/environment';
import { exists } from '../../../platform/files';
import { proseLines } from '../../../text/markdown';

const AT_PATH = /(?<![\w`"'])@((?:~|\.{1,2})?\/?(?:[\w.[\]-]+\/){0,30}[\w.[\]-]+\.[a-z]\w{0,7})(?![\w/])/gi;
const QUOTED_PATH = /`((?:[\w.@[\]()-]+\/){1,30}[\w.[\]-]+\.[a-z]\w{0,7})(?::\d+(?:-\d+)?)?`/gi;
const QUOTED_HASH = /`([\da-f]{7,40})`/g;

function capturedIn(document: PlanningDocument, ...patterns: RegExp[]): string[] {
  const lines = proseLines(document).map(({ text }) => text.slice(0, 4000));
  return [
    ...new Set(
      lines.flatMap((text) =>
        patterns.flatMap((pattern) => Array.from(text.matchAll(pattern), ([, found = '']) => found)),
      ),
    ),
  ];
}

/** `@path`, and paths in backticks. Examples in fences are left out. */
export function pathsIn(document: PlanningDocument): string[] {
  return capturedIn(document, AT_PATH, QUOTED_PATH).filter(
    (path) => path.includes('/') || path.endsWith('.md'),
  );
}

export function hashesIn(document: PlanningDocument): string[] {
  // A word or a number alone may be made of the same letters.
  return capturedIn(document, QUOTED_HASH).filter(
    (hash) => hash.length === 7 || (/\d/.test(hash) && /[a-f]/.test(hash)),
  );
}

/** From the project's root or from the document's folder. Plans also name installed files under `~/`. */
export function referenceExists(project: Place, document: PlanningDocument, path: string): boolean {
  if (path.startsWith('~/')) return exists(join(homeDir(project.env), path.slice(2)));
  return ['.', posix.dirname(document.path)].some((folder) => exists(resolve(project.dir, folder, path)));
}
