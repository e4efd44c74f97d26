// What each kind of failure means for the run.
import type { Failure } from './events';

export type Consequence =
  /** The work is to blame: the next try is told the error. */
  | 'retry'
  /** The session is to blame: the next try starts clean. */
  | 'restart'
  /** The host rests until its limit ends. */
  | 'rest'
  /** The host is tried again after a pause that grows. */
  | 'back_off'
  /** The host is left out until the run is resumed. */
  | 'drop'
  /** Nobody's fault, or dealt with by other work. */
  | 'none';

export const FAILURES: Readonly<Record<Failure, readonly [Consequence, words: string]>> = {
  usage_limit: ['rest', 'reached its usage limit'],
  rate_limit: ['back_off', 'was rate-limited'],
  overloaded: ['back_off', 'found its provider overloaded'],
  network: ['back_off', 'could not reach its provider'],
  signed_out: ['drop', 'is not signed in'],
  no_credit: ['drop', 'has no credit left'],
  untrusted: ['drop', 'does not trust this folder'],
  permission: ['retry', 'was denied a tool that it needed'],
  bad_request: ['retry', 'had its request refused'],
  crashed: ['retry', 'crashed'],
  no_progress: ['retry', 'ended without changing anything'],
  unfinished: ['retry', 'ended without finishing the step'],
  command_failed: ['retry', 'ran a command that failed'],
  context_overflow: ['restart', 'ran out of context'],
  turn_limit: ['restart', 'ran out of turns'],
  timed_out: ['restart', 'ran out of time'],
  budget: ['none', 'reached a cap'],
  interrupted: ['none', 'was interrupted'],
  gate_refused: ['none', 'ran the gate, which refused'],
  gate_bypassed: ['none', 'found that the phase is not done'],
};

export const consequenceOf = (failure: Failure): Consequence => FAILURES[failure][0];
export const failureWords = (failure: Failure): string => FAILURES[failure][1];

/** A second time in a row, these show that the host is set up wrongly, whatever the work. */
export const DROPS_IF_REPEATED: ReadonlySet<Failure> = new Set(['permission', 'bad_request']);

const MINUTE_MS = 60_000;
export const UNKNOWN_RESET_MS = 30 * MINUTE_MS;
export const MAX_BACK_OFFS = 10;
/** After so many, the run would rather use the next host than wait. */
export const PATIENT_BACK_OFFS = 2;

export function backOffMs(failuresInARow: number): number {
  return Math.min(15 * MINUTE_MS, (MINUTE_MS / 4) * 2 ** failuresInARow);
}
