// The mark from which news is counted, and the phases that were closed on either side of it.
import { unlessDamaged } from '../../../error';
import type { Tree } from '../../../planning/tree';
import { DAY_MS, isoDay, nowMs } from '../../../platform/clock';
import { completionDate, phasesEver } from '../../reports/standing';
import type { Mark } from '../catalog/catalog';
import { treesOf } from '../trees';

export const onTrack = ({ root }: Tree): string => (root.track ? ` (${root.track})` : '');

export interface ClosedPhase {
  readonly key: string;
  readonly title: string;
  readonly date: string | undefined;
}

export function closedPhases(tree: Tree): ClosedPhase[] {
  return phasesEver(tree)
    .filter(({ complete }) => complete)
    .map((phase) => ({
      // A later milestone may use the same number again.
      key: `${phase.id} ${phase.slug}${onTrack(tree)}`,
      title: `Phase ${phase.number}${onTrack(tree)}: ${phase.name}`,
      date: completionDate(tree, phase),
    }));
}

/** The mark that someone who looked at that time would have left, as far as dates tell. */
export function markAt(projectDir: string, at: number): Mark {
  const [from = '', to = ''] = [at, nowMs() + DAY_MS].map(isoDay);
  const closed = unlessDamaged(() => treesOf(projectDir).flatMap(closedPhases)) ?? [];
  return { at, closed: closed.flatMap(({ key, date = '' }) => (date < from || date > to ? key : [])) };
}
