// Keeps the state's list of decisions and the agents' memories small. Whatever goes is moved, never deleted.
import { orDamage, PanError } from '../../../error';
import { setting } from '../../../planning/config';
import { allMemories, moveOut } from '../../../planning/memory';
import { leadingPhaseId } from '../../../planning/phase-id';
import { findPhase } from '../../../planning/phases';
import { extendedHistory, MOVED_DECISIONS } from '../../../planning/state/history';
import { listedDecision, listEntries } from '../../../planning/state/lists';
import { readState } from '../../../planning/state/state';
import type { EditableTree } from '../../../planning/tree';
import { today } from '../../../platform/clock';
import { remove } from '../../../text/edits';
import { itemRange } from '../../../text/list-items';
import { spanOf, textOf } from '../../../text/markdown';
import { isForcing } from '../../evidence/gate/forced';
import { clutterIn } from './standing';

/** More than a brief takes, so that no brief changes. */
export const KEPT_DECISIONS = 30;

export interface Optimized {
  readonly state: { readonly changed: boolean; readonly archived: number; readonly history: string };
  readonly agents: readonly { agent: string; kept: number; archived: number; quarantined: number }[];
  readonly archived: number;
  readonly quarantined: number;
}

/** Only the decisions of finished phases go, and never one that the gate reads again in a pull request. */
function archiveDecisions(tree: EditableTree, keep: number): Optimized['state'] {
  const [state, history] = [readState(tree), tree.documentPath('state-history')];
  const entries = state ? listEntries(state, 'decisions') : [];
  const going = entries.slice(0, Math.max(entries.length - keep, 0)).filter(({ text }) => {
    const decision = listedDecision(text);
    const id = leadingPhaseId(decision.phase ?? '');
    return id && findPhase(tree, id)?.complete && !isForcing(decision);
  });
  if (state && going.length > 0) {
    const ranges = going.map(({ item }) => itemRange(state, item));
    const text = `## ${MOVED_DECISIONS}\n\n${ranges.map((range) => textOf(state, range)).join('\n')}`;
    tree.files.write(history, extendedHistory(tree.files.text(history), state, [{ text }], today()));
    tree.edit(
      state,
      ranges.map((range) => remove(spanOf(state, range))),
    );
  }
  return { changed: going.length > 0, archived: going.length, history };
}

export function optimizeMemory(tree: EditableTree, keep = KEPT_DECISIONS): Optimized {
  const agents = allMemories(tree).map((memory) => {
    const clutter = clutterIn(memory);
    moveOut(tree, memory, clutter);
    const quarantined = clutter.filter(({ reason }) => reason === 'directive').length;
    const kept = memory.entries.length - clutter.length;
    return { agent: memory.agent, kept, archived: clutter.length - quarantined, quarantined };
  });
  const state = archiveDecisions(tree, keep);
  const sum = (key: 'archived' | 'quarantined'): number => agents.reduce((all, one) => all + one[key], 0);
  return { state, agents, archived: state.archived + sum('archived'), quarantined: sum('quarantined') };
}

/** For the end of a phase, which a damaged memory file must not hold up. Undefined if nothing moved. */
export function optimizeUnasked(
  tree: EditableTree,
  notify: (message: string) => void,
): Pick<Optimized, 'archived' | 'quarantined'> | undefined {
  if (!setting(tree, 'memory.auto_optimize')) return undefined;
  const done = orDamage(() => optimizeMemory(tree));
  if (done instanceof PanError) notify(`Memory was not optimized. ${done.message}`);
  else if (done.archived + done.quarantined > 0)
    return { archived: done.archived, quarantined: done.quarantined };
  return undefined;
}
