import { UsageError } from '../../error';
import { publish } from '../../planning/bus';
import { type PhaseId, parsePhaseId } from '../../planning/phase-id';
import { type Phase, requirePhase } from '../../planning/phases';
import type { Tree } from '../../planning/tree';
import { timestamp } from '../../platform/clock';
import { integer, many, optional, phaseId, toggle, type Values, withDefault } from '../../verb/params';
import { projectPath } from '../../verb/path-param';
import { defineVerb } from '../../verb/verb';
import { commitBookkeeping } from '../repo/bookkeeping';
import { receiptFor } from './findings/receipt';
import { requireReport } from './findings/report';
import { reportText, saveAndRecord } from './findings/report-file';
import { reviewOnAnotherHost } from './review/cross-family';
import { type DeepReview, mergeReviews, renderDeepReview } from './review/deep';
import { readSources } from './review/deep-sources';
import { deepStatus } from './review/deep-status';
import { reviewScope } from './review/scope';
import { countVotes, renderVote } from './review/vote';

const args = { phase: phaseId('The phase under review') };

const scope = defineVerb({
  name: 'review scope',
  summary: 'List the files that a review of a phase has to read, with what they were meant to do',
  effect: 'read',
  args,
  examples: ['review scope 2'],
  run: ({ phase }, context) => reviewScope(context, requirePhase(context.tree, phase)),
  raw: ({ files }) => files.join('\n'),
});

const vote = defineVerb({
  name: 'review vote',
  summary: 'Merge several reviews of the same code, keeping the findings that a quorum of them made',
  effect: 'write',
  tree: 'optional',
  args: { files: many(projectPath('Two or more reports, each ending in a pan-verdict block')) },
  flags: {
    quorum: optional(integer('The votes that a finding needs; by default more than half', 1)),
    phase: optional(phaseId("Save the result as this phase's review, record it and commit it")),
  },
  examples: ['review vote pass-1.md pass-2.md pass-3.md --phase 2'],
  orchestrate({ files, quorum = Math.floor(files.length / 2) + 1, phase: id }, context) {
    if (new Set(files).size < Math.max(files.length, 2))
      throw new UsageError('A vote needs two or more different reports.', 'Name each report once.');
    if (quorum > files.length)
      throw new UsageError(`${files.length} reports cannot make a quorum of ${quorum}.`, 'Lower --quorum.');
    const passes = files.map((file) => requireReport(file, reportText(context.tree, file), 'pan-reviewer'));
    const result = countVotes(passes, quorum);
    if (!id) return result;
    const phase = requirePhase(context.tree, id);
    const text = renderVote(phase.padded, files, passes, result);
    const { recorded, file, commit } = saveAndRecord(context, phase, 'pan-reviewer', text);
    return { ...result, file, ...receiptFor(phase, recorded), ...commit };
  },
  raw: ({ verdict }) => verdict,
  passes: ({ outcome }) => outcome === 'pass',
});

const crossFamily = defineVerb({
  name: 'review cross-family',
  summary:
    "Send a phase's change to the host that workflow.cross_family_review names, for a read-only review, and record it",
  effect: 'external',
  args,
  flags: { timeout: withDefault(integer('The seconds that the host may take', 1), 540) },
  examples: ['review cross-family 2', 'review cross-family 2 --dry-run'],
  orchestrate: ({ phase, timeout }, context) =>
    reviewOnAnotherHost(context, requirePhase(context.tree, phase), timeout),
  raw: (result) => (result.ran ? result.verdict : result.reason),
});

const reportFlags = {
  reviewerFile: optional(
    projectPath("The reviewer's report; if none is named, all are taken from the phase's folder"),
  ),
  hardenerFile: optional(projectPath("The hardener's report")),
  metaFile: optional(projectPath("The meta-reviewer's report")),
};

function deepReview(tree: Tree, id: PhaseId, files: Values<typeof reportFlags>): DeepReview {
  const phase = requirePhase(tree, id);
  const named = { reviewer: files.reviewerFile, hardener: files.hardenerFile, meta: files.metaFile };
  return mergeReviews(phase, readSources(tree, phase, named));
}

/** The folder may be there already, with the number padded or not. */
function deepReviewPath(tree: Tree, { id, padded }: Phase): string {
  const folder = tree.files.list(tree.path('reviews')).find(({ name }) => parsePhaseId(name) === id);
  return tree.path('reviews', folder?.name ?? padded, 'deep-review.md');
}

const isClear = ({ verdict }: Pick<DeepReview, 'verdict'>): boolean =>
  verdict === 'ok' || verdict === 'ok_with_minor';

const merge = defineVerb({
  name: 'review-deep merge',
  summary: 'Merge the reports of a deep review into one verdict, write it to reviews/ and commit it',
  effect: 'write',
  args,
  flags: { ...reportFlags, noCommit: toggle('Leave the merged report uncommitted') },
  examples: ['review-deep merge 2'],
  orchestrate({ phase: id, noCommit, ...files }, context) {
    const merged = context.transact((tree) => {
      const review = deepReview(tree, id, files);
      const file = deepReviewPath(tree, requirePhase(tree, id));
      const text = renderDeepReview(review);
      if (tree.files.text(file) !== text) {
        const { phase, verdict, coverage, conflicts } = review;
        const payload = {
          phase,
          verdict,
          finding_count: coverage.total,
          conflict_count: conflicts.length,
          file,
        };
        tree.files.write(file, text);
        publish(tree, 'review-handoff', { ts: timestamp(), source: 'pan-meta-reviewer', payload });
      }
      return { ...review, written: true, file };
    });
    const message = `docs(${merged.phase}): merge the deep review (${merged.verdict})`;
    return { ...merged, ...(!noCommit && commitBookkeeping(context, message)) };
  },
  passes: isClear,
});

const analyze = defineVerb({
  name: 'review-deep analyze',
  summary: 'Give the merged verdict and findings of a deep review, and write nothing',
  effect: 'read',
  args,
  flags: reportFlags,
  examples: ['review-deep analyze 2 --reviewer-file review.md --hardener-file security.md'],
  run: ({ phase, ...files }, { tree }) => deepReview(tree, phase, files),
  passes: isClear,
});

const status = defineVerb({
  name: 'review-deep status',
  summary: 'Say which judges of a deep review have no verdict yet on the code as it is',
  effect: 'read',
  args,
  examples: ['review-deep status 2'],
  run: ({ phase }, context) => deepStatus(context, requirePhase(context.tree, phase)),
});

export const verbs = [scope, vote, crossFamily, status, merge, analyze];
