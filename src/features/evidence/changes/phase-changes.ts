import type { Phase } from '../../../planning/phases';
import type { ReadContext } from '../../../verb/context';
import { phaseBase } from './base';
import { differences, type FileChange, listFiles } from './listing';

export interface PhaseChanges {
  /** Undefined if it is not known, and then no file is listed. */
  readonly base: string | undefined;
  readonly files: FileChange[];
}

/** Everything since the phase's base, committed or not, apart from the planning tree and the hosts' folders. */
export function phaseChanges(context: ReadContext, phase: Phase): PhaseChanges {
  const now = listFiles(context);
  const base = now && phaseBase(context, phase);
  const before = base ? listFiles(context, base) : undefined;
  return now && before ? { base, files: differences(before, now) } : { base: undefined, files: [] };
}
