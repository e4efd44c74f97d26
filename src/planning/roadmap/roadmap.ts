// The roadmap as one record: a phase may be named by a heading, a checklist line, a table row, or all three.
import { PanError } from '../../error';
import { fieldsIn, findField } from '../../text/fields';
import type { Table } from '../../text/tables';
import { missingDocument, type PlanningDocument, readDocument } from '../document';
import { isBacklogId, type PhaseId } from '../phase-id';
import type { Tree } from '../tree';
import { type PhaseItem, readChecklist } from './checklist';
import { leadingMarker } from './markers';
import { findMilestoneLines } from './milestone-lines';
import { enclosingMilestones, groupMilestones, type Milestone, milestoneFinder } from './milestones';
import { findProgressTables, type ProgressRow, readProgressRows } from './progress-table';
import { findPhaseSections, type PhaseSection, type SectionBody, sectionBody } from './sections';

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
  readonly checklist: readonly PhaseItem[];
  /** The members of ticked lines such as "Phase 3-6: all done". */
  readonly tickedRanges: ReadonlySet<PhaseId>;
  readonly progressTables: readonly Table[];
  readonly milestones: readonly Milestone[];
  /** The lines that hold a checklist item, with its phase, or open a progress table or a milestone. */
  readonly lineOwners: ReadonlyMap<number, PhaseId | 'roadmap'>;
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
  const [sectionsById, itemsById, rowsById] = [byId(sections), byId(items), byId(rows)];

  function assemble(title: PhaseSection['phase'], section?: PhaseSection): RoadmapPhase {
    const { id, number } = title;
    const isRepeated = (sectionsById.get(id)?.length ?? 0) > 1;
    const isLive = ({ line }: PhaseItem): boolean => milestoneOf(id, [line.index])?.status !== 'shipped';
    const item = pickOwn(itemsById.get(id), title.name, isRepeated, isLive);
    const row = pickOwn(rowsById.get(id), title.name, isRepeated, ({ plans }) => plans !== undefined);
    const milestone = milestoneOf(
      id,
      [item?.line.index ?? -1, section?.heading.index ?? -1],
      row?.milestone?.text,
    );
    const markers = [
      ...title.markers,
      ...(item?.phase.markers ?? []),
      leadingMarker(row?.status?.text ?? ''),
    ];
    const ticked = item ? item.box.ticked : tickedRanges.has(id) || /\[x\]/i.test(section?.title ?? '');
    const saysDone = (): boolean =>
      markers.includes('done') ||
      milestone?.status === 'shipped' ||
      (section !== undefined &&
        leadingMarker(findField(fieldsIn(document, section), 'status')?.value ?? '') === 'done');
    const backlog = isBacklogId(id) || markers.includes('backlog') ? 'backlog' : undefined;
    const setAside = backlog ?? (markers.includes('dropped') ? 'dropped' : undefined);
    const name = title.name || item?.phase.name || row?.phase.name || '';
    return {
      id,
      number,
      name,
      section,
      item,
      row,
      milestone,
      ticked,
      complete: ticked || (!item && saysDone()),
      setAside,
    };
  }

  const phases = sections.map((section) => assemble(section.phase, section));
  for (const [id, [first]] of byId([...items, ...rows])) {
    if (first && !sectionsById.has(id)) phases.push(assemble(first.phase));
  }
  const lineOwners = new Map<number, PhaseId | 'roadmap'>();
  for (const { line, phase } of items) lineOwners.set(line.index, phase.id);
  for (const { header } of progressTables) lineOwners.set(header.line.index, 'roadmap');
  for (const { line } of milestones.flatMap(({ lines }) => lines)) lineOwners.set(line.index, 'roadmap');
  return { ...document, phases, checklist: items, tickedRanges, progressTables, milestones, lineOwners };
}

function byId<T extends { readonly phase: { readonly id: PhaseId } }>(
  parts: readonly T[],
): Map<PhaseId, T[]> {
  const groups = new Map<PhaseId, T[]>();
  for (const part of parts) {
    const group = groups.get(part.phase.id);
    if (group) group.push(part);
    else groups.set(part.phase.id, [part]);
  }
  return groups;
}

/** Of several lines with a phase's number, the one that is really its own. */
function pickOwn<T extends { readonly phase: { readonly name: string } }>(
  candidates: readonly T[] = [],
  name: string,
  numberIsRepeated: boolean,
  isPreferred: (candidate: T) => boolean,
): T | undefined {
  if (candidates.length < 2 && !numberIsRepeated) return candidates[0];
  const sameName = candidates.filter(({ phase }) => phase.name.toLowerCase() === name.toLowerCase());
  const pool = sameName.length > 0 ? sameName : candidates;
  return pool.find(isPreferred) ?? pool[0];
}

/** The lines under the heading, or in the collapsed block, of a shipped milestone and of no other within it. */
export function shippedBlockLines({ milestones }: Roadmap): Set<number> {
  const shipped = [...enclosingMilestones(milestones)].filter(([, { status }]) => status === 'shipped');
  return new Set(shipped.map(([index]) => index));
}

/** What is really a phase's own in its section: the progress table, for one, may follow without a heading. */
export function ownBody(roadmap: Roadmap, section: PhaseSection): SectionBody {
  let to = section.from;
  while (to < section.to && (roadmap.lineOwners.get(to) ?? section.phase.id) === section.phase.id) to++;
  return sectionBody(roadmap, { from: section.from, to });
}

/** The phase with this number. Where a number was used again, the one whose milestone has not shipped. */
export function findRoadmapPhase(roadmap: Roadmap, id: PhaseId): RoadmapPhase | undefined {
  const matches = roadmap.phases.filter((phase) => phase.id === id);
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
