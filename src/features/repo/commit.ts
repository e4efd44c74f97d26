// Commits exactly the files that are named. Whatever else is staged stays staged.
import { join, resolve } from 'node:path';
import { PanError } from '../../error';
import { setting } from '../../planning/config';
import type { Tree } from '../../planning/tree';
import { sleep } from '../../platform/clock';
import type { Place } from '../../platform/environment';
import { fileFacts, removeRecursively, writeFile } from '../../platform/files';
import { askGit, git, isRepository, literalPath, runGit, splitOnNul } from '../../platform/git';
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
  readonly note?: string;
}

/** Another executor's commit hook may be running the whole test suite. */
const PATIENCE_MS = 10 * 60_000;
const INDEX_RETRIES = 40;

const KEPT_OUT =
  'This project keeps those planning files out of git on purpose. That is a success: do not force them in.';

export function commitPaths(context: ReadContext, request: CommitRequest): CommitOutcome {
  const { project, tree } = context;
  if (!isRepository(project)) return { committed: false, hash: null, reason: 'not_a_git_repo', files: [] };

  const attempt = (): CommitOutcome => {
    const { reason, excludes } = planningExclusion(context);
    const all = workingChanges(project, request.paths);
    const changes = all.filter(({ path }) => !excludes(path));
    refuseUncommittable(
      project,
      request.paths.filter((path) => !isInTree(tree, path) || !fileFacts(join(project.dir, path), false)),
      all,
    );
    if (setting(tree, 'commit.safety_checks')) refuseUnsafe(context, request, changes);
    const files = changes.map(({ path }) => path);
    if (changes.length === 0 && !request.amend) {
      const isSkipped =
        all.length > 0 ||
        request.paths.every((path) => isInTree(tree, path) && (excludes(path) || isIgnored(context, path)));
      return {
        committed: false,
        hash: null,
        files,
        ...(isSkipped ? { reason, note: KEPT_OUT } : { reason: 'nothing_to_commit' }),
      };
    }
    const listed = { files, ...(all.length > changes.length && { note: KEPT_OUT }) };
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

function isInTree({ root }: Tree, path: string): boolean {
  return `${path}/`.startsWith(`${root.treeDir}/`);
}

/** Which planning files stay out of git. One that was committed once and is ignored now stays out from now on. */
function planningExclusion({ tree, project }: ReadContext): {
  reason: CommitOutcome['reason'];
  excludes: (path: string) => boolean;
} {
  if (!setting(tree, 'commit_docs'))
    return { reason: 'skipped_commit_docs_false', excludes: (path) => isInTree(tree, path) };
  const listing = git(
    project,
    'ls-files',
    '-z',
    '--cached',
    '--ignored',
    '--exclude-standard',
    '--',
    literalPath(tree.root.treeDir),
  );
  const ignored = new Set(splitOnNul(listing));
  return { reason: 'skipped_gitignored', excludes: (path) => ignored.has(path) };
}

/** A folder is asked about by a file in it: a blank line of a CRLF .gitignore matches any name that ends in a slash. */
function isIgnored({ tree, project }: ReadContext, path: string): boolean {
  const file =
    path === tree.root.treeDir
      ? tree.documentPath('roadmap')
      : tree.files.kind(path) === 'folder'
        ? `${path}/plan.md`
        : path;
  return askGit(project, 'check-ignore', '--no-index', '--', file) !== undefined;
}

/** A commit must not quietly hold less than was asked for, or something else. */
function refuseUncommittable(
  project: Place,
  paths: readonly string[],
  changes: readonly WorkingChange[],
): void {
  // Git would commit such a file as it is on disk, instead of letting go of it.
  const untracking = changes.find(
    ({ path, kind }) => kind === 'deleted' && fileFacts(join(project.dir, path), false)?.kind === 'file',
  );
  if (untracking) {
    throw failed(
      `${untracking.path} is being taken out of git but is still on disk, so nothing was committed.`,
      'Commit that removal with "git commit" itself.',
    );
  }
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
