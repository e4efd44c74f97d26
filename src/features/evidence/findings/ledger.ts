// The ledger as it stands: every row folded, in order, into verdicts and findings with a status.
import { type Disposition, isSerious, type Observation, worstFirst } from '../../../planning/finding-terms';
import {
  type DispositionRow,
  type FindingRow,
  findingsPath,
  type MalformedLine,
  type Origin,
  type ProofRow,
  readFindingRows,
  type VerdictRow,
} from '../../../planning/findings-file';
import { archivedPhaseFolders, phaseFolders } from '../../../planning/phase-folders';
import { leadingPhaseId, type PhaseId, toPhaseId } from '../../../planning/phase-id';
import type { Phase } from '../../../planning/phases';
import { versionKey } from '../../../planning/roadmap/milestones';
import type { Tree } from '../../../planning/tree';

export type FindingStatus = 'open' | Disposition;

interface Placed {
  /** The number that its phase has now. */
  readonly phase: PhaseId;
  readonly milestone: string | null;
  /** Its phase's folder went into a closed milestone's archive, so the number may be another's by now. */
  readonly archived: boolean;
  readonly agent: string;
  readonly ts: string;
}

export interface Finding extends Observation, Placed {
  readonly id: string;
  readonly status: FindingStatus;
  /** The row that gave it its status. Undefined while it is open. */
  readonly disposal: DispositionRow | undefined;
  readonly proof: ProofRow | undefined;
  /** The latest verdict that listed it. */
  readonly verdictId: string;
  /** Its line in the ledger. */
  readonly line: number;
}

export type Verdict = Omit<VerdictRow, 'phase'> & Placed;

export interface Findings {
  readonly path: string;
  /** Oldest first. */
  readonly verdicts: readonly Verdict[];
  readonly findings: readonly Finding[];
  /** Any of them may hide an open finding, of any phase, so they are never read as a pass. */
  readonly malformed: readonly MalformedLine[];
}

export function readFindings(tree: Tree): Findings {
  return tree.cached(fold);
}

/** The verdicts and findings of one phase, with every malformed line of the ledger. */
export function phaseFindings(tree: Tree, phase: Phase): Findings {
  const all = readFindings(tree);
  const isOwn = (entry: Placed): boolean =>
    entry.phase === phase.id && (!entry.archived || phase.folder?.archivedIn !== undefined);
  return { ...all, verdicts: all.verdicts.filter(isOwn), findings: all.findings.filter(isOwn) };
}

/** The open critical and high findings, which keep the phase from closing. The worst first. */
export function blockingFindings(tree: Tree, phase: Phase): Finding[] {
  return worstFirst(phaseFindings(tree, phase).findings.filter((one) => isOpen(one) && isSerious(one)));
}

export function isOpen({ status }: Finding): boolean {
  return status === 'open';
}

/** Findings that a person reported in a UAT stand in the ledger under this name. */
export const UAT_AGENT = 'uat';

const REVISE =
  'Revise the plans and have them checked again; once they are built, the reviewer or verifier can answer for it';
const MENDING = new Map([
  ['pan-plan-checker', REVISE],
  ['pan-design-checker', REVISE],
  ['pan-cross-reviewer', 'Mend it and have pan-reviewer look again'],
  ['pan-meta-reviewer', 'Mend it and have pan-reviewer look again'],
  ['pan-hardener', 'Mend it and run /pan:review-deep again'],
  [
    UAT_AGENT,
    'Plan its mending with /pan:plan-phase --gaps; once that is built, try it again with /pan:verify-phase --uat',
  ],
]);

/** What to do about an open finding, as a remedy. */
export function wayOut({ id, agent }: Pick<Finding, 'id' | 'agent'>): string {
  const mend = MENDING.get(agent) ?? `Mend it and have ${agent} look again`;
  return `${mend}. If the user accepts it as it is, run: pan-tools findings dispose ${id} --as deferred --reason "why"`;
}

const REOPENED = { status: 'open', disposal: undefined } as const;

function fold(tree: Tree): Findings {
  const path = findingsPath(tree);
  const { rows, malformed } = readFindingRows(tree);
  const place = placer(tree);
  const verdicts: Verdict[] = [];
  const findings = new Map<string, Finding>();
  const update = (finding: Finding, change: Partial<Finding>): void => {
    findings.set(finding.id, { ...finding, ...change });
  };

  for (const { row, ts, line } of rows) {
    if (row.kind === 'verdict') {
      verdicts.push({ ...row, ...place(row), ts });
      const reopened = new Set(row.reopened);
      for (const finding of row.finding_ids.flatMap((id) => findings.get(id) ?? [])) {
        const opens = finding.status === 'fixed' || reopened.has(finding.id);
        update(finding, { verdictId: row.verdict_id, ...(opens && REOPENED) });
      }
      continue;
    }
    const known = findings.get(row.id);
    if (row.kind === 'finding') {
      findings.set(row.id, findingFrom(row, place(row), known ?? { ts, line }));
    } else if (!known)
      malformed.push({ file: path, line, problem: `no line above it holds finding ${row.id}` });
    else if (row.kind === 'proof') update(known, { proof: row, ...(known.status === 'fixed' && REOPENED) });
    else update(known, { status: row.disposition, disposal: row });
  }

  // A finding whose own line was cut out would otherwise just be gone.
  for (const { row, line } of malformed.length === 0 ? rows : []) {
    const lost = row.kind === 'verdict' ? row.finding_ids.find((id) => !findings.has(id)) : undefined;
    if (lost) malformed.push({ file: path, line, problem: `it lists finding ${lost}, which no line holds` });
  }
  return {
    path,
    verdicts,
    findings: [...findings.values()],
    malformed: malformed.sort((a, b) => a.line - b.line),
  };
}

/** A restated finding keeps its history. The keys are spelt out because spreading doubles the time of a fold. */
function findingFrom(
  row: FindingRow,
  { phase, milestone, archived, agent }: Omit<Placed, 'ts'>,
  { ts, line, status = 'open', disposal, proof }: Pick<Finding, 'ts' | 'line'> & Partial<Finding>,
): Finding {
  const { id, severity, where, summary, verdict_id: verdictId } = row;
  return {
    id,
    class: row.class,
    severity,
    where,
    summary,
    phase,
    milestone,
    archived,
    agent,
    verdictId,
    ts,
    line,
    status,
    disposal,
    proof,
  };
}

/** Rows keep the number that their phase had when they were written, so the slug is asked first. */
function placer(tree: Tree): (origin: Origin) => Omit<Placed, 'ts'> {
  const bySlug = new Map<string | undefined, PhaseId | undefined>();
  for (const { slug, id } of phaseFolders(tree))
    if (slug) bySlug.set(slug, bySlug.has(slug) ? undefined : id);
  const archive = new Set(
    archivedPhaseFolders(tree).map(({ archivedIn = '', id }) => `${versionKey(archivedIn)} ${id}`),
  );
  return ({ phase, phase_slug: slug, milestone, agent }) => {
    const written = leadingPhaseId(phase) ?? toPhaseId(phase);
    const archived = archive.has(`${versionKey(milestone ?? '')} ${written}`);
    return { phase: (archived ? undefined : bySlug.get(slug)) ?? written, milestone, archived, agent };
  };
}
