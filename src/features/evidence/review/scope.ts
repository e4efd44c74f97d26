// What a review of a phase has to read, and what that code was meant to do.
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { type Phase, phaseDetails } from '../../../planning/phases';
import { type PhasePlan, readPhasePlans } from '../../../planning/plan';
import { requirementText } from '../../../planning/requirement-text';
import { readSummary } from '../../../planning/summary';
import type { Tree } from '../../../planning/tree';
import { placeOf } from '../../../planning/finding-terms';
import type { ReadContext } from '../../../verb/context';
import { roleOf } from '../changes/file-kinds';
import { ownChanges } from '../changes/own-changes';
import { readReviewFocus } from '../plans/review-focus';

export interface PlanIntent {
  readonly id: string;
  readonly objective: string | null;
  readonly must_haves: {
    readonly truths: readonly string[];
    readonly artifacts: readonly string[];
    readonly key_links: readonly string[];
  };
  readonly review_focus: readonly string[];
}

export interface Intent {
  readonly goal: string | null;
  readonly requirements: readonly { readonly id: string; readonly text: string | null }[];
  readonly plans: readonly PlanIntent[];
}

export interface ReviewScope {
  readonly phase: string;
  /** Null if git does not show where the phase began. The files are then those that its documents name. */
  readonly base: string | null;
  readonly files: readonly string[];
  readonly deleted: readonly string[];
  /** Changed, yet listed by no summary. */
  readonly unlisted: readonly string[];
  /** Lock files, which no one reads. */
  readonly excluded: readonly string[];
  readonly intent: Intent;
}

export function reviewScope(context: ReadContext, phase: Phase): ReviewScope {
  const { tree } = context;
  const plans = readPhasePlans(tree, phase);
  const { base, files: changes } = ownChanges(context, phase);
  const listed = pathsIn(phase.summaries.flatMap((path) => readSummary(tree, path).keyFiles));
  const named = pathsIn([...listed, ...plans.flatMap(({ filesModified }) => filesModified)]);
  const present = base
    ? changes.filter(({ kind }) => kind !== 'deleted').map(({ path }) => path)
    : [...named].filter((path) => tree.files.kind(path) === 'file').sort();
  const withRole = (...roles: string[]): string[] =>
    present.filter((path) => roles.includes(roleOf(path, tree.root.treeDir)));
  const files = withRole('code', 'document');
  return {
    phase: phase.padded,
    base: base ?? null,
    files,
    deleted: changes.filter(({ kind }) => kind === 'deleted').map(({ path }) => path),
    unlisted: files.filter((path) => !listed.has(path)),
    excluded: withRole('lockfile'),
    intent: intentOf(tree, phase, plans),
  };
}

/** Summaries write a remark after a path as often as not. */
function pathsIn(entries: readonly string[]): Set<string> {
  const paths = entries.flatMap((entry) => placeOf(entry).file ?? []);
  return new Set(paths.filter((path) => !path.startsWith('/') && !path.split('/').includes('..')));
}

function intentOf(tree: Tree, phase: Phase, plans: readonly PhasePlan[]): Intent {
  const ids = new Set([...phaseRequirementIds(tree, phase), ...plans.flatMap((plan) => plan.requirements)]);
  return {
    goal: phaseDetails(tree, phase).goal ?? null,
    requirements: [...ids].map((id) => ({ id, text: requirementText(tree, id) ?? null })),
    plans: plans.map((plan) => ({
      id: plan.id,
      objective: plan.objective ?? null,
      must_haves: {
        truths: [...plan.mustHaves.truths, ...plan.mustHaves.unstructured],
        artifacts: plan.mustHaves.artifacts.map(({ path }) => path),
        key_links: plan.mustHaves.keyLinks.map(({ from, to }) => `${from} -> ${to}`),
      },
      review_focus: readReviewFocus(plan)?.items ?? [],
    })),
  };
}

export function describeIntent({ goal, requirements, plans }: Intent): string {
  const bullets = (label: string, items: readonly string[]): string[] =>
    items.map((item) => `- ${label}: ${item}`);
  return [
    `Goal: ${goal ?? 'not stated'}`,
    ...requirements.map(({ id, text }) => `- ${id}: ${text ?? 'not described'}`),
    ...plans.flatMap(({ id, objective, must_haves, review_focus }) => [
      `\nPlan ${id}: ${objective ?? ''}`,
      ...bullets('Must be true', must_haves.truths),
      ...bullets('Most likely to be wrong', review_focus),
    ]),
  ].join('\n');
}
