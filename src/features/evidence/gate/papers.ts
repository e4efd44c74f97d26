// The evidence that lies in the planning tree. It is quick to read, so a transaction reads it again.
import { readDocument } from '../../../planning/document';
import { type Phase, phaseDir, phaseFilePath } from '../../../planning/phases';
import { type PhasePlanHead, readPlanHeads } from '../../../planning/plan';
import { isLeftUnclosed } from '../../../planning/plan-marks';
import { readRoadmap } from '../../../planning/roadmap/roadmap';
import type { Tree } from '../../../planning/tree';
import { readPhaseVerification, type Verification } from '../../../planning/verification';
import type { Located } from '../../../text/located';
import { proseLines } from '../../../text/markdown';
import { awaitsAPerson, isHumanApproved } from '../findings/approval';
import { blockingFindings, type Finding, type Findings, phaseFindings } from '../findings/ledger';
import { type UnheardReport, unheardReports } from '../findings/unheard';
import { type Coverage, requirementCoverage } from '../plans/coverage';

export interface Papers {
  readonly phase: Phase;
  /** Its heading in the roadmap, or else its folder. */
  readonly place: Omit<Located, 'message'>;
  readonly plans: readonly PhasePlanHead[];
  /** The plans whose summary is missing or empty. */
  readonly unfinished: readonly PhasePlanHead[];
  /** The plans whose summary did not get past `plan close`. */
  readonly unclosed: readonly PhasePlanHead[];
  readonly coverage: Coverage;
  readonly verification: Verification | undefined;
  readonly verificationPath: string;
  readonly isApproved: boolean;
  /** By the ledger. */
  readonly awaitsAPerson: boolean;
  readonly ledger: Pick<Findings, 'path' | 'malformed'>;
  readonly blocking: readonly Finding[];
  /** Reviews that may hold a serious finding which the ledger lacks. */
  readonly unrecorded: readonly UnheardReport[];
}

export function readPapers(tree: Tree, phase: Phase): Papers {
  const plans = readPlanHeads(tree, phase);
  const verification = readPhaseVerification(tree, phase);
  const roadmap = phase.inRoadmap && readRoadmap(tree);
  const isFinished = ({ summaryPath }: PhasePlanHead): boolean => {
    const summary = summaryPath === undefined ? undefined : readDocument(tree, summaryPath);
    return summary !== undefined && (summary.from > 0 || proseLines(summary).length > 0);
  };
  const unfinished = plans.filter((plan) => !isFinished(plan));
  const ledger = phaseFindings(tree, phase);
  return {
    phase,
    place: {
      file: roadmap?.path ?? phaseDir(tree, phase),
      line: (phase.inRoadmap?.section?.heading.index ?? 0) + 1,
    },
    plans,
    unfinished,
    unclosed: plans.filter((plan) => !unfinished.includes(plan) && isLeftUnclosed(tree, plan)),
    coverage: requirementCoverage(tree, phase, plans),
    verification,
    verificationPath: phaseFilePath(tree, phase, 'verification'),
    isApproved: verification?.status === 'human_needed' && isHumanApproved(tree, phase, verification),
    awaitsAPerson: awaitsAPerson(ledger),
    ledger,
    blocking: blockingFindings(tree, phase),
    unrecorded: unheardReports(tree, phase),
  };
}
