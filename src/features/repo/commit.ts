// Commits exactly the files that are named. Whatever else is staged stays staged.
import { join, resolve } from 'node:path';
import { PanError } from '../../error';
import { setting } from '../../planning/config';
import { sleep } from '../../platform/clock';
import type { Place } from '../../platform/environment';
import { fileFacts, removeRecursively, writeFile } from '../../platform/files';
import { askGit, git, isRepository, literalPath, runGit } from '../../platform/git';
import type { Finished } from '../../platform/programs';
import { makeTemporaryFolder } from '../../platform/temporary';
import { withLock } from '../../store/lock';
import type { ReadContext } from '../../verb/context';
import { sensitiveChanges } from './commit-safety';
import { type WorkingChange, workingChanges } from './working-changes';

export interface CommitRequest {
  readonly message: string;
  /** Files and folders, relative to the project. */
  readonly paths: readonly string[];
  readonly amend?: boolean;
  readonly allowDeletions?: boolean;
  readonly allowSecrets?: boolean;
  readonly dryRun?: boolean;
}

export interface CommitOutcome {
  readonly committed: boolean;
  readonly hash: string | null;
  readonly reason:
    | 'committed'
    | 'nothing_to_commit'
    | 'skipped_commit_docs_false'
    | 'skipped_gitignored'
    | 'not_a_git_repo'
    | 'dry_run';
  readonly files: readonly string[];
  /** Planning files that were named but are kept out of git on purpose. */
  readonly skipped?: readonly string[];
  readonly note?: string;
}

/** Another executor's commit hook may be running the whole test suite. */
const PATIENCE_MS = 10 * 60_000;
const INDEX_RETRIES = 40;

export function commitPaths(context: ReadContext, request: CommitRequest): CommitOutcome {
  const { project, tree } = context;
  if (!isRepository(project)) return { committed: false, hash: null, reason: 'not_a_git_repo', files: [] };
  const isPlanning = (path: string): boolean => `${path}/`.startsWith(`${tree.root.treeDir}/`);
  const skipReason = planningSkipReason(context);
  const skipped = skipReason ? request.paths.filter(isPlanning) : [];
  const paths = request.paths.filter((path) => !skipped.includes(path));
  if (skipReason && paths.length === 0) {
    const note =
      'This project keeps its planning files out of git on purpose. That is a success: do not force them in.';
    return { committed: false, hash: null, reason: skipReason, files: [], skipped, note };
  }

  const attempt = (): CommitOutcome => {
    const changes = workingChanges(project, paths).filter(({ path }) => !skipReason || !isPlanning(path));
    refuseUncommittable(project, paths, changes);
    if (setting(tree, 'commit.safety_checks')) refuseUnsafe(context, request, changes);
    const listed = { files: changes.map(({ path }) => path), ...(skipped.length > 0 && { skipped }) };
    if (changes.length === 0 && !request.amend)
      return { committed: false, hash: null, reason: 'nothing_to_commit', ...listed };
    if (request.dryRun) return { committed: false, hash: null, reason: 'dry_run', ...listed };
    makeCommit(project, request, changes);
    return {
      committed: true,
      hash: git(project, 'rev-parse', '--short', 'HEAD'),
      reason: 'committed',
      ...listed,
    };
  };
  if (request.dryRun) return attempt();
  return withLock(
    resolve(project.dir, git(project, 'rev-parse', '--git-path', 'pan-commit')),
    attempt,
    PATIENCE_MS,
  );
}

function planningSkipReason({ tree, project }: ReadContext): CommitOutcome['reason'] | undefined {
  if (!setting(tree, 'commit_docs')) return 'skipped_commit_docs_false';
  // --no-index, because a tree that was committed once and ignored since is meant to stay out from now on.
  return askGit(project, 'check-ignore', '--no-index', '--', `${tree.root.treeDir}/`)
    ? 'skipped_gitignored'
    : undefined;
}

/** A commit must not quietly hold less than was asked for. */
function refuseUncommittable(
  project: Place,
  paths: readonly string[],
  changes: readonly WorkingChange[],
): void {
  for (const named of paths) {
    if (
      changes.some(({ path }) => `${path}/`.startsWith(`${named}/`)) ||
      askGit(project, 'ls-files', '--', literalPath(named))
    )
      continue;
    if (!fileFacts(join(project.dir, named), false)) {
      throw failed(
        `There is no file ${named}, so nothing was committed.`,
        'Check the paths given to --files.',
      );
    }
    if (askGit(project, 'check-ignore', '--', named)) {
      throw failed(
        `Git ignores ${named}, so nothing was committed.`,
        'Leave it out, or take it out of .gitignore.',
      );
    }
  }
}

function refuseUnsafe(context: ReadContext, request: CommitRequest, changes: readonly WorkingChange[]): void {
  const deleted = request.allowDeletions
    ? []
    : changes.filter(({ kind }) => kind === 'deleted').map(({ path }) => path);
  const sensitive = request.allowSecrets ? [] : sensitiveChanges(context, changes);
  const blocked = (reason: string, message: string, remedy: string): PanError =>
    new PanError('commit_blocked', message, {
      remedy,
      raw: 'blocked',
      data: {
        committed: false,
        hash: null,
        reason,
        safety_checks: { deleted_files: deleted, sensitive_files_blocked: sensitive.map(({ path }) => path) },
      },
    });
  if (sensitive.length > 0) {
    const list = sensitive.map(({ path, why }) => `${path} (${why})`).join(', ');
    throw blocked(
      'sensitive_file_detected',
      `The commit would hold a secret: ${list}.`,
      'Take it out, or ignore the file. If it is no secret, pass --force.',
    );
  }
  if (deleted.length > 0) {
    throw blocked(
      'deleted_files_detected',
      `The commit would delete ${deleted.join(', ')}.`,
      'If that is meant, pass --allow-deletions.',
    );
  }
}

function makeCommit(
  project: Place,
  { message, amend }: CommitRequest,
  changes: readonly WorkingChange[],
): void {
  const folder = makeTemporaryFolder();
  // A file holds the paths, since a command line has room for only a few hundred on Windows.
  const naming = (name: string, listed: readonly WorkingChange[]): string[] => {
    writeFile(join(folder, name), listed.map(({ path }) => literalPath(path)).join('\0'));
    return listed.length > 0 ? [`--pathspec-from-file=${join(folder, name)}`, '--pathspec-file-nul'] : [];
  };
  try {
    const untracked = naming(
      'untracked',
      changes.filter((change) => change.untracked),
    );
    const added =
      untracked.length > 0 ? patiently(project, ['add', '--intent-to-add', ...untracked]) : undefined;
    const args = [
      'commit',
      '--quiet',
      '--only',
      ...(amend ? ['--amend'] : []),
      ...(message ? ['-m', message] : ['--no-edit']),
    ];
    const result =
      added && added.status !== 0 ? added : patiently(project, [...args, ...naming('all', changes)]);
    if (result.status === 0) return;
    if (added?.status === 0) patiently(project, ['rm', '--quiet', '--cached', ...untracked]);
    throw failed(
      `Git refused the commit: ${`${result.stderr}${result.stdout.toString()}`.trim()}`,
      'Mend what git reports, and commit again. Your files are untouched.',
    );
  } finally {
    removeRecursively(folder);
  }
}

/** An editor, or an agent that runs git itself, may hold git's own lock for a moment. */
function patiently(project: Place, args: readonly string[]): Finished {
  for (let attempt = 0; ; attempt++) {
    const result = runGit(project, args);
    if (result.status === 0 || attempt === INDEX_RETRIES || !result.stderr.includes(".lock': File exists"))
      return result;
    sleep(100);
  }
}

function failed(message: string, remedy: string): PanError {
  return new PanError('commit_failed', message, {
    remedy,
    raw: 'failed',
    data: { committed: false, hash: null, reason: 'commit_failed' },
  });
}
