// An agent that cannot pass the gate could lower it, or take the phase away. Both are for a person to decide.
import { setting } from '../../../planning/config';
import type { SettingName } from '../../../planning/config-keys';
import type { Tree } from '../../../planning/tree';
import type { ReadContext } from '../../../verb/context';
import type { OpenUnit } from './state';
import { afresh, phaseNumbered } from './survey';

/** The test command is not here: work may rightly change it, and the gate sees the tests that it leaves out. */
function strictnessOf(tree: Tree): Partial<Record<SettingName, number>> {
  return {
    'workflow.phase_gate': Number(setting(tree, 'workflow.phase_gate') === 'enforce'),
    'workflow.verifier': Number(setting(tree, 'workflow.verifier')),
    'workflow.mutation_gate': Number(setting(tree, 'workflow.mutation_gate') === 'gate'),
    'workflow.mutation_floor': setting(tree, 'workflow.mutation_floor'),
  };
}

/** Called before a session. What it gives is called after, and says what the session did that it must not. */
export function watchForTampering(
  context: ReadContext,
  { work, openPhases }: OpenUnit,
): () => string | undefined {
  // Work on the whole project is what writes the settings and the roadmap.
  if (work.phase === null) return () => undefined;
  const now = <T>(read: (tree: Tree) => T): T | undefined =>
    afresh<T | undefined>(
      context,
      ({ tree }) => read(tree),
      () => undefined,
    );
  const before = now(strictnessOf);
  return () =>
    now((tree) => {
      const [lowered] =
        Object.entries(strictnessOf(tree)).find(
          ([key, level]) => level < (before?.[key as SettingName] ?? 0),
        ) ?? [];
      if (lowered) return `An agent weakened the gate by changing ${lowered}.`;
      const isDropped = openPhases
        .map((number) => phaseNumbered(tree, number))
        .some((phase) => !phase || phase.setAside);
      return isDropped ? 'An agent took a phase off the roadmap, or set it aside.' : undefined;
    });
}
