// What the records say about how the work went. It counts; what to make of the counts is for a reader.
import { placeOf } from '../../../planning/finding-terms';
import { findPhase, type Phase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import type { Tree } from '../../../planning/tree';
import { readPhaseVerification } from '../../../planning/verification';
import { groupBy } from '../../../text/groups';

import { type Finding, phaseFindings } from '../../evidence/findings/ledger';

const EXAMPLES = 3;
const HOT_SPOTS = 5;

export interface PhaseCourse {
  readonly phase: string;
  readonly name: string;
  readonly complete: boolean;
  readonly plans: number;
  readonly gap_plans: number;
  readonly failed_plan_checks: number;
  readonly failed_reviews: number;
  readonly failed_verifications: number;
  /** Null for a phase that has not been verified. */
  readonly first_try: boolean | null;
}

export interface Pattern {
  readonly pattern: string;
  readonly count: number;
  readonly phases: readonly string[];
  readonly examples: readonly string[];
}

export interface Retro {
  readonly phases_planned: number;
  readonly phases_completed: number;
  readonly phases_inserted: number;
  readonly phases_verified: number;
  readonly first_try_rate_pct: number | null;
  readonly common_gap_patterns: readonly Pattern[];
  readonly hot_spots: readonly Pattern[];
  readonly phases: readonly PhaseCourse[];
}

function courseOf(tree: Tree, phase: Phase): PhaseCourse {
  const { verdicts } = phaseFindings(tree, phase);
  const failures = (judge: string): number =>
    new Set(
      verdicts
        .filter(({ agent, outcome }) => agent === judge && outcome === 'fail')
        .map(({ attempt }) => attempt),
    ).size;
  const gapPlans = readPhasePlans(tree, phase).filter(({ closesGaps }) => closesGaps).length;
  const verification = readPhaseVerification(tree, phase);
  const isJudged = verification?.status !== undefined && verification.status !== 'pending';
  // A verification is overwritten, so in a tree without a ledger only these show that one once failed.
  const wasRetried = gapPlans > 0 || verification?.frontmatter.data.re_verification !== undefined;
  return {
    phase: phase.number,
    name: phase.name,
    complete: phase.complete,
    plans: phase.plans.length,
    gap_plans: gapPlans,
    failed_plan_checks: failures('pan-plan-checker'),
    failed_reviews: failures('pan-reviewer'),
    failed_verifications: failures('pan-verifier'),
    first_try: isJudged
      ? failures('pan-verifier') === 0 && !wasRetried && verification.status !== 'gaps_found'
      : null,
  };
}

/** What came up more than once, the commonest first. */
function recurring(findings: readonly Finding[], keyOf: (finding: Finding) => string | undefined): Pattern[] {
  return [...groupBy(findings, keyOf)]
    .flatMap(([pattern, group]) =>
      pattern && group.length > 1
        ? {
            pattern,
            count: group.length,
            phases: [...new Set(group.map(({ phase }) => phase))],
            examples: group.slice(0, EXAMPLES).map(({ summary }) => summary),
          }
        : [],
    )
    .sort((a, b) => b.count - a.count);
}

export function measureRetro(tree: Tree, listed: readonly Phase[]): Retro {
  // A shipped phase's folder may be in the archive.
  const phases = listed.map((phase) => (phase.folder ? phase : (findPhase(tree, phase.id) ?? phase)));
  const courses = phases.map((phase) => courseOf(tree, phase));
  const verified = courses.filter(({ first_try }) => first_try !== null);
  const findings = phases
    .flatMap((phase) => phaseFindings(tree, phase).findings)
    .filter(
      ({ status, class: kind, severity }) =>
        status !== 'dismissed' && kind !== 'human' && severity !== 'info',
    );
  return {
    phases_planned: phases.length,
    phases_completed: phases.filter(({ complete }) => complete).length,
    phases_inserted: phases.filter(({ id }) => id.includes('.')).length,
    phases_verified: verified.length,
    first_try_rate_pct:
      verified.length > 0
        ? Math.round((100 * verified.filter(({ first_try }) => first_try).length) / verified.length)
        : null,
    common_gap_patterns: recurring(findings, (finding) => finding.class),
    hot_spots: recurring(findings, ({ where }) => placeOf(where).file || undefined).slice(0, HOT_SPOTS),
    phases: courses,
  };
}
