// Changes to state.md that several verbs make, each refusing a target that is not there.
import { PanError } from '../../../error';
import { editState, withField, withoutListItems } from '../../../planning/state/edit';
import { listEntries } from '../../../planning/state/lists';
import { findStateField, requireState, type State } from '../../../planning/state/state';
import type { EditableTree } from '../../../planning/tree';
import { oneLine } from '../../../text/lines';
import { closest, didYouMean } from '../../../text/suggest';

export function fieldNotFound(
  state: State,
  names: readonly string[],
  data: Record<string, unknown>,
): PanError {
  const suggestion = closest(
    names[0] ?? '',
    state.fields.map(({ label }) => label),
  );
  const list = names.map((name) => `"${name}"`).join(', ');
  return new PanError(
    'field_not_found',
    `${state.path} has no field ${list}.${didYouMean(suggestion, '"')}`,
    {
      remedy: 'Run "pan-tools state get --raw" to see its fields. Nothing was changed.',
      raw: 'false',
      data,
    },
  );
}

export function setFields(tree: EditableTree, pairs: readonly { name: string; value: string }[]): void {
  const state = requireState(tree);
  const failed = pairs.map(({ name }) => name).filter((name) => !findStateField(state, name));
  if (failed.length > 0) throw fieldNotFound(state, failed, { updated: [], failed });
  editState(tree, ...pairs.map(({ name, value }) => withField(name, value)));
}

/** Removes every blocker that holds `text`, and returns them. */
export function resolveBlockers(tree: EditableTree, text: string): string[] {
  const blockers = listEntries(requireState(tree), 'blockers');
  const matches = blockers.filter((blocker) =>
    blocker.text.toLowerCase().includes(oneLine(text).toLowerCase()),
  );
  if (matches.length === 0) {
    throw new PanError('blocker_not_matched', `No blocker holds "${text}".`, {
      remedy: 'Run "pan-tools state snapshot" to see the blockers.',
      raw: 'false',
      data: { resolved: false },
    });
  }
  editState(
    tree,
    withoutListItems(
      'blockers',
      matches.map(({ item }) => item),
    ),
  );
  return matches.map((blocker) => blocker.text);
}
