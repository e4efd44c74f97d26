// What a check found, in the one shape that every format is rendered from.
import type { Located } from '../../../text/located';

export type Severity = 'error' | 'warning';

export interface Finding extends Located {
  readonly code: string;
  readonly severity: Severity;
  readonly remedy?: string;
}

export interface Check {
  readonly name: string;
  /** What it found, in a few words. */
  readonly fact: string;
  readonly findings: readonly Finding[];
  /** It could not be made at all. */
  readonly skipped?: boolean;
  /** Why it could not be made, or not in full. */
  readonly unchecked?: readonly string[];
}

export interface RequirementRow {
  readonly id: string;
  readonly text: string;
  readonly result: string;
  readonly tests: readonly { readonly file: string; readonly result: string }[];
}

export interface CheckGroup {
  readonly title: string;
  readonly checks: readonly Check[];
  /** Something that a reviewer must not miss, such as a forced gate. */
  readonly notice?: string;
  readonly requirements?: readonly RequirementRow[];
}

export interface CheckReport {
  /** The verb that made it. */
  readonly title: string;
  readonly ok: boolean;
  readonly groups: readonly CheckGroup[];
}

export function errorsIn(findings: readonly Finding[]): Finding[] {
  return findings.filter(({ severity }) => severity === 'error');
}

export function findingsIn({ groups }: Pick<CheckReport, 'groups'>): Finding[] {
  return groups.flatMap(({ checks }) => checks.flatMap(({ findings }) => findings));
}

export function outcomeOf({ findings, skipped }: Check): 'fail' | 'warn' | 'skip' | 'ok' {
  if (errorsIn(findings).length > 0) return 'fail';
  if (findings.length > 0) return 'warn';
  return skipped ? 'skip' : 'ok';
}

export function withRemedy({ message, remedy }: Finding): string {
  return remedy ? `${message} ${remedy}` : message;
}
