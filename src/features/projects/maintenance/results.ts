// What the catalog remembers of builds and packages.
import type { Ecosystem } from '../stack/manifests';

export interface BuildCheck {
  readonly verdict: 'ok' | 'failed' | 'no-git' | 'no-toolchain' | 'no-build';
  readonly reason: string;
  readonly at: number;
  readonly commit: string | null;
  /** The first of the failures in a row. */
  readonly broken_since?: number | undefined;
}

/** A package at the version in use. */
export interface Release {
  readonly ecosystem: Ecosystem;
  readonly name: string;
  readonly version: string;
}

export const SEVERITIES = ['critical', 'high', 'moderate', 'unknown', 'low'] as const;

export interface Advisory extends Release {
  readonly id: string;
  readonly severity: (typeof SEVERITIES)[number];
  readonly summary: string;
  /** The first later version without it. */
  readonly fixed: string | null;
  /** A manifest names the package, and not only a lockfile. */
  readonly direct: boolean;
}

export interface Enrichment {
  readonly at: number;
  readonly outdated: readonly (Release & { readonly latest: string })[];
  /** The most severe first. */
  readonly advisories: readonly Advisory[];
  /** The packages about which a service gave no answer. */
  readonly unanswered: number;
}
