// Which of a change's commits are a phase's work.
import { unlessDamaged } from '../../../error';
import type { Phase } from '../../../planning/phases';
import { Tree } from '../../../planning/tree';
import { readPhaseVerification } from '../../../planning/verification';
import { commitNamed, isAncestor } from '../../../platform/git-objects';
import { normalized } from '../../../text/lines';
import type { ReadContext } from '../../../verb/context';
import { assumeBase, lastCommitOfEachPlan, phaseBase } from '../../evidence/changes/base';
import { hasBaseline } from '../../evidence/changes/baseline';
import { type Freshness, verificationFreshness } from '../../evidence/changes/freshness';
import { assumeFiles, listFiles } from '../../evidence/changes/listing';
import type { Change } from './change';
import { type Completion, everyPhase } from './completed';
import { treeAt } from './tree-at';

export interface Extent {
  /** As it stood before it was ticked, since the gate goes easier on a phase that is closed. */
  readonly phase: Phase;
  readonly from: string;
  /** Where a later phase of the same change took over. Undefined if the phase answers for HEAD. */
  readonly until: string | undefined;
  readonly freshness: Freshness | undefined;
}

/** A reading of its own, so that what is assumed for one phase holds for no other. */
export function reread(context: ReadContext, files = listFiles(context)): ReadContext {
  const fresh = { ...context, tree: new Tree(context.tree.root, context.tree.files) };
  if (files) assumeFiles(fresh, files);
  return fresh;
}

export function extentsOf(
  context: ReadContext,
  change: Change,
  completions: readonly Completion[],
): Extent[] {
  const ends = completions.map(({ phase: closed, before }) => {
    const phase = { ...closed, complete: false };
    const atHead = freshnessOf(context, change, phase);
    const until = atHead?.state === 'fresh' ? undefined : handOver(context, change, phase);
    const freshness = until ? freshnessOf(reread(context, listFiles(context, until)), change, phase) : atHead;
    return { phase, before, until, freshness };
  });
  return ends.map(({ phase, before, until, freshness }, index) => {
    const own = phaseBase(context, phase);
    // A late baseline must not hide work, so a phase answers for all of the change that no other phase does.
    const keepsOwn =
      own && (ends.some((other) => other.until === own) || beganEarlier(context, change, phase, before, own));
    // After a squash no commit shows this phase's code alone, but a later verification saw it as it is now.
    const isOvertaken =
      !until &&
      freshness?.state === 'stale' &&
      ends.slice(index + 1).some((later) => later.freshness?.state === 'fresh');
    return {
      phase,
      from: keepsOwn ? own : change.start,
      until,
      freshness: isOvertaken ? { state: 'unknown', changedSince: [] } : freshness,
    };
  });
}

function beganEarlier(
  context: ReadContext,
  { start }: Change,
  phase: Phase,
  before: Phase | undefined,
  own: string,
): boolean {
  const { project } = context;
  if (before && (before.summaries.length > 0 || hasBaseline(treeAt(context, start), before)))
    return !isAncestor(project, start, own);
  return lastCommitOfEachPlan(project, phase, own).some((commit) => isAncestor(project, commit, start));
}

/** What the base branch brought in, by a merge or a rebase, is not the phase's and outdates nothing. */
function freshnessOf(context: ReadContext, { start }: Change, phase: Phase): Freshness | undefined {
  const verification = readPhaseVerification(context.tree, phase);
  if (!verification) return undefined;
  const byOwnBase = verificationFreshness(context, phase, verification);
  if (byOwnBase.state !== 'stale') return byOwnBase;
  const merged = reread(context);
  assumeBase(merged, phase, start);
  const found = verificationFreshness(merged, phase, verification);
  // The fingerprint also covers files that were lying untracked beside the verifier.
  const isSameCommit =
    found.changedSince.length === 0 && commitNamed(context.project, verification.verifiedCommit);
  if (found.state === 'fresh' || isSameCommit) return { state: 'fresh', changedSince: [] };
  return found.state === 'stale' ? found : byOwnBase;
}

/** The first commit of the change at which another phase began with this one's verification in place. */
function handOver(context: ReadContext, { start }: Change, phase: Phase): string | undefined {
  const { project, tree } = context;
  const verified = readPhaseVerification(tree, phase)?.source;
  if (verified === undefined) return undefined;
  const holdsVerification = (commit: string): boolean => {
    const then = treeAt(context, commit);
    return everyPhase(then).some(
      (other) =>
        other.slug === phase.slug &&
        normalized(readPhaseVerification(then, other)?.source ?? '') === normalized(verified),
    );
  };
  const settled = new Set(
    unlessDamaged(() => everyPhase(treeAt(context, start)))?.flatMap(({ slug, complete }) =>
      complete ? slug : [],
    ),
  );
  return everyPhase(tree)
    .filter((other) => other.id !== phase.id && other.plans.length > 0 && !settled.has(other.slug))
    .flatMap((other) => phaseBase(context, other) ?? [])
    .filter((commit) => isAncestor(project, start, commit) && holdsVerification(commit))
    .sort((a, b) => (isAncestor(project, a, b) ? -1 : 1))[0];
}
