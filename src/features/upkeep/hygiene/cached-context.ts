// The documents that agents read again and again, once they have grown large enough to cost.
import type { Tree } from '../../../planning/tree';
import { planRoadmapCompaction } from '../../lifecycle/roadmap/compact';
import { planStateCompaction } from '../../lifecycle/state/compact';
import { cachedContext, CONTEXT_LIMITS } from '../../lifecycle/workbench/cached-context';
import type { HygieneFinding } from './finding';

export function oversizedContext(tree: Tree): HygieneFinding[] {
  const { status, totalTokens, blocks } = cachedContext(tree);
  if (status === 'healthy') return [];
  const check = { check: 'cache-context', severity: status === 'critical' ? 'critical' : 'warn' } as const;
  const size = `The documents that agents re-read come to about ${totalTokens} tokens, over the ${CONTEXT_LIMITS.warning} advised.`;
  const offers = (['state', 'roadmap'] as const).flatMap((name): HygieneFinding[] => {
    if (!tree.has(name)) return [];
    const { bytesBefore, bytesAfter } = (name === 'state' ? planStateCompaction : planRoadmapCompaction)(
      tree,
    );
    if (bytesAfter >= bytesBefore) return [];
    const detail = `${size} Compacting takes this one from ${bytesBefore} to ${bytesAfter} bytes.`;
    const remedy = `Run "pan-tools ${name} compact --apply".`;
    return [{ ...check, path: tree.documentPath(name), detail, fix: `compact-${name}`, remedy }];
  });
  const [largest] = blocks.toSorted((a, b) => b.tokens - a.tokens);
  if (offers.length > 0 || !largest) return offers;
  return [
    {
      ...check,
      path: largest.path,
      detail: `${size} This is the largest, at ${largest.tokens}.`,
      remedy: 'Nothing can be compacted. Move what is settled to another file, or close the milestone.',
    },
  ];
}
