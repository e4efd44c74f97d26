// Several reviews of the same code, merged: what only one of them saw is as a rule not there.
import { isSerious, type Observation, type Outcome, worstFirst } from '../../../planning/finding-terms';
import {
  type Judgement,
  type ReportedFinding,
  type Resolution,
  VERDICT_CONTRACT,
} from '../../../planning/verdict';
import { renderTable } from '../../../text/tables';
import type { Report } from '../findings/report';
import { clusterFindings } from './clusters';

export interface VotedFinding extends Observation {
  readonly votes: number;
}

export interface Vote {
  readonly passes: number;
  readonly quorum: number;
  readonly verdict: 'PASS' | 'PASS_WITH_WARNINGS' | 'NEEDS_FIXES';
  readonly outcome: Outcome;
  readonly findings: readonly VotedFinding[];
  /** Those that fell short of the quorum. */
  readonly dropped: readonly VotedFinding[];
  readonly resolutions: readonly Resolution[];
}

export function countVotes(passes: readonly Judgement[], quorum: number): Vote {
  const voted = worstFirst(
    clusterFindings(passes.map(({ findings }) => findings)).flatMap(({ members }) => agreed(members)),
  );
  const findings = voted.filter(({ votes }) => votes >= quorum);
  const fails =
    findings.some(isSerious) ||
    (findings.length > 0 && passes.filter(({ outcome }) => outcome === 'fail').length >= quorum);
  return {
    passes: passes.length,
    quorum,
    verdict: fails ? 'NEEDS_FIXES' : findings.length > 0 ? 'PASS_WITH_WARNINGS' : 'PASS',
    outcome: fails ? 'fail' : 'pass',
    findings,
    dropped: voted.filter(({ votes }) => votes < quorum),
    resolutions: agreedResolutions(passes, quorum),
  };
}

/** The report of middle severity speaks for them all; of two in the middle, the worse. */
function agreed(members: readonly ReportedFinding[]): VotedFinding[] {
  const middle = worstFirst(members)[Math.floor((members.length - 1) / 2)];
  return middle ? [{ ...middle, votes: members.length }] : [];
}

/** A finding is resolved if a quorum says so and outnumbers those who say that it is not. */
function agreedResolutions(passes: readonly Judgement[], quorum: number): Resolution[] {
  const answers = new Map<string, Resolution[]>();
  for (const { resolutions } of passes)
    for (const [id, answer] of new Map(resolutions.map((one) => [one.id, one])))
      answers.set(id, [...(answers.get(id) ?? []), answer]);
  return [...answers].map(([id, given]) => {
    const resolved = given.filter(({ status }) => status === 'resolved');
    const carried = resolved.length >= quorum && 2 * resolved.length > given.length;
    return (
      (carried ? resolved[0] : undefined) ?? {
        id,
        status: 'open',
        evidence: 'Too few passes found it resolved',
      }
    );
  });
}

/** The merged review, as a reviewer would have written it. */
export function renderVote(
  phase: string,
  files: readonly string[],
  passes: readonly Report[],
  vote: Vote,
): string {
  const { verdict, outcome, findings, resolutions } = vote;
  const table = (rows: readonly VotedFinding[]): string =>
    rows.length === 0
      ? 'None.'
      : renderTable(
          ['Votes', 'Severity', 'Where', 'Finding'],
          rows.map((row) => [String(row.votes), row.severity, row.where ?? '', row.summary]),
        );
  // With the passes' signatures in it, the merged text is new exactly when one of them is.
  const sources = passes.map(({ signature }, index) => `${files[index]} (${signature.slice(0, 8)})`);
  const block = {
    contract: VERDICT_CONTRACT,
    agent: 'pan-reviewer',
    phase,
    verdict,
    outcome,
    findings,
    resolutions,
  };
  return [
    `# Review of phase ${phase}`,
    `Merged from ${sources.join(', ')}. A finding needs ${vote.quorum} of ${vote.passes} votes.`,
    `## Findings\n\n${table(findings)}`,
    `## Short of the quorum\n\n${table(vote.dropped)}`,
    `\`\`\`pan-verdict\n${JSON.stringify(block, null, 2)}\n\`\`\`\n`,
  ].join('\n\n');
}
