import type { PhasePlan } from '../../../planning/plan';
import { PLANNED_AT } from '../../../planning/plan-marks';
import { DEFAULT_TREE } from '../../../planning/root';
import { askGit } from '../../../platform/git';
import type { ReadContext } from '../../../verb/context';

const MAX_COMMITS = 40;

/** The commits after `base` that changed more than planning files, as list items, oldest first. */
export function commitsSince(
  { project, tree }: ReadContext,
  base: string | undefined,
  ...filters: string[]
): string[] {
  const options = ['--reverse', `--max-count=${MAX_COMMITS}`, '--format=- `%h` %s', ...filters];
  const paths = ['.', `:(exclude)${DEFAULT_TREE}`, `:(exclude)${tree.root.treeDir}`];
  const log = askGit(
    project,
    'log',
    ...options,
    '--end-of-options',
    base ? `${base}..HEAD` : 'HEAD',
    '--',
    ...paths,
  );
  return log ? log.split('\n') : [];
}

/** Those under a scope such as `feat(02-01)`, and only since `plan` was written: an earlier milestone may have used its number. */
export function commitLines(context: ReadContext, scope: string, plan: PhasePlan | undefined): string[] {
  const planned = plan?.frontmatter.data[PLANNED_AT];
  const base = typeof planned === 'string' && /^[\da-f]{7,64}$/.test(planned) ? planned : undefined;
  return commitsSince(context, base, '--fixed-strings', `--grep=(${scope})`);
}
