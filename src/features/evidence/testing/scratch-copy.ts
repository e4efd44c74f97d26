// A throwaway checkout. It borrows the repository's objects and writes nothing into it, not even into .git.
import { delimiter, dirname, join, posix, resolve } from 'node:path';
import type { Place } from '../../../platform/environment';
import {
  fileFacts,
  makeFolder,
  makeLink,
  readBytes,
  readLink,
  realPath,
  removeRecursively,
  tolerating,
  writeFile,
} from '../../../platform/files';
import { git, headCommit } from '../../../platform/git';
import { withCleanUp } from '../../../platform/processes/interruption';
import { discardFolder, makeTemporaryFolder } from '../../../platform/temporary';
import type { ReadContext } from '../../../verb/context';
import { emptyTree } from '../changes/base';
import { differences, listFiles } from '../changes/listing';

const MANIFEST = /(?:^|\/)(?:package\.json|pyproject\.toml|requirements\.txt|go\.mod|composer\.json)$/;
const INSTALLED = ['node_modules', '.venv', 'venv', 'vendor', '.env', '.env.test'];

/** Runs `action` on the project as it was at `commit`, or without one, as it is now. */
export function inScratchCopy<T>(
  context: ReadContext,
  commit: string | undefined,
  action: (copy: Place) => Promise<T>,
): Promise<T> {
  const folder = realPath(makeTemporaryFolder());
  return withCleanUp(
    () => discardFolder(folder),
    () => action(fill(context, folder, commit)),
  );
}

function fill(context: ReadContext, folder: string, commit: string | undefined): Place {
  const { project } = context;
  const start = commit ?? headCommit(project) ?? emptyTree(project);
  const [objects = '', format, prefix = ''] = git(
    project,
    'rev-parse',
    '--git-path',
    'objects',
    '--show-object-format',
    '--show-prefix',
  ).split('\n');
  const dir = join(folder, prefix);
  // Inside a git hook these point at the user's repository.
  const env = { ...project.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const root = { dir: folder, env };
  git(root, 'init', '--quiet', '--template=', `--object-format=${format}`);
  writeFile(join(folder, '.git', 'objects', 'info', 'alternates'), resolve(project.dir, objects));
  git(root, 'read-tree', '--reset', '-u', start);
  makeFolder(dir);

  // An editable install would otherwise import the user's own files.
  const pythonPath = [join(dir, 'src'), dir, project.env.PYTHONPATH].filter(Boolean).join(delimiter);
  const copy = { dir: resolve(dir), env: { ...env, PYTHONPATH: pythonPath, CARGO_TARGET_DIR: undefined } };
  const now = listFiles(context) ?? new Map<string, string>();
  if (!commit)
    copyFiles(
      project,
      copy,
      differences(listFiles(context, start) ?? new Map(), now).map(({ path }) => path),
    );
  const homes = new Set([
    '.',
    ...[...now.keys()].filter((path) => MANIFEST.test(path)).map((path) => posix.dirname(path)),
  ]);
  for (const home of homes)
    for (const name of INSTALLED) lend(join(project.dir, home, name), join(dir, home, name));
  return copy;
}

function lend(installed: string, link: string): void {
  if (fileFacts(installed) && fileFacts(dirname(link)) && !fileFacts(link, false))
    tolerating(['EPERM'], () => makeLink(link, installed));
}

/** Makes each path in `to` what it is in `from`, absent ones included. */
export function copyFiles(from: Place, to: Place, paths: readonly string[]): void {
  for (const path of paths) {
    const [source, target] = [join(from.dir, path), join(to.dir, path)];
    const facts = fileFacts(source, false);
    removeRecursively(target);
    if (!facts) continue;
    makeFolder(dirname(target));
    if (facts.kind === 'link') makeLink(target, readLink(source));
    if (facts.kind === 'file') writeFile(target, readBytes(source) ?? '', { mode: facts.mode });
  }
}
