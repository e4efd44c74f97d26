import type { Place } from '../../platform/environment';
import { git, literalPath, splitOnNul } from '../../platform/git';
import { isStagedFile } from '../../store/apply';

export interface WorkingChange {
  /** Relative to the project. */
  readonly path: string;
  readonly kind: 'new' | 'changed' | 'deleted';
  /** Git has not been told of it yet. */
  readonly untracked: boolean;
}

/** How the files at or under `paths` differ from the last commit, staged or not. */
export function workingChanges(project: Place, paths: readonly string[] = ['.']): WorkingChange[] {
  // Git reports paths from the repository's root, which may lie above the project.
  const prefix = git(project, 'rev-parse', '--show-prefix');
  const status = git(
    project,
    'status',
    '--porcelain',
    '-z',
    '--untracked-files=all',
    '--no-renames',
    '--',
    ...paths.map(literalPath),
  );
  return splitOnNul(status).flatMap((entry): WorkingChange | [] => {
    const code = entry.slice(0, 2);
    // Added and then deleted again is no difference, and another verb's temporary file is gone in a moment.
    if (code === 'AD' || isStagedFile(entry.slice(3))) return [];
    const kind = code.includes('D') ? 'deleted' : /[?A]/.test(code) ? 'new' : 'changed';
    return { path: entry.slice(3 + prefix.length), kind, untracked: code === '??' };
  });
}
