// What a milestone carries forward: the findings that were put off, and those that no one has answered.
import { worstFirst } from '../../../planning/finding-terms';
import { comparePhaseIds, padPhase, type PhaseId } from '../../../planning/phase-id';
import { versionKey } from '../../../planning/roadmap/milestones';
import { counted } from '../../../text/wording';
import type { Finding } from './ledger';
import { findingsTable, type FindingView, viewOf } from './selection';

export interface PhaseDebt {
  readonly phase: string;
  readonly deferred: FindingView[];
  readonly open: FindingView[];
}

export interface Debt {
  readonly milestone: string | null;
  readonly phases: PhaseDebt[];
  readonly deferred_count: number;
  readonly open_count: number;
}

/** A finding from before the roadmap named any milestone counts for those that have its phase. */
export function debtOf(
  findings: readonly Finding[],
  milestone: string | undefined,
  ownPhases: ReadonlySet<PhaseId>,
): Debt {
  const belongs = (finding: Finding): boolean =>
    !milestone ||
    (finding.milestone
      ? versionKey(finding.milestone) === versionKey(milestone)
      : ownPhases.has(finding.phase));
  const byPhase = new Map<PhaseId, PhaseDebt>();
  for (const finding of worstFirst(findings.filter(belongs))) {
    if (finding.status !== 'open' && finding.status !== 'deferred') continue;
    const debt = byPhase.get(finding.phase) ?? { phase: padPhase(finding.phase), deferred: [], open: [] };
    debt[finding.status].push(viewOf(finding));
    byPhase.set(finding.phase, debt);
  }
  const phases = [...byPhase].sort(([a], [b]) => comparePhaseIds(a, b)).map(([, debt]) => debt);
  const total = (status: 'deferred' | 'open'): number =>
    phases.reduce((sum, debt) => sum + debt[status].length, 0);
  return {
    milestone: milestone ?? null,
    phases,
    deferred_count: total('deferred'),
    open_count: total('open'),
  };
}

export function describeDebt({ milestone, phases, deferred_count, open_count }: Debt): string {
  return [
    `${milestone ?? 'The project'} carries ${counted(deferred_count, 'deferred finding')} and ${open_count} open.`,
    ...phases.map(
      ({ phase, deferred, open }) => `Phase ${phase}\n${findingsTable([...open, ...deferred], '  ')}`,
    ),
  ].join('\n');
}
