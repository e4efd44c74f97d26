// roadmap-history.md holds the full sections of compacted phases. The roadmap keeps a stub of each.
import { fieldsIn } from '../../text/fields';
import { groupBy } from '../../text/groups';
import { textOf } from '../../text/markdown';
import { type PlanningDocument, readDocument } from '../document';
import type { PhaseId } from '../phase-id';
import type { Tree } from '../tree';
import { readRoadmap, type Roadmap, type RoadmapPhase } from './roadmap';
import { DEPENDENCY_LABELS, findPhaseSections, type PhaseSection } from './sections';

export interface PlacedSection {
  readonly document: PlanningDocument;
  readonly section: PhaseSection;
}

export const STUB_FIELDS = [
  ['goal', 'objective'],
  DEPENDENCY_LABELS,
  ['requirements', 'requirement'],
  ['status'],
];
const NAMES_HISTORY = /roadmap-history\.md/i;

function loadHistory(tree: Tree): Map<PhaseId, PlacedSection[]> {
  const document = readDocument(tree, tree.documentPath('roadmap-history'));
  const placed = document ? findPhaseSections(document).map((section) => ({ document, section })) : [];
  return groupBy(placed, ({ section }) => section.phase.id);
}

/** A stub says where its section went, or at least has nothing but the fields that stubs keep. */
function isStub(roadmap: Roadmap, section: PhaseSection): boolean {
  const labels = STUB_FIELDS.flat();
  return (
    NAMES_HISTORY.test(textOf(roadmap, section)) ||
    fieldsIn(roadmap, section).every(({ label }) => labels.includes(label))
  );
}

/** The phase's section in the history, if it was compacted. A number that was used again is told by its name. */
export function movedSection(tree: Tree, { id, section }: RoadmapPhase): PlacedSection | undefined {
  const candidates = tree.cached(loadHistory).get(id);
  const roadmap = readRoadmap(tree);
  if (!candidates || !roadmap || !section || !isStub(roadmap, section)) return undefined;
  const named = candidates.findLast((moved) => moved.section.phase.name === section.phase.name);
  return named ?? (NAMES_HISTORY.test(textOf(roadmap, section)) ? candidates.at(-1) : undefined);
}

/** A phase's full section, from the roadmap or from its history. */
export function wholeSection(tree: Tree, phase: RoadmapPhase): PlacedSection | undefined {
  const document = readRoadmap(tree);
  return movedSection(tree, phase) ?? (document && phase.section && { document, section: phase.section });
}
