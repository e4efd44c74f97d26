// What a stash takes. An engine that git does not have must stay, or nothing is left to bring the stash back.
import { git, literalPath } from '../../platform/git';
import type { ReadContext } from '../../verb/context';
import { isTooling } from '../evidence/changes/file-kinds';
import { type WorkingChange, workingChanges } from '../repo/working-changes';

export interface StashScope {
  /** From the repository's root. */
  readonly files: readonly string[];
  /** For git. Empty if it is to take everything. */
  readonly pathspecs: readonly string[];
}

/** The highest folder around `path` that holds none of `others`, since a command line has no room for every file. */
function widest(path: string, others: readonly string[]): string {
  const names = path.split('/');
  const ways = names.map((_, depth) => names.slice(0, depth + 1).join('/'));
  return ways.find((way) => !others.some((other) => `${other}/`.startsWith(`${way}/`))) ?? path;
}

export function stashScope({ project, tree }: ReadContext): StashScope {
  const { treeDir } = tree.root;
  const prefix = git(project, 'rev-parse', '--show-prefix');
  const isPlanInGit = git(project, 'ls-files', '--', literalPath(treeDir)) !== '';
  const stays = ({ path, untracked }: WorkingChange): boolean =>
    untracked &&
    path.startsWith(prefix) &&
    isTooling(path.slice(prefix.length), treeDir) &&
    !(isPlanInGit && path.startsWith(`${prefix}${treeDir}/`));
  const changes = workingChanges({ ...project, dir: git(project, 'rev-parse', '--show-toplevel') });
  const files = changes.flatMap((change) => (stays(change) ? [] : change.path));
  const spared = [...new Set(changes.filter(stays).map(({ path }) => widest(path, files)))];
  return {
    files,
    pathspecs: spared.length > 0 ? [':/', ...spared.map((path) => `:(top,exclude,literal)${path}`)] : [],
  };
}
