import type { Located } from '../../../text/located';

export type ReasonCode =
  | 'no_plans'
  | 'missing_summary'
  | 'requirement_unclaimed'
  | 'no_verification'
  | 'verification_unreadable'
  | 'verification_failed'
  | 'verification_stale'
  | 'human_needed_unapproved'
  | 'reconcile_contradiction'
  | 'test_failed'
  | 'open_findings'
  | 'stubs_found'
  | 'integrity_violation'
  | 'mutation_score_low';

export interface Reason extends Located {
  readonly code: ReasonCode;
  readonly remedy: string;
}

/** What one check makes of its evidence. */
export interface Ruling {
  /** What it found, in a few words. */
  readonly fact: string;
  readonly reasons?: readonly Reason[];
  /** Why it could not be made, or not in full. Missing evidence is not failed evidence. */
  readonly unchecked?: readonly string[];
  /** Worth a look, but no reason to refuse. */
  readonly warnings?: readonly Located[];
}

export interface GateVerdict {
  readonly phase: string;
  readonly mode: 'enforce' | 'warn';
  /** Whether the evidence holds. In `warn` mode a phase closes even if it does not. */
  readonly ok: boolean;
  readonly reasons: readonly Reason[];
  /** By check. */
  readonly facts: Readonly<Record<string, string>>;
  readonly not_checked: readonly { readonly check: string; readonly reason: string }[];
  readonly warnings: readonly Located[];
  /** The checks that gave a reason. */
  readonly failed_checks: readonly string[];
}

export const NO_GIT = 'the project is not in git';

export function notChecked(reason: string): Ruling {
  return { fact: 'not checked', unchecked: [reason] };
}
