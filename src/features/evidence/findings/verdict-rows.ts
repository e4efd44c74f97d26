// The rows that one report adds to the ledger. Pure: everything that it needs is handed in.
import { isSerious, type Observation, type Outcome } from '../../../planning/finding-terms';
import type { FindingRow, Origin, Row, VerdictRow } from '../../../planning/findings-file';
import type { DataRecord } from '../../../text/data';
import { countBy } from '../../../text/groups';
import { closeOnEvidence } from './closing';
import { newFindingId, shortId } from './identity';
import type { Finding, Findings, Verdict } from './ledger';
import { matchFindings, reopens } from './matching';
import type { Report } from './report';

/** What the judge looked at. */
export interface Subject {
  readonly plans_sha: string;
  readonly fingerprint: string | undefined;
}

export interface Hearing {
  readonly origin: Origin;
  readonly report: Report;
  /** The report's file, or how else it came. */
  readonly source: string;
  readonly subject: Subject;
  readonly stamp: DataRecord | undefined;
  readonly rechecked: string | undefined;
  /** The phase's part of the ledger. */
  readonly ledger: Findings;
  /** The ids of every phase's findings. */
  readonly takenIds: ReadonlySet<string>;
  readonly suppressedBy: (report: Observation) => Finding | undefined;
}

export interface Ruling {
  readonly rows: Row[];
  readonly verdict: VerdictRow;
  readonly closed: string[];
  readonly suppressed: string[];
  readonly warnings: string[];
}

export function rule(hearing: Hearing): Ruling {
  const { origin, report, subject, ledger } = hearing;
  const verdicts = ledger.verdicts.filter(({ agent }) => agent === origin.agent);
  const verdictId = shortId(
    'v',
    origin.milestone,
    origin.phase,
    origin.agent,
    report.signature,
    verdicts.length,
  );
  const { listed, findingRows, reopened, suppressed } = listFindings(hearing, verdictId);
  const ids = listed.map(({ id }) => id);
  const closing = closeOnEvidence(origin.agent, report, ledger.findings, new Set(ids));
  const outcome = outcomeOf(report, listed, suppressed.length);
  const warnings = [...report.warnings, ...closing.warnings];
  if (outcome === 'fail' && report.outcome !== 'fail')
    warnings.push('The outcome is "fail", because the report lists a critical or high finding.');

  const previous = verdicts.at(-1);
  const isAmendment = previous && amends(previous, subject, ids, closing.unaddressed);
  const verdict: VerdictRow = {
    kind: 'verdict',
    verdict_id: verdictId,
    record_sig: report.signature,
    ...origin,
    verdict: report.verdict,
    outcome,
    attempt: (previous?.attempt ?? 0) + (isAmendment ? 0 : 1),
    finding_ids: ids,
    reopened,
    unaddressed: closing.unaddressed,
    ...subject,
    stamp: hearing.stamp,
  };
  const forReaders = {
    source: hearing.source,
    by_severity: countBy(listed, 'severity'),
    by_class: countBy(listed, 'class'),
    warnings,
    rechecked: hearing.rechecked,
    ...(suppressed.length > 0 && { suppressed }),
    ...(report.notChecked.length > 0 && { not_checked: report.notChecked }),
    ...(outcome !== report.outcome && { agent_verdict: report.verdict }),
    ...(outcome === 'fail' && report.outcome !== 'fail' && { lowered_by: 'findings' }),
  };
  const dispositions = closing.closed.map((row) => ({ ...row, verdict_id: verdictId }));
  return {
    rows: [...findingRows, { ...verdict, ...forReaders }, ...dispositions],
    verdict,
    closed: dispositions.map(({ id }) => id),
    suppressed,
    warnings,
  };
}

interface Listed extends Observation {
  readonly id: string;
  readonly isOpen: boolean;
}

function listFindings(
  { origin, report, subject, ledger, takenIds, suppressedBy }: Hearing,
  verdictId: string,
): { listed: Listed[]; findingRows: FindingRow[]; reopened: string[]; suppressed: string[] } {
  const [listed, findingRows, reopened, suppressed] = [
    [] as Listed[],
    [] as FindingRow[],
    [] as string[],
    [] as string[],
  ];
  const codeAt = new Map(ledger.verdicts.map(({ verdict_id, fingerprint }) => [verdict_id, fingerprint]));
  const own = ledger.findings.filter(({ agent }) => agent === origin.agent);
  for (const { report: said, earlier } of matchFindings(report.findings, own)) {
    const dismissal = earlier?.status === 'open' ? undefined : suppressedBy(said);
    if (dismissal) {
      suppressed.push(dismissal.id);
      continue;
    }
    const id = earlier?.id ?? newFindingId(origin, said, takenIds);
    const observation = {
      class: said.class,
      severity: said.severity,
      where: said.where,
      summary: said.summary,
    };
    const isSameCode = (codeAt.get(earlier?.verdictId ?? '') ?? subject.fingerprint) === subject.fingerprint;
    const opensAgain = earlier !== undefined && reopens(earlier, said, isSameCode);
    if (opensAgain) reopened.push(id);
    if (!earlier || !saysTheSame(earlier, observation))
      findingRows.push({ kind: 'finding', id, verdict_id: verdictId, ...origin, ...observation });
    listed.push({
      ...observation,
      id,
      isOpen: !earlier || opensAgain || ['open', 'fixed'].includes(earlier.status),
    });
  }
  return { listed, findingRows, reopened, suppressed };
}

function saysTheSame(a: Observation, b: Observation): boolean {
  return a.class === b.class && a.severity === b.severity && a.where === b.where && a.summary === b.summary;
}

/** The outcome follows the findings where the judge's word does not. */
function outcomeOf(report: Report, listed: readonly Listed[], suppressed: number): Outcome {
  if (listed.some((finding) => finding.isOpen && isSerious(finding))) return 'fail';
  const failsOnlyOnDismissed =
    report.outcome === 'fail' &&
    suppressed > 0 &&
    listed.length === 0 &&
    report.resolutions.every(({ status }) => status !== 'open');
  return failsOnlyOnDismissed ? 'pass' : report.outcome;
}

export function isSameSubject(verdict: Verdict, { plans_sha, fingerprint }: Subject): boolean {
  return (
    (verdict.plans_sha ?? plans_sha) === plans_sha && (verdict.fingerprint ?? fingerprint) === fingerprint
  );
}

/** A judge that adds the answers which it forgot has not had another attempt. */
function amends(
  previous: Verdict,
  subject: Subject,
  ids: readonly string[],
  unaddressed: readonly string[],
): boolean {
  const sameFindings = ids.toSorted().join() === previous.finding_ids.toSorted().join();
  return isSameSubject(previous, subject) && sameFindings && unaddressed.length < previous.unaddressed.length;
}
