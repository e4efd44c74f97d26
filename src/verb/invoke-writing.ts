import { EditableTree, noTree } from '../planning/tree';
import { Draft } from '../store/draft';
import type { Change } from '../store/image';
import { changedFiles, noteOutsideEffect } from '../store/journal';
import { diffOf } from '../store/preview';
import { readSettled } from '../store/snapshot';
import { transact } from '../store/transaction';
import type { OutsideContext, ReadContext } from './context';
import type { Answer, Call } from './invoke';

export async function invokeWriting(
  { verb, input, root, label, ...call }: Call,
  context: ReadContext,
): Promise<Answer> {
  const { store } = context;
  const dryRun = call.dryRun || (verb.previews?.(input) ?? false);
  let changes: Change[] = [];
  let lastId: number | undefined;

  function preview<T>(change: (tree: EditableTree) => T): { result: T; changes: Change[] } {
    return readSettled(store, () => {
      const draft = new Draft(root.projectDir);
      return { result: change(new EditableTree(root, draft)), changes: draft.changes() };
    });
  }

  function write<T>(change: (tree: EditableTree) => T): T {
    // The lock lives in the tree, so a tree that is new is made only for a change that is known to work.
    if (dryRun || !context.tree.exists) {
      const previewed = preview(change);
      if (dryRun) changes = changes.concat(previewed.changes);
      if (dryRun || previewed.changes.length === 0) return previewed.result;
      if (verb.tree !== 'created') throw noTree(root);
    }
    const done = transact(store, label, (draft) => change(new EditableTree(root, draft)));
    changes = changes.concat(done.changes);
    lastId = done.id ?? lastId;
    return done.result;
  }

  const outside: OutsideContext = {
    ...context,
    dryRun,
    transact: write,
    changedFiles: () => changedFiles(changes),
    noteOutsideEffect: (effect) => lastId && noteOutsideEffect(store, lastId, effect),
  };
  const result =
    'run' in verb
      ? write((tree) => verb.run(input, { ...context, tree }))
      : await verb.orchestrate(input, outside);
  return dryRun ? { result, diff: diffOf(changes) } : { result };
}
