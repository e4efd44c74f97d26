// The roadmap as one record: a phase may be named by a heading, a checklist line, a table row, or all three.
import { PanError } from '../../error';
import { fieldsIn, findField } from '../../text/fields';
import { groupBy } from '../../text/groups';
import type { Table } from '../../text/tables';
import { missingDocument, type PlanningDocument, readDocument } from '../document';
import { isBacklogId, type PhaseId } from '../phase-id';
import type { Tree } from '../tree';
import { type PhaseItem, readChecklist } from './checklist';
import { leadingMarker, type Marker } from './markers';
import { findMilestoneLines } from './milestone-lines';
import { enclosingMilestones, groupMilestones, type Milestone, milestoneFinder } from './milestones';
import type { PhaseTitle } from './phase-title';
import { findProgressTables, type ProgressRow, readProgressRows } from './progress-table';
import { findPhaseSections, type PhaseSection } from './sections';

export interface RoadmapPhase {
  readonly id: PhaseId;
  /** As written. */
  readonly number: string;
  readonly name: string;
  readonly section: PhaseSection | undefined;
  readonly item: PhaseItem | undefined;
  readonly row: ProgressRow | undefined;
  readonly milestone: Milestone | undefined;
  /** Its own box is ticked. */
  readonly ticked: boolean;
  /** Its box says so or, if it has none, whatever else the roadmap says of it. */
  readonly complete: boolean;
  /** Why it is not work to be done now, if it is not. */
  readonly setAside: 'backlog' | 'dropped' | undefined;
}

export interface Roadmap extends PlanningDocument {
  /** Those with a heading in document order, then those that are only listed. A number may occur twice. */
  readonly phases: readonly RoadmapPhase[];
  readonly byId: ReadonlyMap<PhaseId, readonly RoadmapPhase[]>;
  readonly checklist: readonly PhaseItem[];
  /** The members of ticked lines such as "Phase 3-6: all done". */
  readonly tickedRanges: ReadonlySet<PhaseId>;
  readonly progressTables: readonly Table[];
  readonly milestones: readonly Milestone[];
}

const loadRoadmap = (tree: Tree): Roadmap | undefined => {
  const document = readDocument(tree, tree.documentPath('roadmap'));
  return document && parseRoadmap(document);
};

export function readRoadmap(tree: Tree): Roadmap | undefined {
  return tree.cached(loadRoadmap);
}

export function requireRoadmap(tree: Tree): Roadmap {
  const roadmap = readRoadmap(tree);
  if (roadmap) return roadmap;
  throw missingDocument(tree, 'roadmap', 'Run /pan:new-project to write one.');
}

export function parseRoadmap(document: PlanningDocument): Roadmap {
  const sections = findPhaseSections(document);
  const { items, tickedRanges } = readChecklist(document, sections);
  const progressTables = findProgressTables(document);
  const rows = progressTables.flatMap(readProgressRows);
  const milestones = groupMilestones(findMilestoneLines(document, sections));
  const milestoneOf = milestoneFinder(milestones);
  const ownItem = ownLineFinder(
    items,
    ({ phase, line }) => milestoneOf(phase.id, [line.index])?.status !== 'shipped',
  );
  const ownRow = ownLineFinder(rows, ({ plans }) => plans !== undefined);

  function assemble(title: PhaseTitle, section?: PhaseSection): RoadmapPhase {
    const { id, number } = title;
    const item = ownItem(title);
    const row = ownRow(title);
    const milestone = milestoneOf(
      id,
      [item?.line.index ?? -1, section?.heading.index ?? -1],
      row?.milestone?.text,
    );
    const stated = row?.status && leadingMarker(row.status.text);
    const has = (marker: Marker): boolean =>
      stated === marker || title.markers.includes(marker) || (item?.phase.markers.includes(marker) ?? false);
    const ticked = item ? item.box.ticked : tickedRanges.has(id) || /\[x\]/i.test(section?.title ?? '');
    const complete =
      ticked || (!item && (has('done') || milestone?.status === 'shipped' || statesDone(document, section)));
    const setAside = isBacklogId(id) || has('backlog') ? 'backlog' : has('dropped') ? 'dropped' : undefined;
    const name = title.name || item?.phase.name || row?.phase.name || '';
    return { id, number, name, section, item, row, milestone, ticked, complete, setAside };
  }

  const phases = sections.map((section) => assemble(section.phase, section));
  const byId = groupBy(phases, ({ id }) => id);
  for (const { phase: title } of [...items, ...rows].filter(({ phase }) => !byId.has(phase.id))) {
    if (byId.has(title.id)) continue;
    const phase = assemble(title);
    phases.push(phase);
    byId.set(title.id, [phase]);
  }
  return {
    ...document,
    phases,
    byId,
    checklist: items,
    tickedRanges,
    progressTables,
    milestones,
  };
}

function statesDone(document: PlanningDocument, section: PhaseSection | undefined): boolean {
  const status = section && findField(fieldsIn(document, section), 'status');
  return status !== undefined && leadingMarker(status.value) === 'done';
}

/** Of several lines with a phase's number, finds the one that is really its own: by its name, then by preference. */
function ownLineFinder<T extends { readonly phase: PhaseTitle }>(
  lines: readonly T[],
  isPreferred: (line: T) => boolean,
): (title: PhaseTitle) => T | undefined {
  const byId = groupBy(lines, ({ phase }) => phase.id);
  const keyOf = ({ id, name }: PhaseTitle): string => `${id} ${name.toLowerCase()}`;
  const best = new Map<string, T>();
  for (const sharing of byId.size < lines.length ? byId.values() : []) {
    // The last to be set wins.
    for (const line of [...sharing.filter(isPreferred), ...sharing].reverse())
      best.set(line.phase.id, line).set(keyOf(line.phase), line);
  }
  return (title) => {
    const sharing = byId.get(title.id);
    return sharing && sharing.length > 1 ? (best.get(keyOf(title)) ?? best.get(title.id)) : sharing?.[0];
  };
}

/** The lines under the heading, or in the collapsed block, of a shipped milestone and of no other within it. */
export function shippedBlockLines({ milestones }: Roadmap): Set<number> {
  const lines = new Set<number>();
  for (const [index, milestone] of enclosingMilestones(milestones).entries())
    if (milestone?.status === 'shipped') lines.add(index);
  return lines;
}

/** The phase with this number. Where a number was used again, the one whose milestone has not shipped. */
export function findRoadmapPhase(roadmap: Roadmap, id: PhaseId): RoadmapPhase | undefined {
  const matches = roadmap.byId.get(id) ?? [];
  const live = matches.filter(({ milestone }) => milestone?.status !== 'shipped');
  if (live.length < 2) return live[0] ?? matches[0];
  const lines = live.map(({ section }) => (section?.heading.index ?? 0) + 1);
  throw new PanError(
    'ambiguous_phase',
    `${roadmap.path} has ${live.length} phases numbered ${id}, on lines ${lines.join(' and ')}.`,
    {
      remedy: 'Give each of them a number of its own.',
      data: { file: roadmap.path, lines },
    },
  );
}
