export type FixName =
  | 'rename-lowercase'
  | 'delete'
  | 'compact-state'
  | 'compact-roadmap'
  | 'compact-memory'
  | 'prune-memory'
  | 'quarantine-memory';

export interface HygieneFinding {
  readonly check: string;
  readonly severity: 'info' | 'warn' | 'critical';
  readonly path: string;
  readonly detail: string;
  /** What `hygiene clean` does about it. Without one, it is for a person. */
  readonly fix?: FixName;
  readonly remedy: string;
}

export interface ScanOptions {
  /** Traces and reports older than this are stale. */
  readonly traceAgeDays: number;
}
