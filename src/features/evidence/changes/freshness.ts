// Whether a verification still describes the code. Content decides, so history may be rewritten freely.
import { dirname, join } from 'node:path';
import type { Phase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import type { Verification } from '../../../planning/verification';
import { fileFacts } from '../../../platform/files';
import { askGit, headCommit, literalPath } from '../../../platform/git';
import { commitNamed } from '../../../platform/git-objects';
import { asText } from '../../../text/data';
import type { ReadContext } from '../../../verb/context';
import { phaseBase, recordedBase } from './base';
import { codePaths, contentFingerprint, fingerprintOf } from './fingerprint';
import { differences, type Listing, listFiles } from './listing';
import { textsAt, workingText } from './texts';

export interface Freshness {
  readonly state: 'fresh' | 'stale' | 'unknown';
  /** Empty for a stale one whose commit this clone does not have. */
  readonly changedSince: string[];
}

/** Its value is `v1-<all the code>-<the phase's own changes>`. The second part survives a rebase. */
export const FINGERPRINT_KEY = 'verified_fingerprint';
const OUTDATED = 'v1-outdated';

const FRESH: Freshness = { state: 'fresh', changedSince: [] };
const UNKNOWN: Freshness = { state: 'unknown', changedSince: [] };

export function verificationFreshness(
  context: ReadContext,
  phase: Phase,
  verification: Verification,
): Freshness {
  const stamp = asText(verification.frontmatter.data[FINGERPRINT_KEY]);
  if (!stamp && !verification.verifiedCommit) return UNKNOWN;
  const now = listFiles(context);
  if (!now) return UNKNOWN;
  const [, whole, own] = stamp?.split('-') ?? [];
  if (stamp && whole === contentFingerprint(context)) return FRESH;
  if (own && own === ownFingerprint(context, phaseBase(context, phase), now)) return FRESH;

  const commit = commitNamed(context.project, verification.verifiedCommit);
  const changedSince = changesSince(context, phase, commit ?? commitHolding(context, verification));
  const commitIsExact = commit && (!stamp || whole === contentFingerprint(context, commit));
  if (changedSince.length === 0 && commitIsExact) return FRESH;
  // Later phases change the project, so a closed phase's fingerprint is bound to differ.
  const isStale = changedSince.length > 0 || (stamp !== undefined && !phase.complete);
  return isStale ? { state: 'stale', changedSince } : UNKNOWN;
}

/** The keys that tie a verification to the content that its author saw. Empty without git. */
export function verificationStamp(
  context: ReadContext,
  phase: Phase,
  verification: Verification,
): Record<string, string> {
  const now = listFiles(context);
  if (!now || verification.frontmatter.data[FINGERPRINT_KEY]) return {};
  const named = commitNamed(context.project, verification.verifiedCommit);
  const holding = commitHolding(context, verification);
  const head = headCommit(context.project);
  const base = phaseBase(context, phase);
  const stampOf = (listing: Listing, commit: string | undefined): Record<string, string> => {
    const whole = fingerprintOf(listing, codePaths(context, listing.keys()));
    const parts = ['v1', whole, ownFingerprint(context, base, listing)];
    return { ...(commit && { verified_commit: commit }), [FINGERPRINT_KEY]: parts.filter(Boolean).join('-') };
  };

  // A report that was written after the last edit has seen the working tree, uncommitted work included.
  const namesThePresent = !named || contentFingerprint(context, named) === contentFingerprint(context, head);
  const start = listFiles(context, named ?? base ?? head ?? '') ?? now;
  if (
    !holding &&
    namesThePresent &&
    isWrittenLast(context, verification, codeDifferences(context, start, now))
  )
    return stampOf(now, named ?? head);
  const seen = named ?? holding;
  const then = seen && listFiles(context, seen);
  return then ? stampOf(then, seen) : { [FINGERPRINT_KEY]: OUTDATED };
}

function codeDifferences(context: ReadContext, before: Listing, after: Listing): string[] {
  return codePaths(
    context,
    differences(before, after).map(({ path }) => path),
  );
}

function ownFingerprint(
  context: ReadContext,
  base: string | undefined,
  listing: Listing,
): string | undefined {
  const before = base && listFiles(context, base);
  const changed = before ? codeDifferences(context, before, listing) : [];
  return changed.length > 0 ? fingerprintOf(listing, changed) : undefined;
}

/** The phase's code that differs from `commit` in more than its line endings. */
function changesSince(context: ReadContext, phase: Phase, commit: string | undefined): string[] {
  const [then, now] = [commit ? listFiles(context, commit) : undefined, listFiles(context)];
  if (!commit || !then || !now) return [];
  const differing = codeDifferences(context, then, now);
  const covered = differing.length > 0 ? coveredPaths(context, phase, then, now) : undefined;
  const changed = differing.filter((path) => covered?.has(path) ?? true);
  const texts = textsAt(context.project, commit, changed);
  return changed.filter((path) => {
    const text = texts.get(path);
    return text === undefined || text.includes('\uFFFD') || text !== workingText(context.project, path);
  });
}

/** What the phase changed, then or now: not what a rebase brought in. Undefined if that may be anything. */
function coveredPaths(
  context: ReadContext,
  phase: Phase,
  then: Listing,
  now: Listing,
): Set<string> | undefined {
  const base = phaseBase(context, phase);
  const [before, firstBefore] = [base, recordedBase(context, phase) ?? base].map((commit) =>
    commit ? listFiles(context, commit) : undefined,
  );
  const declared = readPhasePlans(context.tree, phase).flatMap(({ filesModified }) => filesModified);
  if (!before || !firstBefore) return phase.complete ? new Set(declared) : undefined;
  return new Set([
    ...declared,
    ...codeDifferences(context, firstBefore, then),
    ...(phase.complete ? [] : codeDifferences(context, before, now)),
  ]);
}

/** The commit that last changed the verification, unless it has been edited since. */
function commitHolding({ project }: ReadContext, { path }: Verification): string | undefined {
  if (askGit(project, 'status', '--porcelain', '--', literalPath(path)) !== '') return undefined;
  return askGit(project, 'rev-list', '-1', 'HEAD', '--', literalPath(path)) || undefined;
}

function isWrittenLast(
  { project }: ReadContext,
  verification: Verification,
  paths: readonly string[],
): boolean {
  // Deleting a file dates the folder that held it.
  const changedAt = (full: string): number => fileFacts(full, false)?.modifiedMs ?? changedAt(dirname(full));
  const written = changedAt(join(project.dir, verification.path));
  return paths.every((path) => changedAt(join(project.dir, path)) <= written);
}
