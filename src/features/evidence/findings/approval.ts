// Whether a person has looked at what a verification says only a person can judge.
import type { Phase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { readPhaseUat, uatTally } from '../../../planning/uat';
import type { Verification } from '../../../planning/verification';
import { checkOf, humanFindings } from '../../../planning/verification-verdict';
import { asText } from '../../../text/data';
import { FINGERPRINT_KEY } from '../changes/freshness';
import { wordingOf } from './identity';
import { type Finding, isOpen, phaseFindings } from './ledger';

export function isHumanApproved(tree: Tree, phase: Phase, verification: Verification): boolean {
  const { verdicts, findings } = phaseFindings(tree, phase);
  const uat = readPhaseUat(tree, phase);
  // A check that was settled and has been opened again shows that the code changed after the UAT.
  const reopened = new Set(verdicts.flatMap((verdict) => verdict.reopened));
  const hasLapsed = findings.some((one) => one.class === 'human' && isOpen(one) && reopened.has(one.id));
  if (uat && uatTally(uat).accepted && !hasLapsed) return true;

  // An approval was given for the code of a recorded verification, and says nothing about another's.
  const recorded = verdicts.findLast(({ agent }) => agent === 'pan-verifier');
  if (
    !recorded ||
    asText(recorded.stamp?.[FINGERPRINT_KEY]) !== asText(verification.frontmatter.data[FINGERPRINT_KEY])
  )
    return false;
  const wording = ({ summary }: { readonly summary: string }): string => wordingOf(checkOf(summary));
  const checks = findings.filter(
    (finding) => finding.class === 'human' && finding.verdictId === recorded.verdict_id,
  );
  const known = new Set(checks.map(wording));
  return checks.every(isApproved) && humanFindings(verification).every((check) => known.has(wording(check)));
}

/** Putting a check off is not doing it. */
function isApproved({ status, disposal }: Finding): boolean {
  return (status === 'decision' || status === 'dismissed') && !disposal?.auto;
}

/** The call that records the user's approval of all of a phase's human checks. */
export function approvalCommand(phase: Phase): string {
  return `pan-tools findings dispose --phase ${phase.number} --open --class human --as decision --reason "what the user checked"`;
}
