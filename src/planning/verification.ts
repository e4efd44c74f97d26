import { asList, asText, asTexts, type Data, isRecord, valueAt } from '../text/data';
import { type Frontmatter, readFrontmatter } from '../text/frontmatter';
import { type PlanningDocument, requireDocument } from './document';
import { findPhaseFile } from './phase-folders';
import type { Phase } from './phases';
import type { Tree } from './tree';

const VERIFICATION_STATUSES = ['passed', 'gaps_found', 'human_needed', 'pending'] as const;
export type VerificationStatus = (typeof VERIFICATION_STATUSES)[number];

export interface Gap {
  readonly truth: string;
  readonly status: string | undefined;
  readonly reason: string | undefined;
  readonly artifacts: readonly { readonly path: string; readonly issue: string | undefined }[];
  readonly missing: readonly string[];
}

export interface HumanCheck {
  readonly test: string;
  readonly expected: string | undefined;
  readonly whyHuman: string | undefined;
}

export interface Verification extends PlanningDocument {
  readonly frontmatter: Frontmatter;
  /** Undefined if it is missing, given twice or not one of the known words. That is never a pass. */
  readonly status: VerificationStatus | undefined;
  readonly score: string | undefined;
  readonly verifiedCommit: string | undefined;
  readonly gaps: readonly Gap[];
  readonly humanChecks: readonly HumanCheck[];
}

/** Undefined if the phase has none. */
export function readPhaseVerification(tree: Tree, phase: Phase): Verification | undefined {
  const path = findPhaseFile(tree, phase.folder, 'verification');
  return path === undefined ? undefined : readVerification(tree, path);
}

export function readVerification(tree: Tree, path: string): Verification {
  return parseVerification(requireDocument(tree, path));
}

export function parseVerification(document: PlanningDocument): Verification {
  const frontmatter = readFrontmatter(document.source, document.lines);
  const { data, problems } = frontmatter;
  const word = asText(data.status)?.toLowerCase().replace(/[ -]/g, '_');
  const givenTwice = problems.some(({ message }) => message.startsWith('"status"'));
  return {
    ...document,
    frontmatter,
    status: givenTwice ? undefined : VERIFICATION_STATUSES.find((status) => status === word),
    score: asText(data.score),
    verifiedCommit: asText(data.verified_commit),
    gaps: entriesOf(data.gaps).map((gap) => ({
      truth: lead(gap, 'truth'),
      status: text(gap, 'status'),
      reason: text(gap, 'reason'),
      artifacts: asList(valueAt(gap, ['artifacts'])).map((artifact) => ({
        path: lead(artifact, 'path'),
        issue: text(artifact, 'issue'),
      })),
      missing: asTexts(valueAt(gap, ['missing'])),
    })),
    humanChecks: entriesOf(data.human_verification).map((check) => ({
      test: lead(check, 'test'),
      expected: text(check, 'expected'),
      whyHuman: text(check, 'why_human'),
    })),
  };
}

/** Models fill a list that has nothing in it with a word. */
function entriesOf(list: Data | undefined): Data[] {
  return asList(list).filter(
    (entry) => typeof entry !== 'string' || !/^(?:none|n\/a)?[\s.—–-]*$/i.test(entry),
  );
}

function text(entry: Data, key: string): string | undefined {
  return asText(valueAt(entry, [key]));
}

/** An entry's main key, or the entry itself where it was written as one sentence. */
function lead(entry: Data, key: string): string {
  return (isRecord(entry) ? text(entry, key) : undefined) ?? asText(entry) ?? '';
}
