import type { EditableTree, Tree } from '../planning/tree';
import type { Environment, Place } from '../platform/environment';
import type { Store } from '../store/store';
import type { Verb } from './verb';

/** What a doorway gives a call. Verbs use it instead of globals. */
export interface Surroundings {
  /** The folder that the call was made in. */
  readonly dir: string;
  readonly env: Environment;
  /** Tells the user something that is no part of the answer. */
  readonly notify: (message: string) => void;
  /** Shows what a long run is doing, if a person is watching. */
  readonly showProgress: (message: string) => void;
  readonly readInput: () => string;
  readonly allVerbs: () => readonly Verb[];
}

export interface ReadContext extends Surroundings {
  readonly tree: Tree;
  /** The project's root, as a place to run programs in. */
  readonly project: Place;
  readonly store: Store;
}

export interface WriteContext extends ReadContext {
  readonly tree: EditableTree;
}

/** For a verb that does slow or outside work, which must stay out of the lock. */
export interface OutsideContext extends ReadContext {
  /** If set, `transact` only previews, and the verb must do nothing outside that changes anything. */
  readonly dryRun: boolean;
  /** Runs `change` as one transaction, on a fresh reading of the tree. It may run more than once. */
  readonly transact: <T>(change: (tree: EditableTree) => T) => T;
  /** The files that this call's transactions have changed so far. */
  readonly changedFiles: () => string[];
  /** Records a commit or tag, so that `undo` can say that it leaves it in place. */
  readonly noteOutsideEffect: (effect: string) => void;
}
