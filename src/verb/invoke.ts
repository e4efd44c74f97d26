// Runs a verb in the way that its effect calls for. Every doorway goes through here.
import type { PlanningRoot } from '../planning/root';
import { noTree, Tree } from '../planning/tree';
import { readSettled } from '../store/snapshot';
import { DiskView } from '../store/view';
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

export async function invoke(call: Call, surroundings: Surroundings): Promise<Answer> {
  const { verb, input, root } = call;
  const store = { projectDir: root.projectDir, treeDir: root.treeDir, notify: surroundings.notify };
  const newContext = (): ReadContext => {
    const tree = new Tree(root, new DiskView(root.projectDir));
    if (!verb.tree && !tree.exists) throw noTree(root);
    return { ...surroundings, tree, store, project: { dir: root.projectDir, env: surroundings.env } };
  };
  if (verb.effect === 'read' && 'run' in verb)
    return { result: readSettled(store, () => verb.run(input, newContext())) };
  // oxlint-disable-next-line typescript/no-require-imports -- reading verbs never load the writing half
  const { invokeWriting } = require('./invoke-writing') as typeof import('./invoke-writing');
  return invokeWriting(call, readSettled(store, newContext));
}
