// What `--links` adds: the verdict of `links validate`, as advice.
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { type LinkVerdict, validateLinks } from '../../evidence/links/validate';
import type { Issue } from './finding';

export function checkLinks(context: ReadContext): {
  link_graph: LinkVerdict['summary'] & { ok: boolean };
  issues: Issue[];
} {
  const { ok, summary } = validateLinks(context);
  const issue: Issue = {
    code: 'LINKS_ERR',
    level: 'warning',
    problem: `The links between documents and code have ${counted(summary.errors, 'error')}.`,
    remedy: 'Run "pan-tools links validate --raw" to see them.',
  };
  return { link_graph: { ok, ...summary }, issues: ok ? [] : [issue] };
}
