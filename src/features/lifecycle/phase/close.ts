// The bookkeeping of a finished phase. Only `phase complete` calls this, and only after the gate.
import type { PhaseId } from '../../../planning/phase-id';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { donePlanCount, findPhase, nextOpenPhase, type Phase, requirePhase } from '../../../planning/phases';
import { completionEdits, findRequirement, readRequirements } from '../../../planning/requirements';
import { markPhaseComplete, planProgressEdits } from '../../../planning/roadmap/edit';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import { movePosition } from '../../../planning/state/position';
import type { EditableTree } from '../../../planning/tree';
import { PanError } from '../../../error';
import { today } from '../../../platform/clock';
import { clearSpentNotes } from '../session/spent-notes';
import { validateInProject, writeRecord } from './transition';

export interface ClosedPhase {
  readonly completed_phase: string;
  readonly phase_name: string;
  readonly plans_executed: string;
  readonly next_phase: string | null;
  readonly next_phase_name: string | null;
  readonly is_last_phase: boolean;
  readonly date: string;
  readonly roadmap_updated: boolean;
  readonly state_updated: boolean;
  readonly requirements_completed: readonly string[];
  /** The lines that project.md gained under "Validated". */
  readonly project_validated: readonly string[];
  readonly record_path?: string;
}

export function closePhase(tree: EditableTree, id: PhaseId): ClosedPhase {
  const [phase, roadmap, date] = [requirePhase(tree, id), requireRoadmap(tree), today()];
  if (!phase.inRoadmap) {
    throw new PanError(
      'phase_not_in_roadmap',
      `Phase ${id} has a folder, but ${roadmap.path} does not name it.`,
      {
        remedy: `Give it a heading there, such as "### Phase ${id}: ${phase.name}".`,
      },
    );
  }
  const asClosed = { ...phase, complete: true };
  tree.edit(roadmap, [
    ...planProgressEdits(roadmap, asClosed),
    ...markPhaseComplete(roadmap, phase.inRoadmap, date),
  ]);
  const completed = completeRequirements(tree, asClosed);
  clearSpentNotes(tree);

  const next = nextOpenPhase(tree, id);
  // Closing a phase again must not pull the position back from wherever the work has got to.
  const stateUpdated =
    !phase.complete &&
    movePosition(
      tree,
      next?.id ?? id,
      `Completed phase ${phase.number}: ${phase.name}`,
      next ? undefined : 'Milestone complete',
    );
  return {
    completed_phase: phase.number,
    phase_name: phase.name,
    plans_executed: `${donePlanCount(phase)}/${phase.plans.length}`,
    next_phase: next?.padded ?? null,
    next_phase_name: next?.name ?? null,
    is_last_phase: !next,
    date,
    roadmap_updated: tree.files.text(roadmap.path) !== roadmap.source,
    state_updated: stateUpdated,
    requirements_completed: completed,
    project_validated: phase.complete ? [] : validateInProject(tree, phase),
    record_path: phase.complete ? undefined : writeRecord(tree, phase),
  };
}

/** A requirement that the table also gives to a phase that is still open waits for that phase. */
function completeRequirements(tree: EditableTree, phase: Phase): string[] {
  const requirements = readRequirements(tree);
  if (!requirements) return [];
  const delivered = phaseRequirementIds(tree, phase)
    .flatMap((id) => findRequirement(requirements, id) ?? [])
    .filter(({ rows }) =>
      rows.every(({ phases }) => phases.every((other) => findPhase(tree, other)?.complete !== false)),
    );
  tree.edit(requirements, delivered.flatMap(completionEdits));
  return delivered.map(({ id }) => id);
}
