// Refuses a verb that comes at the wrong moment, and says what to type instead.
import { PanError } from '../../../error';
import { leadingPhaseId, type PhaseId } from '../../../planning/phase-id';
import { type Phase, requirePhase } from '../../../planning/phases';
import type { ReadContext } from '../../../verb/context';
import { nextMove } from '../next/decide';

export function wrongMoment(context: ReadContext, code: string, message: string, id?: PhaseId): PanError {
  const { command = '/pan:progress' } = nextMove(context, id, undefined);
  return new PanError(code, message, { remedy: `Type ${command} instead. Nothing was changed.` });
}

/** The phase that was named, or else the current one, as long as it is not built yet. */
export function phaseToPrepare(context: ReadContext, named: PhaseId | undefined): Phase {
  const { phase: current, reason } = named
    ? { phase: named, reason: '' }
    : nextMove(context, named, undefined);
  const id = current && leadingPhaseId(current);
  if (!id) throw wrongMoment(context, 'no_open_phase', reason);
  const phase = requirePhase(context.tree, id);
  if (phase.complete) throw wrongMoment(context, 'phase_is_complete', `Phase ${phase.number} is complete.`);
  if (phase.plans.length > 0 && phase.plans.every(({ summaryPath }) => summaryPath))
    throw wrongMoment(context, 'phase_is_built', `Phase ${phase.number} is built already.`, id);
  return phase;
}
