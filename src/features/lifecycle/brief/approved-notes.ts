// The approved notes that a piece of work calls for: the general ones, and those pinned to its plans' files.
import { unlessDamaged } from '../../../error';
import { leadingPhaseId } from '../../../planning/phase-id';
import { findPhase } from '../../../planning/phases';
import { readPhasePlans, readPlan, requirePlan } from '../../../planning/plan';
import { quickFilePath, readQuickTask } from '../../../planning/quick-record';
import { notesPath } from '../../../planning/shared-ledgers';
import type { Tree } from '../../../planning/tree';
import type { ReadContext } from '../../../verb/context';
import { listPart, type Part } from './parts';

type Delivery = typeof import('../../knowledge/notes/delivery');

function filesOf(tree: Tree, target: string): readonly string[] {
  const number = /^quick-(\d+)$/i.exec(target)?.[1];
  const task = number && readQuickTask(tree, Number(number));
  if (task) return readPlan(tree, quickFilePath(tree, task, 'plan')).filesModified;
  const plan = unlessDamaged(() => requirePlan(tree, target).plan);
  if (plan) return plan.filesModified;
  const id = leadingPhaseId(target);
  const phase = id && findPhase(tree, id);
  return phase ? readPhasePlans(tree, phase).flatMap(({ filesModified }) => filesModified) : [];
}

export function approvedNotesPart({ tree, env }: ReadContext, target = ''): Part {
  const title = 'Notes that the user has approved';
  if (!tree.files.kind(notesPath(tree.root))) return listPart(title, []);
  // oxlint-disable-next-line typescript/no-require-imports -- most projects have no notes
  const { openingNotes } = require('../../knowledge/notes/delivery') as Delivery;
  return listPart(
    title,
    openingNotes(
      tree,
      env,
      unlessDamaged(() => filesOf(tree, target)),
    ),
  );
}
