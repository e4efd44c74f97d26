// One verdict from the reviewer, the hardener and the meta-reviewer.
import { isSerious, type Observation, type Severity, worstFirst } from '../../../planning/finding-terms';
import type { Phase } from '../../../planning/phases';
import { countBy } from '../../../text/groups';
import { renderTable } from '../../../text/tables';
import { renderFrontmatter } from '../../../text/yaml-render';
import { clusterFindings } from './clusters';
import { type Source, type SourcedFinding, type SourceReport, SOURCES } from './deep-sources';

/** The worst open finding sets the verdict. */
const LADDER = {
  critical: 'block',
  high: 'review_required',
  medium: 'fix_before_merge',
  low: 'ok_with_minor',
  info: 'ok',
} as const satisfies Record<Severity, string>;

export interface MergedFinding extends Observation {
  readonly sources: readonly Source[];
  readonly ids: readonly string[];
}

/** A disagreement between judges. It lowers nothing: a person settles it. */
export interface Conflict {
  readonly kind: 'dispute' | 'severity';
  readonly ids: readonly string[];
  readonly finding: string | null;
  readonly detail: string;
}

export interface DeepReview {
  readonly phase: string;
  readonly verdict: (typeof LADDER)[Severity];
  readonly coverage: {
    readonly total: number;
    readonly by_source: Record<string, number>;
    readonly by_severity: Record<string, number>;
    /** Findings that were mended, or that someone disposed of. */
    readonly settled: number;
    readonly missing: readonly Source[];
    /** Reports that the ledger, and so the gate, has not seen. */
    readonly unrecorded: readonly string[];
  };
  readonly conflicts: readonly Conflict[];
  readonly findings: readonly MergedFinding[];
}

const idsOf = (members: readonly SourcedFinding[]): string[] => members.flatMap(({ id }) => id ?? []);

export function mergeReviews(phase: Phase, reports: readonly SourceReport[]): DeepReview {
  const open = reports.map(({ findings }) => findings.filter(({ status }) => status === 'open'));
  const faults = clusterFindings(open).map(({ members }) => worstFirst(members));
  const findings = worstFirst(
    faults.flatMap((members) =>
      members.slice(0, 1).map(({ class: kind, severity, where, summary }) => ({
        severity,
        class: kind,
        where,
        summary,
        sources: members.map(({ source }) => source),
        ids: idsOf(members),
      })),
    ),
  );
  return {
    phase: phase.padded,
    verdict: LADDER[findings[0]?.severity ?? 'info'],
    coverage: {
      total: findings.length,
      by_source: Object.fromEntries(reports.map(({ source }, index) => [source, open[index]?.length ?? 0])),
      by_severity: countBy(findings, 'severity'),
      settled: reports.flatMap((report) => report.findings).length - open.flat().length,
      missing: SOURCES.filter(
        (source) => source !== 'cross' && !reports.some((report) => report.source === source),
      ),
      unrecorded: reports.filter(({ isRecorded }) => !isRecorded).map(({ path }) => path),
    },
    conflicts: [...disputes(reports), ...faults.flatMap(severityConflict)],
    findings,
  };
}

function disputes(reports: readonly SourceReport[]): Conflict[] {
  const byId = new Map(reports.flatMap(({ findings }) => findings).map((finding) => [finding.id, finding]));
  return reports
    .flatMap((report) => report.disputes)
    .flatMap(({ id, reason }) => {
      const finding = id ? byId.get(id) : undefined;
      if (finding && finding.status !== 'open') return [];
      return { kind: 'dispute', ids: id ? [id] : [], finding: finding?.summary ?? null, detail: reason };
    });
}

/** Only a difference that decides whether the phase may close is worth a person's time. */
function severityConflict(members: readonly SourcedFinding[]): Conflict[] {
  if (members.every(isSerious) || !members.some(isSerious)) return [];
  const detail = members.map(({ source, severity }) => `${source} says ${severity}`).join(', ');
  return [{ kind: 'severity', ids: idsOf(members), finding: members[0]?.summary ?? null, detail }];
}

export function renderDeepReview({ phase, verdict, coverage, conflicts, findings }: DeepReview): string {
  const table = (columns: readonly string[], rows: readonly string[][]): string =>
    rows.length > 0 ? renderTable(columns, rows) : 'None.';
  const counts = Object.entries(coverage.by_source).map(([source, count]) => `${source} ${count}`);
  const notes = [
    `Open findings by source: ${counts.join(', ')}. Settled already: ${coverage.settled}.`,
    ...(coverage.missing.length > 0 ? [`No report from: ${coverage.missing.join(', ')}.`] : []),
    ...(coverage.unrecorded.length > 0
      ? [`Not in the ledger, so not seen by the gate: ${coverage.unrecorded.join(', ')}.`]
      : []),
  ];
  return `${renderFrontmatter({ type: 'deep-review', version: 1, phase, verdict })}
# Deep review of phase ${phase}

**Verdict:** ${verdict}

${notes.join('\n')}

## Findings

${table(
  ['Severity', 'Where', 'Finding', 'Found by', 'Ids'],
  findings.map(({ severity, where, summary, sources, ids }) => [
    severity,
    where ?? '',
    summary,
    sources.join(', '),
    ids.join(', '),
  ]),
)}

## Where the judges disagree

${table(
  ['Finding', 'Disagreement', 'Ids'],
  conflicts.map(({ finding, detail, ids }) => [finding ?? '', detail, ids.join(', ')]),
)}
`;
}
