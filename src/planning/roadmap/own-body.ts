import type { PhaseId } from '../phase-id';
import type { Roadmap } from './roadmap';
import { type PhaseSection, type SectionBody, sectionBody } from './sections';

/** A phase, for its checklist line; the roadmap, for a line that opens a progress table or a milestone. */
type Owners = Map<number, PhaseId | 'roadmap'>;

const known = new WeakMap<Roadmap, Owners>();

function lineOwners({ checklist, progressTables, milestones }: Roadmap): Owners {
  const owners: Owners = new Map(checklist.map(({ line, phase }) => [line.index, phase.id]));
  for (const { header } of progressTables) owners.set(header.line.index, 'roadmap');
  for (const { line } of milestones.flatMap(({ lines }) => lines)) owners.set(line.index, 'roadmap');
  return owners;
}

/** What is really a phase's own in its section: the progress table, for one, may follow without a heading. */
export function ownBody(roadmap: Roadmap, section: PhaseSection): SectionBody {
  const owners = known.get(roadmap) ?? lineOwners(roadmap);
  known.set(roadmap, owners);
  let to = section.from;
  while (to < section.to && (owners.get(to) ?? section.phase.id) === section.phase.id) to++;
  return sectionBody(roadmap, { from: section.from, to });
}
