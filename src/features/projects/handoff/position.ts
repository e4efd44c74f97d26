import { PanError } from '../../../error';
import { readPosition, readState } from '../../../planning/state/state';
import type { ReadContext } from '../../../verb/context';
import { guidedMove } from '../../lifecycle/next/guide';

/** Where the plan stands. A damaged one is said to be so, and does not hold the conversation back. */
export function planPosition(context: ReadContext): string[] {
  if (!context.tree.exists) return [];
  try {
    const state = readState(context.tree);
    const { phase, phaseName, plan, status, stoppedAt } = state ? readPosition(state) : {};
    const { action, reason } = guidedMove(context, { phase: undefined, stage: undefined });
    const facts = {
      Phase: phase && [phase, phaseName].filter(Boolean).join(' '),
      Plan: plan,
      Status: status,
      'Stopped at': stoppedAt,
      'Due next': `${action}. ${reason}`,
    };
    return Object.entries(facts).flatMap(([label, value]) => (value ? `${label}: ${value}` : []));
  } catch (error) {
    if (error instanceof PanError) return [`The plan cannot be read: ${error.message}`];
    throw error;
  }
}
