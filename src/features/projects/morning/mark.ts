// The mark from which news is counted, and the phases that were closed on either side of it.
import { ifReadable } from '../../../page/damage';
import { DEFAULT_TREE } from '../../../planning/root';
import { everyTree } from '../../../planning/tracks';
import { Tree } from '../../../planning/tree';
import { nowMs } from '../../../platform/clock';
import { DiskView } from '../../../store/view';
import { completionDate, phasesEver } from '../../reports/standing';
import type { Mark } from '../catalog/catalog';

export const DAY_MS = 86_400_000;

export function rootTree(projectDir: string): Tree {
  const root = { projectDir, treeDir: DEFAULT_TREE, track: undefined, source: 'default' } as const;
  return new Tree(root, new DiskView(projectDir));
}

/** A project's planning tree and its tracks. */
export function treesOf(projectDir: string): Tree[] {
  const tree = rootTree(projectDir);
  return tree.exists ? everyTree(tree) : [];
}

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
  const [from = '', to = ''] = [at, nowMs() + DAY_MS].map((ms) => new Date(ms).toISOString().slice(0, 10));
  const closed = ifReadable(() => treesOf(projectDir).flatMap(closedPhases)) ?? [];
  return { at, closed: closed.flatMap(({ key, date = '' }) => (date < from || date > to ? key : [])) };
}
