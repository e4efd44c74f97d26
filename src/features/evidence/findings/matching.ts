// Gives each finding of a report its id: an earlier finding's, where it repeats one.
import { compareSeverities, worstFirst } from '../../../planning/finding-terms';
import type { ReportedFinding } from '../../../planning/verdict';
import { exactKey, FindingIndex } from './identity';
import type { Finding } from './ledger';

export interface Match {
  readonly report: ReportedFinding;
  readonly earlier: Finding | undefined;
}

/** The worst first. A finding that a report makes twice counts once, and no earlier one is claimed twice. */
export function matchFindings(reports: readonly ReportedFinding[], earlier: readonly Finding[]): Match[] {
  const distinct = new Map<string, ReportedFinding>();
  for (const report of worstFirst(reports))
    if (!distinct.has(exactKey(report))) distinct.set(exactKey(report), report);

  const index = new FindingIndex(earlier);
  const byId = new Map(earlier.map((finding) => [finding.id, finding]));
  const claimed = new Set<Finding>();
  const claim = (candidates: readonly (Finding | undefined)[]): Finding | undefined => {
    const found = candidates.find((candidate) => candidate && !claimed.has(candidate));
    if (found) claimed.add(found);
    return found;
  };
  const certain = [...distinct.values()].map((report) => ({
    report,
    earlier: claim([byId.get(report.id ?? ''), index.same(report)]),
  }));
  return certain.map(({ report, earlier: known }) => ({
    report,
    earlier: known ?? claim(index.alike(report).filter((finding) => mayBeReworded(finding, report))),
  }));
}

/** A guess must never put something new under a decision that was made about something else. */
function mayBeReworded(earlier: Finding, report: ReportedFinding): boolean {
  if (earlier.class === 'human' || report.class === 'human') return false;
  const isAccepted = earlier.status === 'deferred' || earlier.status === 'decision';
  return !isAccepted || (earlier.where === report.where && earlier.class === report.class);
}

/** Whether a new report of a finding that someone disposed of opens it again. */
export function reopens(earlier: Finding, report: ReportedFinding, isSameCode: boolean): boolean {
  if (earlier.status === 'open' || earlier.status === 'fixed') return false;
  // What a person approved was that code, and a check that was put off is asked for again.
  if (earlier.class === 'human') return !isSameCode || earlier.status === 'deferred';
  return earlier.status === 'dismissed' || compareSeverities(report.severity, earlier.severity) < 0;
}
