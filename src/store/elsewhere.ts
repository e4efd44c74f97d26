// Transactions on a folder of PAN's that is no planning tree, such as one under PAN_HOME.
import { Draft } from './draft';
import { diffOf } from './preview';
import { readSettled } from './snapshot';
import type { Store } from './store';
import { transact } from './transaction';

/** A dry run adds its `diff` to the answer. The folder is made only for a change that is known to work. */
export function transactElsewhere<T extends object>(
  store: Store,
  { label, dryRun }: { readonly label: string; readonly dryRun: boolean },
  change: (files: Draft) => T,
): T & { diff?: string } {
  const [result, changes] = readSettled(store, () => {
    const draft = new Draft(store.projectDir);
    return [change(draft), draft.changes()] as const;
  });
  if (dryRun) return { ...result, diff: diffOf(changes) };
  return changes.length === 0 ? result : transact(store, label, change).result;
}
