// Bounds the roadmap: the sections of finished phases move to the history, and a stub of each stays.
import { posix } from 'node:path';
import { comparePhaseIds, leadingPhaseId } from '../../../planning/phase-id';
import { movedSection } from '../../../planning/roadmap/history';
import { extendedHistory, stubEdit } from '../../../planning/roadmap/history-edit';
import {
  readRoadmap,
  requireRoadmap,
  type Roadmap,
  type RoadmapPhase,
} from '../../../planning/roadmap/roadmap';
import type { PhaseSection } from '../../../planning/roadmap/sections';
import { readPosition, readState } from '../../../planning/state/state';
import type { EditableTree, Tree } from '../../../planning/tree';
import { applyEdits, type Edit } from '../../../text/edits';

export const DEFAULT_KEEP = 2;

export interface RoadmapCompaction {
  /** Empty if the roadmap would not get shorter. */
  readonly phases: readonly {
    readonly number: string;
    readonly name: string;
    readonly section: PhaseSection;
  }[];
  readonly edits: readonly Edit[];
  readonly historyPath: string;
  readonly bytesBefore: number;
  readonly bytesAfter: number;
}

/** Oldest first: those of shipped milestones, then the rest, each by number. */
function finishedPhases({ phases }: Roadmap): RoadmapPhase[] {
  const isLive = ({ milestone }: RoadmapPhase): number => Number(milestone?.status !== 'shipped');
  return phases
    .filter(({ complete, section }) => complete && section)
    .sort((a, b) => isLive(a) - isLive(b) || comparePhaseIds(a.id, b.id));
}

/** What compaction would move. The current phase stays, and so do the `keep` that were finished last. */
export function planRoadmapCompaction(tree: Tree, keep = DEFAULT_KEEP): RoadmapCompaction {
  const [roadmap, state] = [readRoadmap(tree), readState(tree)];
  const historyPath = tree.documentPath('roadmap-history');
  const current = leadingPhaseId((state && readPosition(state).phase) ?? '');
  const finished = roadmap ? finishedPhases(roadmap) : [];
  const moves = finished.slice(0, Math.max(finished.length - keep, 0)).flatMap((phase) => {
    const { id, number, name, section } = phase;
    if (!roadmap || !section || id === current || movedSection(tree, phase)) return [];
    const edit = stubEdit(roadmap, section, posix.basename(historyPath));
    return edit.text.length < edit.end - edit.start ? { number, name, section, edit } : [];
  });
  const [source, edits] = [roadmap?.source ?? '', moves.map(({ edit }) => edit)];
  return {
    phases: moves,
    edits,
    historyPath,
    bytesBefore: Buffer.byteLength(source),
    bytesAfter: Buffer.byteLength(applyEdits(source, edits)),
  };
}

export function compactRoadmap(tree: EditableTree, keep = DEFAULT_KEEP): RoadmapCompaction {
  const roadmap = requireRoadmap(tree);
  const compaction = planRoadmapCompaction(tree, keep);
  const { phases, historyPath, edits } = compaction;
  if (phases.length === 0) return compaction;
  const sections = phases.map(({ section }) => section);
  tree.files.write(historyPath, extendedHistory(tree.files.text(historyPath), roadmap, sections));
  tree.edit(roadmap, edits);
  return compaction;
}
