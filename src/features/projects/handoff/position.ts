import { orDamage, PanError } from '../../../error';
import { readPosition, readState } from '../../../planning/state/state';
import type { ReadContext } from '../../../verb/context';
import { guidedMove } from '../../lifecycle/next/guide';

function positionLines(context: ReadContext): string[] {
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
}

/** Where the plan stands. A damaged one is said to be so, and does not hold the conversation back. */
export function planPosition(context: ReadContext): string[] {
  const lines = context.tree.exists ? orDamage(() => positionLines(context)) : [];
  return lines instanceof PanError ? [`The plan cannot be read: ${lines.message}`] : lines;
}
