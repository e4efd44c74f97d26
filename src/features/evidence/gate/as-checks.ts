import type { Check, Finding } from '../formats/check-report';
import type { GateVerdict, Reason, ReasonCode } from './verdict';

const CHECK_OF: Readonly<Record<ReasonCode, string>> = {
  no_plans: 'plans',
  missing_summary: 'plans',
  requirement_unclaimed: 'requirements',
  no_verification: 'verification',
  verification_unreadable: 'verification',
  verification_failed: 'verification',
  human_needed_unapproved: 'verification',
  verification_stale: 'freshness',
  reconcile_contradiction: 'must_haves',
  test_failed: 'tests',
  integrity_violation: 'test_integrity',
  stubs_found: 'stubs',
  mutation_score_low: 'mutation',
  open_findings: 'findings',
};

/** The reasons whose codes are `waived`, and all of a gate that is set to warn, become warnings. */
export function gateChecks(verdict: GateVerdict, waived: readonly string[] = []): Check[] {
  const asFinding = (reason: Reason): Finding => ({
    ...reason,
    severity: verdict.mode === 'warn' || waived.includes(reason.code) ? 'warning' : 'error',
  });
  const checks = Object.entries(verdict.facts).map(([check, fact]) => ({
    name: check.replace('_', ' '),
    fact,
    findings: verdict.reasons.filter(({ code }) => CHECK_OF[code] === check).map(asFinding),
    skipped: fact === 'not checked',
    unchecked: verdict.not_checked.filter((entry) => entry.check === check).map(({ reason }) => reason),
  }));
  const findings = verdict.warnings.map((found): Finding => ({
    ...found,
    code: 'worth_a_look',
    severity: 'warning',
  }));
  return findings.length > 0
    ? [...checks, { name: 'worth a look', fact: `${findings.length} found`, findings }]
    : checks;
}
