// Commits exactly the files that are named. Whatever else is staged stays staged.
import { join } from 'node:path';
import { setting } from '../../planning/config';
import type { Tree } from '../../planning/tree';
import type { Place } from '../../platform/environment';
import { fileFacts, removeRecursively, writeFile } from '../../platform/files';
import { askGit, git, isRepository, literalPath, splitOnNul } from '../../platform/git';
import { makeTemporaryFolder } from '../../platform/temporary';
import type { ReadContext } from '../../verb/context';
import { refuseUnsafe } from './commit-safety';
import {
  type CommitOutcome,
  committed,
  failed,
  patiently,
  refuseConflicts,
  refusedByGit,
  withCommitLock,
} from './committing';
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
    refuseUnsafe(context, request, changes);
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
    refuseConflicts(project);
    if (request.dryRun) return { committed: false, hash: null, reason: 'dry_run', ...listed };
    makeCommit(project, request, changes);
    return { ...committed(project), ...listed };
  };
  return request.dryRun ? attempt() : withCommitLock(project, attempt);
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
    throw refusedByGit(result);
  } finally {
    removeRecursively(folder);
  }
}
