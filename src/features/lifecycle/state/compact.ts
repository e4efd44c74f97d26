// Moves what is settled from state.md, which agents read again and again, to state-history.md.
import { extendedHistory, type StateSection, surveyState } from '../../../planning/state/history';
import { requireState } from '../../../planning/state/state';
import type { EditableTree, Tree } from '../../../planning/tree';
import { DAY_MS, isoDay, nowMs, today } from '../../../platform/clock';
import { applyEdits, remove } from '../../../text/edits';
import { spanOf } from '../../../text/markdown';

export const DEFAULT_KEEP_DAYS = 30;

export interface StateCompaction {
  readonly sections: readonly StateSection[];
  /** The sections that move, wholly or in part. Empty if there is nothing to do. */
  readonly archivable: readonly StateSection[];
  readonly historyPath: string;
  readonly bytesBefore: number;
  readonly bytesAfter: number;
  /** The text of state.md afterwards. */
  readonly remaining: string;
}

/** What `compactState` would do. */
export function planStateCompaction(tree: Tree, keepDays = DEFAULT_KEEP_DAYS): StateCompaction {
  const state = requireState(tree);
  const cutoff = isoDay(Math.max(nowMs() - keepDays * DAY_MS, 0));
  const sections = surveyState(state, cutoff);
  const archivable = sections.filter((section) => section.archivable);
  const removals = archivable.flatMap(({ ranges }) => ranges.map((range) => remove(spanOf(state, range))));
  const remaining = applyEdits(state.source, removals);
  return {
    sections,
    archivable,
    historyPath: tree.documentPath('state-history'),
    bytesBefore: Buffer.byteLength(state.source),
    bytesAfter: Buffer.byteLength(remaining),
    remaining,
  };
}

export function compactState(tree: EditableTree, keepDays = DEFAULT_KEEP_DAYS): StateCompaction {
  const state = requireState(tree);
  const compaction = planStateCompaction(tree, keepDays);
  const { archivable, historyPath, remaining } = compaction;
  if (archivable.length > 0) {
    tree.files.write(historyPath, extendedHistory(tree.files.text(historyPath), state, archivable, today()));
    tree.files.write(state.path, remaining);
  }
  return compaction;
}
