// The words that verdicts and the findings ledger share.

export const FINDING_CLASSES = [
  'missing',
  'partial',
  'contradicts',
  'unrequested',
  'defect',
  'risk',
  'quality',
  'human',
] as const;
export type FindingClass = (typeof FINDING_CLASSES)[number];

/** The worst first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** The worst first. */
export const OUTCOMES = ['fail', 'needs_human', 'pass'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const DISPOSITIONS = ['fixed', 'deferred', 'dismissed', 'decision'] as const;
export type Disposition = (typeof DISPOSITIONS)[number];

/** What a judge says about one thing that it found. */
export interface Observation {
  readonly class: FindingClass;
  readonly severity: Severity;
  /** As a rule `path:line`. */
  readonly where: string | null;
  readonly summary: string;
}

/** Negative when `a` is the worse. */
export function compareSeverities(a: Severity, b: Severity): number {
  return SEVERITIES.indexOf(a) - SEVERITIES.indexOf(b);
}

export function worstFirst<T extends { readonly severity: Severity }>(findings: readonly T[]): T[] {
  return findings.toSorted((a, b) => compareSeverities(a.severity, b.severity));
}

/** Whether an open finding of this severity keeps its phase from closing. */
export function isSerious({ severity }: { readonly severity: Severity }): boolean {
  return compareSeverities(severity, 'high') <= 0;
}

/** The file and line that `where` starts with: `src/a.js:12-14`, `src/a.js#L12`, `src/a.js (line 12)`. */
export function placeOf(where: string | null): { file: string | undefined; line: number | undefined } {
  const text = (where ?? '').replaceAll('`', '').replaceAll('\\', '/').trim().replace(/^\.\//, '');
  const end = text.search(/:|#L|, | \(| lines? \d| [-–—] /);
  const file = end < 0 ? text : text.slice(0, end);
  const line = /^(?::|#L|,? \(?lines? )(\d{1,9})/.exec(text.slice(file.length))?.[1];
  return { file: file || undefined, line: line === undefined ? undefined : Number(line) };
}
