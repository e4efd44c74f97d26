// A handoff note lasts as long as the work that it describes.
import { type HandoffNote, readHandoffNote } from '../../../planning/handoff-note';
import { phaseFolders } from '../../../planning/phase-folders';
import { allPhases, findPhase, type Phase } from '../../../planning/phases';
import { readPlanHeads } from '../../../planning/plan';
import { isLeftUnclosed } from '../../../planning/plan-marks';
import { unfinishedQuickTasks } from '../../../planning/quick-record';
import { editState, withField } from '../../../planning/state/edit';
import { readPosition, readState } from '../../../planning/state/state';
import type { EditableTree, Tree } from '../../../planning/tree';

function isPhaseWorkDone(tree: Tree, phase: Phase, note: HandoffNote): boolean {
  const plans = readPlanHeads(tree, phase).filter(({ id }) => note.plans.includes(id));
  return (
    phase.complete ||
    (plans.length > 0 && plans.every((plan) => plan.summaryPath && !isLeftUnclosed(tree, plan)))
  );
}

/** Outside a phase, our own note is about a quick task, or else about setting the project up. */
function isOtherWorkDone(tree: Tree, { quick, due }: HandoffNote): boolean {
  return quick
    ? !unfinishedQuickTasks(tree).some(({ number }) => String(number) === quick)
    : due !== undefined && tree.has('state') && allPhases(tree).length > 0;
}

export function spentNotes(tree: Tree): string[] {
  const ofPhases = phaseFolders(tree).flatMap(({ id, path }) => {
    const note = readHandoffNote(tree, path);
    const phase = note && findPhase(tree, id);
    return phase && isPhaseWorkDone(tree, phase, note) ? note.path : [];
  });
  const general = readHandoffNote(tree, tree.root.treeDir);
  return general && isOtherWorkDone(tree, general) ? [...ofPhases, general.path] : ofPhases;
}

export function clearSpentNotes(tree: EditableTree): void {
  const spent = spentNotes(tree);
  for (const path of spent) tree.files.remove(path);
  const state = spent.length > 0 ? readState(tree) : undefined;
  if (state && spent.includes(readPosition(state).resumeFile ?? ''))
    editState(tree, withField('paused at', 'None'), withField('resume file', 'None'));
}
