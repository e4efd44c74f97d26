// A judge's report: where each judge keeps it, and what identifies its text.
import { PanError } from '../../../error';
import type { PlanningDocument } from '../../../planning/document';
import { type Phase, phaseFilePath } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { type Judgement, readVerdictBlock, type ReportProblem } from '../../../planning/verdict';
import { parseVerification, type Verification } from '../../../planning/verification';
import { readVerificationVerdict } from '../../../planning/verification-verdict';
import { sha256 } from '../../../platform/hash';
import { normalized } from '../../../text/lines';
import { scanMarkdown } from '../../../text/markdown';
import { FINGERPRINT_KEY } from '../changes/freshness';

/** Each judge's file in a phase's folder is NN-<kind>.md. */
const REPORT_KINDS = {
  'pan-plan-checker': 'plan-check',
  'pan-design-checker': 'design-check',
  'pan-reviewer': 'review',
  'pan-hardener': 'hardening',
  'pan-meta-reviewer': 'meta-review',
  'pan-cross-reviewer': 'cross-review',
  'pan-verifier': 'verification',
} as const;
export type Reporter = keyof typeof REPORT_KINDS;
export const REPORTERS = Object.keys(REPORT_KINDS) as Reporter[];

export interface Report extends Judgement {
  readonly signature: string;
  readonly verification: Verification | undefined;
}

export function reportPath(tree: Tree, phase: Phase, judge: Reporter): string {
  return phaseFilePath(tree, phase, REPORT_KINDS[judge]);
}

/** "Reviewer" and "pan-reviewer" are one judge. Any other name is kept. */
export function judgeNamed(name: string): string {
  const lower = name.trim().toLowerCase();
  return REPORTERS.find((judge) => judge === `pan-${lower}`) ?? lower;
}

/** `path` is what messages call the text. Without `judge`, the text itself shows whether it is a verification. */
export function parseReport(path: string, source: string, judge?: string): Report | ReportProblem {
  const document = { ...scanMarkdown(source), path };
  const block = judge === 'pan-verifier' ? undefined : readVerdictBlock(document);
  const asVerification = parseVerification(document);
  const isVerification =
    judge === 'pan-verifier' || (!judge && !block && asVerification.frontmatter.data.status !== undefined);
  const verification = isVerification ? asVerification : undefined;
  const judgement = (verification ? readVerificationVerdict(verification) : block) ?? {
    line: Math.max(document.lines.length, 1),
    problem: 'the report does not end with a fenced pan-verdict block',
  };
  return 'problem' in judgement
    ? judgement
    : { ...judgement, signature: signatureOf(document), verification };
}

export function describeProblem(path: string, { line, problem }: ReportProblem): string {
  return `${path}, line ${line}: ${problem}.`;
}

export function requireReport(path: string, source: string, judge?: string): Report {
  const report = parseReport(path, source, judge);
  if (!('problem' in report)) return report;
  const example =
    '{"contract": "1.0", "agent": "pan-reviewer", "phase": "02", "verdict": "NEEDS_FIXES", "outcome": "fail", ' +
    '"findings": [{"class": "defect", "severity": "high", "where": "src/loan.js:12", "summary": "What is wrong"}]}';
  throw new PanError('verdict_unreadable', describeProblem(path, report), {
    remedy:
      judge === 'pan-verifier'
        ? 'Mend that line of the report, and run this again.'
        : `Mend the report and run this again. Its last fenced block, marked pan-verdict, holds JSON such as ${example}`,
    data: { file: path, line: report.line },
  });
}

const STAMP_LINE = new RegExp(`^(?:verified_commit|${FINGERPRINT_KEY}):`);

/** Spacing, line endings and the keys that recording adds do not make another report. */
function signatureOf({ source }: PlanningDocument): string {
  const lines = normalized(source).split('\n');
  const text = lines.filter((line) => !STAMP_LINE.test(line.trimStart())).join(' ');
  return sha256(text.trim().split(/\s+/).join(' ')).slice(0, 16);
}

/** Of the text of the phase's plans, in their order. Neither line endings nor file names count. */
export function plansSha(tree: Tree, phase: Phase): string {
  const texts = phase.plans.map(({ path }) => normalized(tree.files.text(path) ?? '').trimEnd());
  return sha256(JSON.stringify(texts)).slice(0, 16);
}
