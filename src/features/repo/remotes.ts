import { PanError } from '../../error';
import type { Place } from '../../platform/environment';
import { askGit, git, splitOnLines } from '../../platform/git';
import { optional, text } from '../../verb/params';

export const remoteFlag = optional(text("The remote (default: the branch's own, or else origin)"));

export function requireRemote(project: Place, given: string | undefined, branch: string): string {
  const remotes = splitOnLines(git(project, 'remote'));
  const own = remotes.find((name) => name === askGit(project, 'config', `branch.${branch}.remote`));
  const remote = given ?? own ?? (remotes.length === 1 ? remotes[0] : undefined) ?? 'origin';
  if (remotes.includes(remote)) return remote;
  throw new PanError('no_remote', `There is no remote "${remote}".`, {
    remedy:
      remotes.length > 0
        ? `Give one of: ${remotes.join(', ')}.`
        : 'Add one with "git remote add origin URL".',
  });
}
