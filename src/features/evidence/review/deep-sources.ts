// The reports that a deep review is made of, each with what the ledger knows of its findings.
import { PanError } from '../../../error';
import type { Observation } from '../../../planning/finding-terms';
import type { Phase } from '../../../planning/phases';
import { readBulletFindings } from '../../../planning/review-bullets';
import type { Tree } from '../../../planning/tree';
import { readVerdictBlock } from '../../../planning/verdict';
import { asList, asText, valueAt } from '../../../text/data';
import { oneLine } from '../../../text/lines';
import { scanMarkdown } from '../../../text/markdown';
import { type FindingStatus, phaseFindings } from '../findings/ledger';
import { matchFindings } from '../findings/matching';
import { type Report, reportPath, requireReport } from '../findings/report';
import { reportText } from '../findings/report-file';

export const DEEP_JUDGES = {
  reviewer: 'pan-reviewer',
  hardener: 'pan-hardener',
  cross: 'pan-cross-reviewer',
  meta: 'pan-meta-reviewer',
} as const;
export type Source = keyof typeof DEEP_JUDGES;
export const SOURCES = Object.keys(DEEP_JUDGES) as Source[];

export interface SourcedFinding extends Observation {
  readonly source: Source;
  /** Null if it is not in the ledger. */
  readonly id: string | null;
  readonly status: FindingStatus;
}

export interface Dispute {
  readonly id: string | null;
  readonly reason: string;
}

export interface SourceReport {
  readonly source: Source;
  readonly path: string;
  readonly isRecorded: boolean;
  readonly findings: readonly SourcedFinding[];
  readonly disputes: readonly Dispute[];
}

/** A source that is not named is looked for in the phase's folder, unless another one is named. */
export function readSources(
  tree: Tree,
  phase: Phase,
  named: Readonly<Partial<Record<Source, string>>>,
): SourceReport[] {
  const isChosen = Object.values(named).some(Boolean);
  const reports = SOURCES.flatMap((source) => {
    const own = reportPath(tree, phase, DEEP_JUDGES[source]);
    const path = isChosen ? named[source] : tree.files.kind(own) && own;
    return path ? readSource(tree, phase, source, path) : [];
  });
  if (reports.length > 0) return reports;
  throw new PanError('no_reviews', `Phase ${phase.number} has no review to merge.`, {
    remedy: `Run /pan:review-deep ${phase.number}, or name the reports with --reviewer-file, --hardener-file and --meta-file.`,
  });
}

function readSource(tree: Tree, phase: Phase, source: Source, path: string): SourceReport {
  const agent = DEEP_JUDGES[source];
  const text = reportText(tree, path);
  const document = scanMarkdown(text);
  const bullets = readVerdictBlock(document) ? undefined : readBulletFindings(document);
  const report = bullets ? undefined : requireReport(path, text, agent);
  const objections = (bullets ?? []).filter(({ category }) => category.includes('dispute'));
  const said = report?.findings ?? (bullets ?? []).filter(({ category }) => !category.includes('dispute'));

  const ledger = phaseFindings(tree, phase);
  const isRecorded = ledger.verdicts.some(
    (verdict) => verdict.agent === agent && verdict.record_sig === report?.signature,
  );
  const known = isRecorded ? ledger.findings.filter((finding) => finding.agent === agent) : [];
  const matches = matchFindings(said, known);
  const repeated = new Set(matches.map(({ earlier }) => earlier));
  // A finding that the judge left out of its latest report, and never answered for, is still open.
  const unanswered = known.filter((finding) => finding.status === 'open' && !repeated.has(finding));
  const findings = [...matches, ...unanswered.map((earlier) => ({ report: earlier, earlier }))].map(
    ({ report: { class: kind, severity, where, summary }, earlier }): SourcedFinding => ({
      source,
      id: earlier?.id ?? null,
      status: earlier?.status ?? 'open',
      class: kind,
      severity,
      where,
      summary,
    }),
  );
  const disputes = report
    ? disputesIn(report)
    : objections.map(({ summary }) => ({ id: null, reason: summary }));
  return { source, path, isRecorded, findings, disputes };
}

function disputesIn({ data }: Report): Dispute[] {
  return asList(data.disputes).map((entry) => ({
    id: asText(valueAt(entry, ['id'])) ?? null,
    reason: oneLine(asText(valueAt(entry, ['reason']) ?? entry) ?? ''),
  }));
}
