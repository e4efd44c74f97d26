// Applies repairs to one tree or to several, as a single transaction that one `undo` reverts.
import { orDamage, PanError } from '../../error';
import { EditableTree, type Tree } from '../../planning/tree';
import { withSettledTree } from '../../store/transaction';
import type { OutsideContext } from '../../verb/context';

interface Step {
  readonly tree: Tree;
  /** Reads the tree again, as it is under the lock and after the steps before. */
  readonly run: (tree: EditableTree) => unknown;
}

export interface Done<S extends Step> {
  readonly step: S;
  readonly outcome: ReturnType<S['run']> | PanError;
}

/**
 * A step that fails leaves nothing behind and holds no other up, since the transaction starts again without
 * it. `finish` runs inside the transaction, and can open each tree as the steps leave it.
 */
export function applySteps<S extends Step, T>(
  context: OutsideContext,
  steps: readonly S[],
  finish: (done: readonly Done<S>[], open: (tree: Tree) => EditableTree) => T,
): T {
  const failures = new Map<S, PanError>();
  const attempt = (): T =>
    context.transact(({ files }) => {
      const opened = new Map<Tree, EditableTree>();
      const open = (tree: Tree): EditableTree => {
        const editable = opened.get(tree) ?? new EditableTree(tree.root, files);
        opened.set(tree, editable);
        return editable;
      };
      const done = steps.map((step): Done<S> => {
        const outcome = failures.get(step) ?? orDamage(() => step.run(open(step.tree)) as Done<S>['outcome']);
        if (!(outcome instanceof PanError) || failures.has(step)) return { step, outcome };
        failures.set(step, outcome);
        throw outcome;
      });
      return finish(done, open);
    });
  const others = new Set(steps.map(({ tree }) => tree.root.treeDir));
  others.delete(context.store.treeDir);
  for (;;) {
    const known = failures.size;
    try {
      return withLocks(context, context.dryRun ? [] : [...others], attempt);
    } catch (error) {
      if (failures.size === known) throw error;
    }
  }
}

/** Each track has a lock of its own, which its other writers wait for. */
function withLocks<T>(context: OutsideContext, [treeDir, ...rest]: readonly string[], work: () => T): T {
  if (treeDir === undefined) return work();
  return withSettledTree({ ...context.store, treeDir }, () => withLocks(context, rest, work));
}
