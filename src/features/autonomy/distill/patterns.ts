// The kinds of bloat, and how much trust a finding of each deserves.
import { sha256 } from '../../../platform/hash';

/** `safe`: removing it changes nothing. `review_required`: it takes judgement. `risky`: others may rely on it. */
export const TIERS = {
  phantom_try_catch: 'safe',
  unused_import: 'safe',
  magic_number: 'review_required',
  long_function: 'review_required',
  wide_params: 'review_required',
  single_instance_factory: 'review_required',
  deep_nesting: 'review_required',
  repeated_block: 'review_required',
  unreferenced_export: 'risky',
} as const;

export type Pattern = keyof typeof TIERS;

export interface Spot {
  readonly pattern: Pattern;
  readonly file: string;
  readonly line: number;
  readonly end_line: number;
  /** The name by which it is known after its lines have moved. */
  readonly subject: string;
  readonly message: string;
  /** An estimate. What is only to be rearranged saves nothing. */
  readonly loc_saved: number;
}

export interface Bloat extends Spot {
  readonly id: string;
  readonly tier: (typeof TIERS)[Pattern];
}

export const shortId = (kind: string, ...parts: string[]): string =>
  `${kind}-${sha256(parts.join('\n')).slice(0, 8)}`;

export function asBloat(spot: Spot): Bloat {
  return { id: shortId('bloat', spot.pattern, spot.file, spot.subject), tier: TIERS[spot.pattern], ...spot };
}
