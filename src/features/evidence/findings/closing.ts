// Which open findings a new verdict closes. Only evidence closes one; leaving it out of a report does not.
import type { DispositionRow } from '../../../planning/findings-file';
import { closedGaps } from '../../../planning/verification-verdict';
import { FindingIndex } from './identity';
import type { Finding } from './ledger';
import type { Report } from './report';

export interface Closing {
  readonly closed: DispositionRow[];
  /** The judge's own open findings that it neither repeated nor answered for. */
  readonly unaddressed: string[];
  readonly warnings: string[];
}

/** Once plans are built their checker does not come again, so whoever judges the code may answer for it. */
const ANSWERED_BY_LATER_JUDGES = ['pan-plan-checker', 'pan-design-checker'];
/** These judges look once, and the phase's reviewer checks the mending. */
const ANSWERED_BY_REVIEWER = ['pan-cross-reviewer', 'pan-meta-reviewer'];

function mayAnswer(judge: string, { agent, class: kind }: Finding): boolean {
  if (kind === 'human') return false;
  if (judge === 'pan-reviewer' && ANSWERED_BY_REVIEWER.includes(agent)) return true;
  const judgesCode = judge === 'pan-reviewer' || judge === 'pan-verifier';
  return judge === agent || (judgesCode && ANSWERED_BY_LATER_JUDGES.includes(agent));
}

/** The open findings that a judge is asked to answer for in its `resolutions`. */
export function answerable(judge: string, findings: readonly Finding[]): Finding[] {
  return findings.filter((finding) => finding.status === 'open' && mayAnswer(judge, finding));
}

/** `findings` are the phase's; `repeated` are the ids that the report lists again. */
export function closeOnEvidence(
  judge: string,
  report: Report,
  findings: readonly Finding[],
  repeated: ReadonlySet<string>,
): Closing {
  const byId = new Map(findings.map((finding) => [finding.id, finding]));
  const own = findings.filter(
    ({ agent, status, id }) => agent === judge && status === 'open' && !repeated.has(id),
  );
  const evidence = new Map(report.verification ? verifiedSince(report, own) : []);
  const answered = new Set<string>();
  const warnings: string[] = [];
  for (const { id, status, evidence: given } of report.resolutions) {
    const finding = byId.get(id);
    answered.add(id);
    if (!finding) warnings.push(`This phase has no finding ${id}.`);
    else if (finding.status !== 'open') continue;
    else if (!mayAnswer(judge, finding)) warnings.push(`${id} stays open: it is not for ${judge} to close.`);
    else if (status === 'open') evidence.delete(id);
    else if (repeated.has(id)) warnings.push(`${id} stays open: the report resolves it and also lists it.`);
    else evidence.set(id, given);
  }
  return {
    closed: [...evidence].map(([id, reason]) => ({
      kind: 'disposition',
      id,
      disposition: 'fixed',
      reason,
      auto: true,
    })),
    unaddressed: own.flatMap(({ id }) => (evidence.has(id) || answered.has(id) ? [] : id)),
    warnings,
  };
}

/** A verification covers the whole phase, so one without gaps answers for all that its author found before. */
function verifiedSince(report: Report, own: readonly Finding[]): [string, string][] {
  const hasGaps = report.findings.some(
    (finding) => finding.class === 'missing' || finding.class === 'partial',
  );
  if (!hasGaps)
    return own.map(({ id }) => [id, `A later verification no longer finds it (${report.verdict})`]);
  const gaps = new FindingIndex(own);
  return closedGaps(report).flatMap((summary) => {
    const named = { class: 'missing', severity: 'high', where: null, summary } as const;
    const gap = gaps.same(named) ?? gaps.alike(named)[0];
    return gap ? [[gap.id, 'A later verification lists it under gaps_closed']] : [];
  });
}
