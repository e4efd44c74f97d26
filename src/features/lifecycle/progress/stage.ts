import { findPhaseFile } from '../../../planning/phase-folders';
import { donePlanCount, type Phase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';

export type DiskStatus =
  | 'no_directory'
  | 'empty'
  | 'discussed'
  | 'researched'
  | 'planned'
  | 'partial'
  | 'complete';

export function hasPhaseFile(tree: Tree, phase: Phase, kind: string): boolean {
  return findPhaseFile(tree, phase.folder, kind) !== undefined;
}

/** A phase with every summary is still `partial` until the gate has closed it. */
export function diskStatus(tree: Tree, phase: Phase): DiskStatus {
  if (!phase.folder) return 'no_directory';
  if (phase.complete) return 'complete';
  if (phase.plans.length > 0) return donePlanCount(phase) > 0 ? 'partial' : 'planned';
  if (hasPhaseFile(tree, phase, 'research')) return 'researched';
  return hasPhaseFile(tree, phase, 'context') ? 'discussed' : 'empty';
}

export function progressStatus(phase: Phase): 'Pending' | 'Planned' | 'In Progress' | 'Complete' {
  if (phase.complete) return 'Complete';
  if (phase.plans.length === 0) return 'Pending';
  return donePlanCount(phase) > 0 ? 'In Progress' : 'Planned';
}
