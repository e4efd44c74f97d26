import type { Flaw } from '../../../planning/flaws/flaw';

/** The repairs that take more than a flaw's own edits. */
export type RepairName = 'mend-config' | 'create-config' | 'create-state' | 'rebuild-state' | 'move-position';

export interface Finding extends Flaw {
  readonly repair?: RepairName;
}

export type Level = 'error' | 'warning' | 'info';

export interface Issue extends Finding {
  readonly code: string;
  readonly level: Level;
}

export function isRepairable({ repair, edits }: Finding): boolean {
  return repair !== undefined || (edits?.length ?? 0) > 0;
}
