// Runs a verb in the way that its effect calls for. Every doorway goes through here.
import type { PlanningRoot } from '../planning/root';
import { noTree, Tree } from '../planning/tree';
import { readSettled } from '../store/snapshot';
import { DiskView } from '../store/view';
import type { View } from '../text/view';
import type { ReadContext, Surroundings } from './context';
import type { Verb } from './verb';

export interface Call {
  readonly verb: Verb;
  readonly input: Readonly<Record<string, unknown>>;
  readonly root: PlanningRoot;
  readonly dryRun: boolean;
  /** What the journal calls it. */
  readonly label: string;
}

export interface Answer {
  readonly result: unknown;
  /** What would have been written, if the call was only a preview. */
  readonly diff?: string;
}

/** Gives `read` a context on a tree that no transaction is halfway through. */
function reading<T>({ verb, root }: Call, surroundings: Surroundings, read: (context: ReadContext) => T): T {
  const store = { projectDir: root.projectDir, treeDir: root.treeDir, notify: surroundings.notify };
  return readSettled(store, () => {
    const tree = new Tree(root, new DiskView(root.projectDir));
    if (!verb.tree && !tree.exists) throw noTree(root);
    return read({ ...surroundings, tree, store, project: { dir: root.projectDir, env: surroundings.env } });
  });
}

export async function invoke(call: Call, surroundings: Surroundings): Promise<Answer> {
  const { verb, input } = call;
  if (verb.effect === 'read' && 'run' in verb)
    return { result: reading(call, surroundings, (context) => verb.run(input, context)) };
  // oxlint-disable-next-line typescript/no-require-imports -- reading verbs never load the writing half
  const { invokeWriting } = require('./invoke-writing') as typeof import('./invoke-writing');
  return invokeWriting(
    call,
    reading(call, surroundings, (context) => context),
  );
}

/** A view may read more than the answer did, such as what to do next, so it is made only when it is asked for. */
export function viewOf(call: Call, { result }: Answer, surroundings: Surroundings): View | undefined {
  const { verb, input } = call;
  return verb.view && reading(call, surroundings, (context) => verb.view?.(result, context, input));
}
