// Whether a person has looked at what a verification says only a person can judge.
import type { Phase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { readPhaseUat, type Uat, uatTally } from '../../../planning/uat';
import type { Verification } from '../../../planning/verification';
import { checkOf, humanFindings } from '../../../planning/verification-verdict';
import { asText } from '../../../text/data';
import { FINGERPRINT_KEY } from '../changes/freshness';
import { wordingOf } from './identity';
import { type Finding, type Findings, isOpen, phaseFindings } from './ledger';

const wording = ({ summary }: { readonly summary: string }): string => wordingOf(checkOf(summary));

function isOpenCheck(finding: Finding): boolean {
  return finding.class === 'human' && isOpen(finding);
}

/** The open checks that a UAT answers for: all but those which the verification lists and the UAT lacks. */
export function checksTriedIn(
  uat: Uat,
  verification: Verification | undefined,
  findings: readonly Finding[],
): Finding[] {
  const untried = new Set(verification?.humanChecks.map(({ test }) => wordingOf(test)));
  for (const { name } of uat.tests) untried.delete(wordingOf(name));
  return findings.filter((finding) => isOpenCheck(finding) && !untried.has(wording(finding)));
}

/** The verdict in the ledger still waits for a person, whatever the verification's file has been changed to say. */
export function awaitsAPerson({ verdicts, findings }: Findings): boolean {
  const recorded = verdicts.findLast(({ agent }) => agent === 'pan-verifier');
  return findings.some(
    ({ class: kind, status, verdictId }) =>
      kind === 'human' && (status === 'open' || status === 'deferred') && verdictId === recorded?.verdict_id,
  );
}

export function isHumanApproved(tree: Tree, phase: Phase, verification: Verification): boolean {
  const { verdicts, findings } = phaseFindings(tree, phase);
  const uat = readPhaseUat(tree, phase);
  // A check that was settled and has been opened again shows that the code changed after the UAT.
  const reopened = new Set(verdicts.flatMap((verdict) => verdict.reopened));
  if (uat && uatTally(uat).accepted) {
    const open = findings.filter(isOpenCheck);
    const tried = checksTriedIn(uat, verification, open).filter(({ id }) => !reopened.has(id));
    if (tried.length === open.length) return true;
  }

  // An approval was given for the code of a recorded verification, and says nothing about another's.
  const recorded = verdicts.findLast(({ agent }) => agent === 'pan-verifier');
  if (
    !recorded ||
    asText(recorded.stamp?.[FINGERPRINT_KEY]) !== asText(verification.frontmatter.data[FINGERPRINT_KEY])
  )
    return false;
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
