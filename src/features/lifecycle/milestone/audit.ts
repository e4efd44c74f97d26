// A milestone's audit. The integration checker reports what it tried; the engine adds what the books show,
// and the status follows from both.
import { PanError } from '../../../error';
import { findPart } from '../../../planning/milestone-archive';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import type { EditableTree, Tree } from '../../../planning/tree';
import { readPhaseVerification } from '../../../planning/verification';
import { today } from '../../../platform/clock';
import { asList, asText, type Data, type DataRecord, isList, isRecord, valueAt } from '../../../text/data';
import { readFrontmatter } from '../../../text/frontmatter';
import { setFrontmatter, setFrontmatterKeys } from '../../../text/frontmatter-edit';
import type { ReadContext } from '../../../verb/context';
import { contentFingerprint } from '../../evidence/changes/fingerprint';
import { debtOf, type Debt } from '../../evidence/findings/debt';
import { readFindings } from '../../evidence/findings/ledger';
import { isAboutCode } from '../next/open-findings';
import { refuseProblems } from '../problems';
import { type MilestoneScope, unmetRequirements } from './scope';

const AUDIT_VERSION = 1;
const GAP_KINDS = ['requirements', 'integration', 'flows'] as const;
const STATUSES = ['passed', 'gaps_found', 'tech_debt'] as const;
const BY_ENGINE = 'engine';

export interface AuditGap {
  /** Counted from 1 through all kinds. */
  readonly number: number;
  readonly kind: (typeof GAP_KINDS)[number];
  readonly summary: string;
  readonly requirement?: string;
  readonly where?: string;
  readonly missing?: string;
}

export interface AuditStanding {
  readonly path: string;
  readonly state: 'none' | 'unrecorded' | 'outdated' | (typeof STATUSES)[number];
  readonly gaps: readonly AuditGap[];
}

export function auditPath(tree: Tree, version: string): string {
  return (
    findPart(tree, version, 'milestone-audit', tree.root.treeDir) ??
    `${tree.root.treeDir}/${version}-${tree.markdownName('milestone-audit')}`
  );
}

/** What an audit speaks for: these phases, and this code. */
export function auditSubject(context: ReadContext, { phases }: MilestoneScope): string {
  return `${phases.length} phases, code ${contentFingerprint(context) ?? 'unknown'}`;
}

function gapsIn(data: DataRecord): AuditGap[] {
  const gaps = GAP_KINDS.flatMap((kind) =>
    asList(valueAt(data, ['gaps', kind])).map((entry) => {
      const first = (...keys: string[]): string | undefined =>
        keys.map((key) => asText(valueAt(entry, [key]))).find(Boolean);
      const summary = isRecord(entry) ? first('summary', 'issue', 'evidence', 'reason') : asText(entry);
      return {
        kind,
        summary: summary ?? '',
        requirement: first('requirement', 'id'),
        where: first('where'),
        missing: first('missing'),
      };
    }),
  );
  return gaps.map((gap, index) => ({ number: index + 1, ...gap }));
}

/** An audit from another tool has a status but no subject, and is taken at its word. */
export function auditStanding(context: ReadContext, scope: MilestoneScope): AuditStanding {
  const path = auditPath(context.tree, scope.version);
  const source = context.tree.files.text(path);
  if (source === undefined) return { path, state: 'none', gaps: [] };
  const { data } = readFrontmatter(source);
  const status = STATUSES.find((word) => word === asText(data.status)?.toLowerCase());
  const isOutdated = data.subject !== undefined && asText(data.subject) !== auditSubject(context, scope);
  return { path, state: isOutdated ? 'outdated' : (status ?? 'unrecorded'), gaps: gapsIn(data) };
}

export function milestoneDebt(tree: Tree, { version, phases }: MilestoneScope): Debt {
  const own = new Set(phases.map(({ id }) => id));
  // Work after a release is recorded under that release until the next is named, so the phases decide.
  const findings = readFindings(tree).findings.filter(
    (finding) => own.has(finding.phase) && !finding.archived && isAboutCode(finding),
  );
  return { ...debtOf(findings, undefined, own), milestone: version };
}

/** The phases that closed without a verification that passed: forced, or with the verifier off. */
export function unverifiedPhases(tree: Tree, { phases }: MilestoneScope): MilestoneScope['phases'] {
  return phases.filter(
    (phase) => !/^(?:passed|human_needed)$/.test(readPhaseVerification(tree, phase)?.status ?? ''),
  );
}

function readReport(tree: Tree, path: string, subject: string): { source: string; data: DataRecord } {
  const source = tree.files.text(path);
  if (source === undefined)
    throw new PanError('audit_invalid', `There is no ${path}.`, {
      remedy: 'Type /pan:milestone-audit to have it written.',
    });
  const { data, problems } = readFrontmatter(source);
  const faults = [
    ...problems.map(({ line, message }) => `Line ${line}: ${message}`),
    ...GAP_KINDS.filter((kind) => !isList(valueAt(data, ['gaps', kind]))).map(
      (kind) => `gaps.${kind} must be a list, or [].`,
    ),
    ...gapsIn(data).flatMap(({ summary, number }) => (summary ? [] : `Gap ${number} has no summary.`)),
    ...(asList(data.flows_tried).length > 0
      ? []
      : ['flows_tried must list at least one use that was tried.']),
    ...(data.subject !== undefined && asText(data.subject) !== subject
      ? ['It is the audit of earlier code. Audit again, and write the file anew from its template.']
      : []),
  ];
  refuseProblems('audit_invalid', `${path} is not ready.`, faults);
  return { source, data };
}

/** Safe to repeat: what the engine added last time is worked out anew. */
export function recordAudit(
  tree: EditableTree,
  scope: MilestoneScope,
  subject: string,
): DataRecord & { path: string } {
  const path = auditPath(tree, scope.version);
  const { source, data } = readReport(tree, path, subject);
  const reported = asList(valueAt(data, ['gaps', 'requirements'])).filter(
    (gap) => valueAt(gap, ['by']) !== BY_ENGINE,
  );
  const requirementOf = (gap: Data): string | undefined => asText(valueAt(gap, ['requirement']));
  const unmet = unmetRequirements(tree, scope)
    .filter(({ id }) => !reported.some((gap) => requirementOf(gap) === id))
    .map(({ id, text }) => ({ requirement: id, summary: `No phase delivered it: ${text}`, by: BY_ENGINE }));
  const requirementGaps = [...reported, ...unmet];
  const [integration = 0, flows = 0] = ['integration', 'flows'].map(
    (kind) => asList(valueAt(data, ['gaps', kind])).length,
  );

  const unverified = unverifiedPhases(tree, scope);
  const debt = [
    ...unverified.map(({ padded }) => ({
      phase: padded,
      items: ['It closed without a passing verification'],
    })),
    ...milestoneDebt(tree, scope).phases.map(({ phase, open, deferred }) => ({
      phase,
      items: [...open, ...deferred].map(({ id, severity, summary }) => `${id} (${severity}): ${summary}`),
    })),
  ];
  const wanting = new Set(requirementGaps.flatMap((gap) => requirementOf(gap) ?? []));
  const all = new Set([...scope.phases.flatMap((phase) => phaseRequirementIds(tree, phase)), ...wanting]);
  const score = (total: number, short: number): string => `${Math.max(total - short, 0)}/${total}`;
  const keys = {
    audit_version: AUDIT_VERSION,
    milestone: scope.version,
    audited: asText(data.audited) ?? today(),
    subject,
    status:
      requirementGaps.length + integration + flows > 0
        ? 'gaps_found'
        : debt.length > 0
          ? 'tech_debt'
          : 'passed',
    scores: {
      requirements: score(all.size, wanting.size),
      phases: score(scope.phases.length, unverified.length),
      integration: score(Math.max(asList(data.seams_checked).length, integration), integration),
      flows: score(asList(data.flows_tried).length, flows),
    },
    tech_debt: debt,
  };
  const withGaps = setFrontmatter(source, ['gaps', 'requirements'], requirementGaps);
  tree.files.write(path, setFrontmatterKeys(withGaps, Object.entries(keys)));
  return { path, milestone: keys.milestone, status: keys.status, scores: keys.scores };
}
