// What recording a report answers: short, since a judge reads it, and with the next thing to do if there is one.
import { isSerious, type Outcome } from '../../../planning/finding-terms';
import type { MalformedLine } from '../../../planning/findings-file';
import type { Phase } from '../../../planning/phases';
import { VERDICT_CONTRACT } from '../../../planning/verdict';
import { answerable } from './closing';
import { isOpen } from './ledger';
import type { Recorded } from './record';

export interface Receipt {
  readonly contract: string;
  readonly recorded: boolean;
  readonly duplicate: boolean;
  readonly outdated?: true;
  readonly verdict_id: string;
  readonly agent: string;
  readonly phase: string;
  readonly verdict: string;
  readonly outcome: Outcome;
  readonly attempt: number;
  readonly finding_ids: readonly string[];
  readonly unaddressed: readonly string[];
  readonly closed?: readonly string[];
  readonly reopened?: readonly string[];
  readonly suppressed?: readonly string[];
  readonly warnings?: readonly string[];
  readonly malformed?: readonly MalformedLine[];
  readonly next?: string;
}

const ifAny = <T>(items: readonly T[]): readonly T[] | undefined => (items.length > 0 ? items : undefined);

export function receiptFor(phase: Phase, recorded: Recorded): Receipt {
  const { verdict, duplicate, ledger } = recorded;
  const open = new Set(ledger.findings.filter(isOpen).map(({ id }) => id));
  const unaddressed = verdict.unaddressed.filter((id) => open.has(id));
  return {
    contract: VERDICT_CONTRACT,
    recorded: !duplicate,
    duplicate,
    outdated: recorded.outdated || undefined,
    verdict_id: verdict.verdict_id,
    agent: verdict.agent,
    phase: phase.padded,
    verdict: verdict.verdict,
    outcome: verdict.outcome,
    attempt: verdict.attempt,
    finding_ids: verdict.finding_ids,
    unaddressed,
    closed: ifAny(recorded.closed),
    reopened: ifAny(duplicate ? [] : verdict.reopened),
    suppressed: ifAny(recorded.suppressed),
    warnings: ifAny(recorded.warnings),
    malformed: ifAny(ledger.malformed),
    next: recorded.outdated ? lookAgain(recorded) : answerFor(recorded, new Set(unaddressed)),
  };
}

function lookAgain({ verdict }: Recorded): string {
  if (verdict.agent === 'pan-verifier') {
    return (
      'This verification describes earlier code, so it does not count. Verify the code as it is now, write the whole file ' +
      'afresh with the present time under "verified" and without "verified_commit" or "verified_fingerprint", and record it.'
    );
  }
  return (
    `These are the words of attempt ${verdict.attempt}, and the work has moved on since, so they count for nothing new. ` +
    'Judge it as it is now and rewrite the report. If you have, and every word still holds, run this again with --rechecked "what you looked at".'
  );
}

/** Asks about the judge's own forgotten findings, and about others' that it may close and that would block the phase. */
function answerFor({ verdict, ledger }: Recorded, unaddressed: ReadonlySet<string>): string | undefined {
  const isLastWord = verdict.agent === 'pan-verifier' && verdict.outcome !== 'fail';
  const asked = answerable(verdict.agent, ledger.findings).filter((finding) =>
    finding.agent === verdict.agent ? unaddressed.has(finding.id) : isLastWord && isSerious(finding),
  );
  if (asked.length === 0) return undefined;
  const shown = asked.slice(0, 10).map(({ id, summary }) => `${id} (${summary.slice(0, 160)})`);
  return (
    `Still open from before: ${shown.join('; ')}${asked.length > shown.length ? '; and more' : ''}. Check each. Add those that are mended to ` +
    '"resolutions" in your report, as {"id": "…", "status": "resolved", "evidence": "what you saw"}, and record it again. The rest stay open.'
  );
}
