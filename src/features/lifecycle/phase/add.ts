// A new phase: its lines in the roadmap, its folder, and the state's totals.
import { PanError } from '../../../error';
import { currentMilestone } from '../../../planning/current-milestone';
import { lastBefore, type PhaseId, spelledLike } from '../../../planning/phase-id';
import { decimalsOf, nextWholeNumber } from '../../../planning/phase-numbers';
import { type Phase, phaseDir, requirePhase } from '../../../planning/phases';
import { type NewPhase, newPhaseEdits } from '../../../planning/roadmap/new-phase';
import { requireRoadmap, type RoadmapPhase } from '../../../planning/roadmap/roadmap';
import { phaseTotals, refreshTotals } from '../../../planning/state/totals';
import type { EditableTree, Tree } from '../../../planning/tree';

export interface PhaseIdea {
  readonly name: string;
  readonly goal: string | undefined;
}

/** Adds a phase at the end of the current milestone. */
export function appendPhase(tree: EditableTree, idea: PhaseIdea): Phase {
  const { phases, milestones } = requireRoadmap(tree);
  const id = nextWholeNumber(tree);
  const current = currentMilestone(tree)?.version;
  const milestone = milestones.find(({ version, status }) => version === current && status !== 'shipped');
  const earlier = phases.filter(
    (phase) => !phase.setAside && (!phase.milestone || phase.milestone === milestone || phase.complete),
  );
  const dependsOn = lastBefore(id, earlier, (phase) => phase.id);
  const number = spelledLike(id, dependsOn?.number ?? '');
  return writePhase(tree, { ...idea, id, number, dependsOn, milestone, inserted: false });
}

/** Adds a decimal phase after `after`, so that no other phase changes its number. */
export function insertPhase(tree: EditableTree, after: PhaseId, idea: PhaseIdea): Phase {
  const base = requireLivePhase(tree, after);
  const id = decimalsOf(tree, after).next;
  const number = spelledLike(id, base.number);
  return writePhase(tree, {
    ...idea,
    id,
    number,
    dependsOn: base,
    milestone: base.milestone,
    inserted: true,
  });
}

function requireLivePhase(tree: Tree, id: PhaseId): RoadmapPhase {
  const { path } = requireRoadmap(tree);
  const { inRoadmap, name } = requirePhase(tree, id);
  if (!inRoadmap) {
    throw new PanError('phase_not_in_roadmap', `Phase ${id} has a folder, but ${path} does not name it.`, {
      remedy: `Give it a heading there, such as "### Phase ${id}: ${name}", or use "pan-tools phase add".`,
    });
  }
  if (inRoadmap.milestone?.status !== 'shipped') return inRoadmap;
  throw new PanError('phase_shipped', `Phase ${id} shipped with ${inRoadmap.milestone.version}.`, {
    remedy: 'Insert after a phase of the current milestone, or use "pan-tools phase add".',
  });
}

function writePhase(tree: EditableTree, phase: NewPhase): Phase {
  const [roadmap, totals] = [requireRoadmap(tree), phaseTotals(tree)];
  tree.edit(roadmap, newPhaseEdits(roadmap, phase));
  // Git keeps no empty folder.
  tree.files.write(`${phaseDir(tree, requirePhase(tree, phase.id))}/.gitkeep`, '');
  refreshTotals(tree, totals);
  return requirePhase(tree, phase.id);
}
