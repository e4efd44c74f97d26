import { milestonePhases, openPhases } from '../../../planning/phases';
import { blankState } from '../../../planning/state/blank';
import { editState } from '../../../planning/state/edit';
import { movePosition } from '../../../planning/state/position';
import type { EditableTree } from '../../../planning/tree';

/** Writes state.md afresh, at the first open phase, and returns that phase's number. */
export function writeNewState(tree: EditableTree): string | undefined {
  const [open] = openPhases(tree);
  const phase = open ?? milestonePhases(tree).at(-1);
  tree.files.write(tree.documentPath('state'), blankState(tree));
  if (phase)
    movePosition(tree, phase.id, 'Wrote the state from the roadmap', open ? undefined : 'Milestone complete');
  else editState(tree);
  return phase?.number;
}
