import { isAborted } from '../features/autonomy/abort';
import { holdsPhase, readRun } from '../features/autonomy/army/run';
import { guidedMove } from '../features/lifecycle/next/guide';
import { ADVANCES_THROUGH, type Move } from '../features/lifecycle/next/move';
import { listEntries } from '../planning/state/lists';
import { readPosition, readState, statusWord } from '../planning/state/state';
import type { Tree } from '../planning/tree';
import type { Environment } from '../platform/environment';
import { registry } from '../registry';

/** What is due, unless the work is paused, blocked, failed, finished, the army's, or waiting for a person. */
export function droppedMove(tree: Tree, env: Environment): Move | undefined {
  const state = readState(tree);
  if (!state || listEntries(state, 'blockers').length > 0) return undefined;
  if (/^\W*(?:paused|blocked|failed)/i.test(statusWord(readPosition(state)))) return undefined;
  const { projectDir: dir, treeDir } = tree.root;
  const notify = (): void => {};
  const context = {
    dir,
    env,
    tree,
    project: { dir, env },
    store: { projectDir: dir, treeDir, notify },
    notify,
    showProgress: notify,
    readInput: () => '',
    allVerbs: () => registry.all(),
  };
  const move = guidedMove(context, { phase: undefined, stage: 'execute', auto: true });
  if (isAborted(tree.root) || holdsPhase(readRun(tree.root), move.phase ?? '')) return undefined;
  return ADVANCES_THROUGH.includes(move.action) && move.step && !move.step.ask ? move : undefined;
}
