// The decision that `phase complete --force` leaves in state.md: writing it, and finding it again.
import { leadingPhaseId } from '../../../planning/phase-id';
import type { Phase } from '../../../planning/phases';
import { type Decision, readDecisions } from '../../../planning/state/lists';
import { readState } from '../../../planning/state/state';
import type { Tree } from '../../../planning/tree';
import type { Reason } from './verdict';

export interface Forcing {
  /** The codes of the reasons that were overridden. */
  readonly codes: readonly string[];
  readonly reason: string;
}

const OPENING = 'Completed past the gate with --force';

export function forcedSummary(reasons: readonly Reason[]): string {
  return `${OPENING} (${[...new Set(reasons.map(({ code }) => code))].join(', ')})`;
}

export const isForcing = ({ summary }: Decision): boolean => summary.startsWith(OPENING);

export function forcingOf(tree: Tree, phase: Phase): Forcing | undefined {
  const state = readState(tree);
  const decision = (state ? readDecisions(state) : []).findLast(
    (one) => leadingPhaseId(one.phase ?? '') === phase.id && isForcing(one),
  );
  return (
    decision && {
      codes: decision.summary.slice(OPENING.length).match(/\w+/g) ?? [],
      reason: decision.rationale ?? '',
    }
  );
}
