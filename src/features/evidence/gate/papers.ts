// The evidence that lies in the planning tree. It is quick to read, so a transaction reads it again.
import { readDocument } from '../../../planning/document';
import { isSerious } from '../../../planning/finding-terms';
import { type Phase, phaseDir, phaseFilePath } from '../../../planning/phases';
import { type PhasePlan, readPhasePlans } from '../../../planning/plan';
import { readRoadmap } from '../../../planning/roadmap/roadmap';
import type { Tree } from '../../../planning/tree';
import { readPhaseVerification, type Verification } from '../../../planning/verification';
import type { Located } from '../../../text/located';
import { proseLines } from '../../../text/markdown';
import { isHumanApproved } from '../findings/approval';
import { blockingFindings, type Finding, type Findings, phaseFindings } from '../findings/ledger';
import { parseReport, type Reporter, reportPath } from '../findings/report';
import { type Coverage, requirementCoverage } from '../plans/coverage';

export interface Papers {
  readonly phase: Phase;
  /** Its heading in the roadmap, or else its folder. */
  readonly place: Omit<Located, 'message'>;
  readonly plans: readonly PhasePlan[];
  /** The plans whose summary is missing or empty. */
  readonly unfinished: readonly PhasePlan[];
  readonly coverage: Coverage;
  readonly verification: Verification | undefined;
  readonly verificationPath: string;
  readonly isApproved: boolean;
  readonly ledger: Pick<Findings, 'path' | 'malformed'>;
  readonly blocking: readonly Finding[];
  /** Reviews that may hold a serious finding which the ledger lacks. */
  readonly unrecorded: readonly Located[];
}

export function readPapers(tree: Tree, phase: Phase): Papers {
  const plans = readPhasePlans(tree, phase);
  const verification = readPhaseVerification(tree, phase);
  const roadmap = phase.inRoadmap && readRoadmap(tree);
  const isFinished = ({ summaryPath }: PhasePlan): boolean => {
    const summary = summaryPath === undefined ? undefined : readDocument(tree, summaryPath);
    return summary !== undefined && (summary.from > 0 || proseLines(summary).length > 0);
  };
  return {
    phase,
    place: {
      file: roadmap?.path ?? phaseDir(tree, phase),
      line: (phase.inRoadmap?.section?.heading.index ?? 0) + 1,
    },
    plans,
    unfinished: plans.filter((plan) => !isFinished(plan)),
    coverage: requirementCoverage(tree, phase, plans),
    verification,
    verificationPath: phaseFilePath(tree, phase, 'verification'),
    isApproved: verification?.status === 'human_needed' && isHumanApproved(tree, phase, verification),
    ledger: phaseFindings(tree, phase),
    blocking: blockingFindings(tree, phase),
    unrecorded: REVIEWERS.flatMap((judge) => unrecordedReview(tree, phase, judge) ?? []),
  };
}

const REVIEWERS: readonly Reporter[] = [
  'pan-reviewer',
  'pan-hardener',
  'pan-meta-reviewer',
  'pan-cross-reviewer',
];

function unrecordedReview(tree: Tree, phase: Phase, judge: Reporter): Located | undefined {
  const file = reportPath(tree, phase, judge);
  const source = tree.files.text(file);
  // Reviews from before verdict blocks are for people only.
  if (!source?.includes('pan-verdict')) return undefined;
  const report = parseReport(file, source, judge);
  if ('problem' in report)
    return { file, line: report.line, message: `This review cannot be read: ${report.problem}.` };
  const { verdicts, findings } = phaseFindings(tree, phase);
  if (verdicts.some(({ record_sig }) => record_sig === report.signature)) return undefined;
  const known = new Set(findings.map(({ summary }) => summary));
  const missing = report.findings.find((finding) => isSerious(finding) && !known.has(finding.summary));
  return (
    missing && {
      file,
      line: 1,
      message: `The ledger lacks this review's ${missing.severity} finding: ${missing.summary}`,
    }
  );
}
