// roadmap-history.md holds the full sections of compacted phases. The roadmap keeps a stub of each.
import { type Edit, replace } from '../../text/edits';
import { fieldsIn, findField } from '../../text/fields';
import { groupBy } from '../../text/groups';
import { BYTE_ORDER_MARK, lineEndingOf, withLineEnding } from '../../text/lines';
import { lastFilledLine, type LineRange, textOf } from '../../text/markdown';
import { type PlanningDocument, readDocument } from '../document';
import type { PhaseId } from '../phase-id';
import type { Tree } from '../tree';
import { ownBody } from './own-body';
import { readRoadmap, type Roadmap, type RoadmapPhase } from './roadmap';
import { DEPENDENCY_LABELS, fieldRange, findPhaseSections, type PhaseSection } from './sections';

export interface PlacedSection {
  readonly document: PlanningDocument;
  readonly section: PhaseSection;
}

const FORMAT_VERSION = 1;
const HEADER = `<!-- pan-roadmap-history: ${FORMAT_VERSION} -->
# Roadmap history

The full sections of finished phases, moved here by \`pan-tools roadmap compact\`.`;
const STUB_FIELDS = [['goal', 'objective'], DEPENDENCY_LABELS, ['requirements', 'requirement'], ['status']];
const NAMES_HISTORY = /roadmap-history\.md/i;
const MODEL_TIER = /<!--\s{0,9}model_tier:[^<>\n]{1,40}-->/;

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

/** What compaction moves: the heading and all under it, short of any table or list of other phases. */
export function movableRange(roadmap: Roadmap, section: PhaseSection): LineRange {
  const { to } = ownBody(roadmap, section);
  return {
    from: section.heading.index,
    to: (lastFilledLine(roadmap, { from: section.from, to })?.index ?? 0) + 1,
  };
}

/** Replaces all under the heading with the fields that other phases need, and a pointer. */
export function stubEdit(roadmap: Roadmap, section: PhaseSection, historyName: string): Edit {
  const range = movableRange(roadmap, section);
  const fields = fieldsIn(roadmap, range);
  const kept = STUB_FIELDS.flatMap((labels) => findField(fields, ...labels) ?? []).sort(
    (a, b) => a.line.index - b.line.index,
  );
  const lines = [
    ...kept.map((field) => textOf(roadmap, fieldRange(roadmap, field, range))),
    `*Details: [${historyName}](${historyName})*`,
  ];
  const tier = MODEL_TIER.exec(textOf(roadmap, range))?.[0];
  if (tier && !lines.some((line) => line.includes(tier))) lines.unshift(tier);
  const span = { start: section.heading.end, end: roadmap.lines[range.to - 1]?.end ?? section.heading.end };
  const stub = `\n${roadmap.kinds[section.from] === 'blank' ? '\n' : ''}${lines.join('\n')}`;
  return replace(span, withLineEnding(stub, roadmap.lineEnding));
}

/** The history's text with `sections` added at its end. */
export function extendedHistory(
  old: string | undefined,
  roadmap: Roadmap,
  sections: readonly PhaseSection[],
): string {
  const isNew = !old?.replace(BYTE_ORDER_MARK, '').trim();
  const blocks = sections.map((section) => textOf(roadmap, movableRange(roadmap, section)));
  const gap = isNew ? '' : old?.endsWith('\n') ? '\n' : '\n\n';
  const added = `${gap}${[...(isNew ? [HEADER] : []), ...blocks].join('\n\n')}\n`;
  return (isNew ? '' : old) + withLineEnding(added, isNew ? roadmap.lineEnding : lineEndingOf(old ?? ''));
}
