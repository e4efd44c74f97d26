// The change under review: the commits between a base and HEAD.
import { PanError } from '../../../error';
import type { Place } from '../../../platform/environment';
import { askGit, commitAt, headCommit, isRepository } from '../../../platform/git';

export interface Change {
  /** The base as it was named. */
  readonly ref: string;
  /** Where the base stands now. The gate's settings come from here, so an old branch cannot bring old ones. */
  readonly tip: string;
  /** The last commit that both share. */
  readonly start: string;
  readonly head: string;
}

const USUAL_BASES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];

export function findChange(project: Place, given: string | undefined): Change {
  const head = isRepository(project) ? headCommit(project) : undefined;
  if (!head)
    throw new PanError('not_a_git_repo', 'There are no commits here, so there is no change to check.', {
      remedy: 'Run this in a git checkout. Without git, "pan-tools phase gate N" checks one phase.',
    });
  if (askGit(project, 'rev-parse', '--is-shallow-repository') === 'true')
    throw new PanError(
      'shallow_clone',
      'This clone is shallow, and the gate needs the commits at which phases began.',
      {
        remedy:
          'Run "git fetch --unshallow origin". In GitHub Actions, give actions/checkout "fetch-depth: 0"; in GitLab CI, set the variable GIT_DEPTH to 0.',
      },
    );
  const candidates = given ? [given, `origin/${given}`] : likelyBases(project, head);
  const ref = candidates.find((name) => commitAt(project, name));
  const tip = ref && commitAt(project, ref);
  if (!ref || !tip) throw noBase(candidates === USUAL_BASES ? undefined : candidates[0]);
  const start = askGit(project, 'merge-base', tip, head);
  if (start) return { ref, tip, start, head };
  throw new PanError('unrelated_base', `${ref} and HEAD have no commit in common.`, {
    remedy: 'Give --base the branch that this change is to be merged into.',
  });
}

function likelyBases(project: Place, head: string): string[] {
  const { GITHUB_BASE_REF, CI_MERGE_REQUEST_TARGET_BRANCH_NAME, CI_MERGE_REQUEST_DIFF_BASE_SHA } =
    project.env;
  const target = GITHUB_BASE_REF || CI_MERGE_REQUEST_TARGET_BRANCH_NAME;
  if (target) return [`origin/${target}`, CI_MERGE_REQUEST_DIFF_BASE_SHA ?? target];
  const main = USUAL_BASES.find((name) => commitAt(project, name));
  // On the main branch itself, the change is its last commit or merge.
  return main && commitAt(project, main) === head ? ['HEAD^', 'HEAD'] : USUAL_BASES;
}

function noBase(ref: string | undefined): PanError {
  if (!ref)
    return new PanError('base_not_found', 'There is no branch main or master to compare with.', {
      remedy:
        'Give --base the branch that this change is to be merged into, and fetch it if this clone lacks it.',
    });
  const name = ref.replace(/^origin\//, '');
  const refspec = /^[\da-f]{40,64}$/.test(name) ? name : `${name}:refs/remotes/origin/${name}`;
  return new PanError('base_not_found', `This clone has no commit ${ref}.`, {
    remedy: `Check the name, or run "git fetch origin ${refspec}".`,
  });
}
