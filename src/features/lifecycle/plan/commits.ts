import type { PhasePlan } from '../../../planning/plan';
import { DEFAULT_TREE } from '../../../planning/root';
import type { Place } from '../../../platform/environment';
import { askGit } from '../../../platform/git';

const MAX_COMMITS = 40;

/**
 * The work committed under a scope such as `feat(02-01)`, as list items, oldest first. Only since `plan` was written, because
 * an earlier milestone may have used the same numbers.
 */
export function commitLines(project: Place, scope: string, plan: PhasePlan | undefined): string[] {
  const planned = plan?.frontmatter.data.planned_commit;
  const range = typeof planned === 'string' && /^[\da-f]{7,64}$/.test(planned) ? `${planned}..HEAD` : 'HEAD';
  const wanted = [`--max-count=${MAX_COMMITS}`, '--fixed-strings', `--grep=(${scope})`, range];
  const log = askGit(
    project,
    'log',
    '--reverse',
    '--format=- `%h` %s',
    ...wanted,
    '--',
    '.',
    `:(exclude)${DEFAULT_TREE}`,
  );
  return log ? log.split('\n') : [];
}
