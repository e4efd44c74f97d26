import { join } from 'node:path';
import type { Artifact } from '../../../planning/plan';
import type { Place } from '../../../platform/environment';
import { fileFacts } from '../../../platform/files';
import { expandWildcards } from '../../../platform/wildcards';
import { splitLines } from '../../../text/lines';
import { languageOf, scanSource } from '../../../text/source-code';
import { counted } from '../../../text/wording';
import { exportChecker } from './exports';
import { pathsNamed, readWhole } from './project-files';

export interface ArtifactCheck {
  readonly path: string;
  readonly exists: boolean;
  readonly issues: readonly string[];
  readonly passed: boolean;
}

const EMPTY_BY_NATURE = /(?:^|\/)(?:__init__\.py|py\.typed|\.\w*keep|\.nojekyll)$/;
const MEANT_AS_COMMENT = /\/\/|\/\*|^#|@[a-z]|\b(?:copyright|spdx|licen[cs]e|eslint|noqa|todo)\b/i;

export function checkArtifact(project: Place, artifact: Artifact): ArtifactCheck {
  const paths = pathsNamed(project, artifact.path);
  // Of the files that a wildcard names, one has to keep the promise.
  const tried = paths.map((path) => issuesOf(project, path, artifact));
  const issues = tried.find((found) => found.length === 0) ?? tried[0] ?? ['File not found'];
  return { path: artifact.path, exists: paths.length > 0, issues, passed: issues.length === 0 };
}

/** A folder keeps a promise if one of its files does, and is as long as they are together. */
function folderIssues(project: Place, folder: string, artifact: Artifact): string[] {
  const { minLines = 0, contains, exports } = artifact;
  if (minLines + contains.length + exports.length === 0) return [];
  const files = expandWildcards(join(project.dir, folder), '**/*')
    .map((name) => `${folder}/${name}`)
    .filter((path) => fileFacts(join(project.dir, path), false)?.kind === 'file');
  const isKept = (part: Partial<Artifact>): boolean =>
    files.some(
      (path) =>
        issuesOf(project, path, { ...artifact, minLines: 0, contains: [], exports: [], ...part }).length ===
        0,
    );
  const lines = files.reduce(
    (sum, path) => (sum < minLines ? sum + splitLines(readWhole(project, path) ?? '').length : sum),
    0,
  );
  return [
    ...(lines < minLines ? [tooShort(lines, minLines)] : []),
    ...contains
      .filter(
        (wanted) =>
          !files.some((path) => path.includes(wanted, folder.length)) && !isKept({ contains: [wanted] }),
      )
      .map((wanted) => `Missing pattern: ${wanted}`),
    ...exports.filter((name) => !isKept({ exports: [name] })).map((name) => `Missing export: ${name}`),
  ];
}

function tooShort(lines: number, minLines: number): string {
  return `Only ${counted(lines, 'line')}, need ${minLines}`;
}

function issuesOf(project: Place, path: string, artifact: Artifact): string[] {
  const { minLines = 0, contains, exports } = artifact;
  const text = readWhole(project, path);
  if (text === undefined)
    return fileFacts(join(project.dir, path))?.kind === 'folder' ? folderIssues(project, path, artifact) : [];
  if (!text.trim() && !EMPTY_BY_NATURE.test(path)) return ['File is empty'];
  const issues: string[] = [];
  const lines = minLines > 0 ? splitLines(text).length : 0;
  if (lines < minLines) issues.push(tooShort(lines, minLines));
  const language = languageOf(path);
  const code = language && contains.length > 0 ? scanSource(text, language).uncommented : text;
  for (const wanted of contains) {
    if (!text.includes(wanted)) issues.push(`Missing pattern: ${wanted}`);
    else if (!code.includes(wanted) && !MEANT_AS_COMMENT.test(wanted))
      issues.push(`Only in a comment: ${wanted}`);
  }
  const isExported =
    exports.length > 0
      ? exportChecker(path, (file) => (file === path ? text : readWhole(project, file)))
      : undefined;
  for (const name of exports) if (!isExported?.(name)) issues.push(`Missing export: ${name}`);
  return issues;
}
