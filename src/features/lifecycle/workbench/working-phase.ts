import { leadingPhaseId } from '../../../planning/phase-id';
import { openPhases, type Phase } from '../../../planning/phases';
import { readPosition, readState } from '../../../planning/state/state';
import type { Tree } from '../../../planning/tree';

/** The open phase that state.md names, or else the first that is open. */
export function workingPhase(tree: Tree): Phase | undefined {
  const state = readState(tree);
  const stated = leadingPhaseId((state && readPosition(state).phase) ?? '');
  const open = openPhases(tree);
  return open.find(({ id }) => id === stated) ?? open[0];
}
