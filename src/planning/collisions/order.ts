// Puts renumbered phases where their new numbers belong in the roadmap.
import { type Edit, replace, type Span } from '../../text/edits';
import { groupBy } from '../../text/groups';
import { itemRange } from '../../text/list-items';
import { lastFilledLine, type LineRange } from '../../text/markdown';
import { comparePhaseIds, type PhaseId } from '../phase-id';
import { extendClaims } from '../roadmap/milestone-edit';
import { ownBody } from '../roadmap/own-body';
import { requireRoadmap, type Roadmap, type RoadmapPhase } from '../roadmap/roadmap';
import type { EditableTree } from '../tree';

interface Arrival {
  readonly id: PhaseId;
  /** Of its milestone. */
  readonly version: string | undefined;
}

/** The texts change places among themselves, and whatever stands between them stays. */
export function sortingEdits<T extends Span>(
  source: string,
  spans: readonly T[],
  compare: (a: T, b: T) => number,
): Edit[] {
  const slots = spans.toSorted((a, b) => a.start - b.start);
  return slots
    .toSorted(compare)
    .map(({ start, end }, index) => replace(slots[index] ?? { start, end }, source.slice(start, end)));
}

function spanOfLines(roadmap: Roadmap, first: number, range: LineRange): Span {
  return { start: roadmap.lines[first]?.start ?? 0, end: lastFilledLine(roadmap, range)?.end ?? 0 };
}

const PARTS: readonly ((roadmap: Roadmap, phase: RoadmapPhase) => Span | undefined)[] = [
  (roadmap, { item }) => item && spanOfLines(roadmap, item.line.index, itemRange(roadmap, item)),
  (_, { row }) => row?.line,
  (roadmap, { section }) => section && spanOfLines(roadmap, section.heading.index, ownBody(roadmap, section)),
];

export function putInOrder(tree: EditableTree, arrivals: readonly Arrival[]): void {
  if (!tree.has('roadmap')) return;
  for (const { id, version } of arrivals.toSorted((a, b) => comparePhaseIds(a.id, b.id))) {
    const roadmap = requireRoadmap(tree);
    const milestone = roadmap.milestones.find((one) => one.version === version);
    if (milestone && !id.includes('.')) tree.edit(roadmap, extendClaims(milestone, id));
  }
  const arrived = new Set(arrivals.map(({ id }) => id));
  for (const partOf of PARTS) {
    const roadmap = requireRoadmap(tree);
    const open = roadmap.phases.filter(
      ({ milestone, setAside }) => milestone?.status !== 'shipped' && setAside !== 'backlog',
    );
    const edits = [...groupBy(open, ({ milestone }) => milestone?.version).values()].flatMap((phases) => {
      const spans = phases
        .flatMap((phase) =>
          [partOf(roadmap, phase) ?? []].flat().map(({ start, end }) => ({ start, end, id: phase.id })),
        )
        .sort((a, b) => a.start - b.start);
      // The phases before the first that moved stay in the order that their author gave them.
      const first = spans.findIndex(({ id }) => arrived.has(id));
      return first < 0
        ? []
        : sortingEdits(roadmap.source, spans.slice(first), (a, b) => comparePhaseIds(a.id, b.id));
    });
    tree.edit(roadmap, edits);
  }
}
