// Picks findings out of the ledger, and gives them the form in which verbs answer with them.
import { PanError } from '../../../error';
import type { FindingClass, Severity } from '../../../planning/finding-terms';
import { padPhase, type PhaseId } from '../../../planning/phase-id';
import { findPhase } from '../../../planning/phases';
import { versionKey } from '../../../planning/roadmap/milestones';
import type { Tree } from '../../../planning/tree';
import { closest, didYouMean } from '../../../text/suggest';
import { aligned } from '../../../text/wording';
import { type Finding, type Findings, type FindingStatus, phaseFindings, readFindings } from './ledger';
import { judgeNamed } from './report';

export interface Filter {
  readonly phase?: PhaseId;
  readonly agent?: string;
  readonly status?: FindingStatus;
  readonly class?: FindingClass;
  readonly severity?: Severity;
  readonly milestone?: string;
}

export interface FindingView {
  readonly id: string;
  readonly status: FindingStatus;
  readonly severity: Severity;
  readonly class: FindingClass;
  readonly where: string | null;
  readonly summary: string;
  readonly agent: string;
  readonly phase: string;
  readonly milestone: string | null;
  readonly reason?: string;
  /** The command that was seen to fail because of it. */
  readonly proof?: string;
}

export function selectFindings(tree: Tree, filter: Filter): Finding[] {
  // With a milestone named, or a phase that is gone, the number is taken as the rows have it.
  const phase = filter.phase && !filter.milestone ? findPhase(tree, filter.phase) : undefined;
  const { findings } = phase ? phaseFindings(tree, phase) : readFindings(tree);
  const agent = filter.agent && judgeNamed(filter.agent);
  const fits = (wanted: string | undefined, actual: string): boolean => !wanted || wanted === actual;
  return findings.filter(
    (finding) =>
      fits(filter.phase, finding.phase) &&
      fits(agent, finding.agent) &&
      fits(filter.status, finding.status) &&
      fits(filter.class, finding.class) &&
      fits(filter.severity, finding.severity) &&
      fits(filter.milestone && versionKey(filter.milestone), versionKey(finding.milestone ?? '')),
  );
}

/** The open ones. A person's check that was put off is still to be made, so asking for checks gives it too. */
export function selectUnsettled(tree: Tree, filter: Filter): Finding[] {
  return selectFindings(tree, filter).filter(
    ({ status }) => status === 'open' || (status === 'deferred' && filter.class === 'human'),
  );
}

const findingsById = (tree: Tree): Map<string, Finding> =>
  new Map(readFindings(tree).findings.map((finding) => [finding.id, finding]));

export function requireFinding(tree: Tree, id: string): Finding {
  const byId = tree.cached(findingsById);
  const finding = byId.get(id.toLowerCase());
  if (finding) return finding;
  const suggestion = closest(id, byId.keys());
  throw new PanError('finding_not_found', `There is no finding ${id}.${didYouMean(suggestion)}`, {
    remedy: 'Run "pan-tools findings list --raw" to see the ids.',
    data: { id },
  });
}

export function viewOf(finding: Finding): FindingView {
  const { id, status, severity, where, summary, agent, milestone } = finding;
  return {
    id,
    status,
    severity,
    class: finding.class,
    where,
    summary,
    agent,
    phase: padPhase(finding.phase),
    milestone,
    reason: finding.disposal?.reason || undefined,
    proof: finding.proof?.command,
  };
}

export function findingsTable(findings: readonly FindingView[], indent = ''): string {
  const row = ({ id, status, severity, where, summary, reason }: FindingView): string[] => [
    id,
    status,
    severity,
    `${where ? `${where}: ` : ''}${summary}${reason ? ` (${reason})` : ''}`,
  ];
  return aligned(findings.map(row), indent);
}

/** A report for people, with the ledger's unreadable lines under it. */
export function withMalformed(text: string, malformed: Findings['malformed']): string {
  return [
    text,
    ...malformed.map(({ file, line, problem }) => `${file}, line ${line}, cannot be read: ${problem}.`),
  ].join('\n');
}
