import { PanError } from '../error';
import type { Place } from './environment';
import { type Finished, runProgram } from './processes/programs';

/** Git never stops to ask or to take a lock that it can do without. */
export function runGit(place: Place, args: readonly string[]): Finished {
  const env = { ...place.env, GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0' };
  return runProgram({ dir: place.dir, env }, 'git', ['-c', 'core.quotePath=false', ...args]);
}

/** Git's output without its last line ending, or undefined if git said no. */
export function askGit(place: Place, ...args: string[]): string | undefined {
  const { status, stdout } = runGit(place, args);
  return status === 0 ? stdout.toString().replace(/\r?\n$/, '') : undefined;
}

/** Git's output, for a call that has to work. */
export function git(place: Place, ...args: string[]): string {
  const { status, stdout, stderr } = runGit(place, args);
  if (status === 0) return stdout.toString().replace(/\r?\n$/, '');
  throw new PanError('git_failed', `"git ${args[0]}" failed: ${stderr.trim() || stdout.toString().trim()}`, {
    remedy: 'Mend what git reports, then run this again.',
  });
}

/** A path as an argument that git will not read as a pattern: `app/[id].ts` means that file. */
export function literalPath(path: string): string {
  return `:(literal)${path}`;
}

/** The parts of output that was asked for with `-z`. */
export function splitOnNul(output: string): string[] {
  return output.split('\0').filter(Boolean);
}

/** Throws for a repository that git refuses to open, which must not pass for a project without one. */
export function isRepository(place: Place): boolean {
  const { stdout, stderr } = runGit(place, ['rev-parse', '--is-inside-work-tree']);
  if (!stderr.includes('safe.directory')) return stdout.toString().trim() === 'true';
  throw new PanError('git_failed', `Git refuses this repository: ${stderr.trim()}`, {
    remedy: 'Do as git says, then run this again.',
  });
}

/** Undefined outside a repository, and before its first commit. */
export function headCommit(place: Place): string | undefined {
  return askGit(place, 'rev-parse', '--verify', '--quiet', 'HEAD');
}

/** The files that git tracks or would track, some of which may be deleted. Undefined outside a repository. */
export function unignoredFiles(place: Place, ...flags: string[]): string[] | undefined {
  const listed = askGit(place, 'ls-files', '-z', '--cached', '--others', '--exclude-standard', ...flags);
  return listed === undefined ? undefined : [...new Set(splitOnNul(listed))];
}

export function commitAt(place: Place, ref: string): string | undefined {
  return askGit(place, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
}

export function splitOnLines(output: string): string[] {
  return output.split(/\r?\n/).filter(Boolean);
}
