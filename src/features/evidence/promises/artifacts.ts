import type { Artifact } from '../../../planning/plan';
import type { Place } from '../../../platform/environment';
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

function issuesOf(project: Place, path: string, { minLines = 0, contains, exports }: Artifact): string[] {
  const text = readWhole(project, path);
  if (text === undefined) return [];
  if (!text.trim() && !EMPTY_BY_NATURE.test(path)) return ['File is empty'];
  const issues: string[] = [];
  const lines = minLines > 0 ? splitLines(text).length : 0;
  if (lines < minLines) issues.push(`Only ${counted(lines, 'line')}, need ${minLines}`);
  const language = languageOf(path);
  const code = language && contains.length > 0 ? scanSource(text, language).uncommented : text;
  for (const wanted of contains) {
    if (!text.includes(wanted)) issues.push(`Missing pattern: ${wanted}`);
    else if (!code.includes(wanted) && !MEANT_AS_COMMENT.test(wanted))
      issues.push(`Only in a comment: ${wanted}`);
  }
  const isExported = exports.length > 0 ? exportChecker(path, (file) => (file === path ? text : readWhole(project, file))) : undefined;
  for (const name of exports) if (!isExported?.(name)) issues.push(`Missing export: ${name}`);
  return issues;
}
