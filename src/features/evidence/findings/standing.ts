// Where one judge stands on one phase, for deciding what comes next.
import { type Outcome, worstFirst } from '../../../planning/finding-terms';
import type { Phase } from '../../../planning/phases';
import type { ReadContext } from '../../../verb/context';
import { contentFingerprint } from '../changes/fingerprint';
import { verificationFreshness } from '../changes/freshness';
import { type Finding, isOpen, phaseFindings, type Verdict } from './ledger';
import { describeProblem, parseReport, plansSha, type Reporter, reportPath } from './report';

export type Judge = 'pan-plan-checker' | 'pan-reviewer' | 'pan-verifier';

export interface Standing {
  /** Where the judge's report is, or would be. */
  readonly reportPath: string;
  /** Of the file as it is now. */
  readonly report: 'absent' | 'unreadable' | 'unrecorded' | 'recorded';
  /** Why it is unreadable, with its line. */
  readonly problem: string | undefined;
  /** Of the judge's latest recorded verdict on the phase. */
  readonly outcome: Outcome | undefined;
  /** The phase's plans are as they were at that verdict. True where that is not known. */
  readonly coversPlans: boolean;
  /** The code is as it was at that verdict. It asks git. True where that is not known. */
  readonly coversCode: () => boolean;
  /** The judge's failing verdicts in a row, up to the latest. */
  readonly failures: number;
  /** The worst first. */
  readonly open: readonly Finding[];
}

export function judgeStanding(context: ReadContext, phase: Phase, judge: Judge | Reporter): Standing {
  const { tree } = context;
  const path = reportPath(tree, phase, judge);
  const source = tree.files.text(path);
  const parsed = source === undefined ? undefined : parseReport(path, source, judge);
  const report = parsed && !('problem' in parsed) ? parsed : undefined;
  const ledger = phaseFindings(tree, phase);
  const verdicts = ledger.verdicts.filter(({ agent }) => agent === judge);
  const latest = verdicts.at(-1);
  const isRecorded = verdicts.some(({ record_sig }) => record_sig === report?.signature);

  const coversCode = (): boolean => {
    // A verification carries its own stamp, which also knows what a rebase brought in.
    if (report?.verification && report.signature === latest?.record_sig)
      return verificationFreshness(context, phase, report.verification).state !== 'stale';
    return !latest?.fingerprint || latest.fingerprint === (contentFingerprint(context) ?? latest.fingerprint);
  };
  return {
    reportPath: path,
    report: !parsed ? 'absent' : !report ? 'unreadable' : isRecorded ? 'recorded' : 'unrecorded',
    problem: parsed && 'problem' in parsed ? describeProblem(path, parsed) : undefined,
    outcome: latest?.outcome,
    coversPlans: !latest?.plans_sha || latest.plans_sha === plansSha(tree, phase),
    coversCode,
    failures: failuresInARow(verdicts),
    open: worstFirst(ledger.findings.filter((finding) => finding.agent === judge && isOpen(finding))),
  };
}

/** A verdict that only completes the one before it shares its attempt, and is not counted again. */
function failuresInARow(verdicts: readonly Verdict[]): number {
  const failing = verdicts.slice(verdicts.findLastIndex(({ outcome }) => outcome !== 'fail') + 1);
  return new Set(failing.map(({ attempt }) => attempt)).size;
}
