import type { Phase } from '../../../planning/phases';
import type { ReadContext } from '../../../verb/context';
import { phaseBase } from './base';
import { differences, type FileChange, listFiles } from './listing';

export interface PhaseChanges {
  /** Undefined if it is not known, and then no file is listed. */
  readonly base: string | undefined;
  readonly files: readonly FileChange[];
}

const newChanges = (): Map<string, FileChange[]> => new Map();

/** Everything since the phase's base, committed or not, apart from the planning tree and the hosts' folders. */
export function phaseChanges(context: ReadContext, phase: Phase): PhaseChanges {
  const now = listFiles(context);
  const base = now && phaseBase(context, phase);
  const before = base ? listFiles(context, base) : undefined;
  if (!now || !base || !before) return { base: undefined, files: [] };
  const known = context.tree.cached(newChanges);
  const files = known.get(base) ?? differences(before, now);
  known.set(base, files);
  return { base, files };
}
