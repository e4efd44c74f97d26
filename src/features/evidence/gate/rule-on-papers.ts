import { openGaps } from '../../../planning/verification-verdict';
import { lineOfKey } from '../../../text/frontmatter';
import { counted } from '../../../text/wording';
import { approvalCommand } from '../findings/approval';
import { wayOut } from '../findings/ledger';
import type { Papers } from './papers';
import { notChecked, type Reason, type ReasonCode, type Ruling } from './verdict';

export function ruleOnPlans({ phase, place, plans, unfinished, unclosed }: Papers): Ruling {
  const fact = `${plans.length - unfinished.length} of ${plans.length} have a summary`;
  if (plans.length === 0) {
    const message = `Phase ${phase.number} has no plans.`;
    return {
      fact: 'none',
      reasons: [{ code: 'no_plans', message, ...place, remedy: `Run /pan:plan-phase ${phase.number}.` }],
    };
  }
  const reasons = unfinished.map(({ id, path, summaryPath }): Reason => ({
    code: 'missing_summary',
    message: `Plan ${id} has ${summaryPath ? 'an empty' : 'no'} summary.`,
    file: summaryPath ?? path,
    line: 1,
    remedy: `${summaryPath ? 'Delete that file, then run' : 'Run'} /pan:exec-phase ${phase.number} to finish the plan.`,
  }));
  const leftOpen = unclosed.map(({ id, path, summaryPath }): Reason => ({
    code: 'missing_summary',
    message: `Plan ${id} has a summary, but was never closed.`,
    file: summaryPath ?? path,
    line: 1,
    remedy: `Run: pan-tools plan close ${id}`,
  }));
  return { fact, reasons: [...reasons, ...leftOpen] };
}

export function ruleOnRequirements({ phase, place, plans, coverage }: Papers): Ruling {
  const { required, unclaimed, isDeclared } = coverage;
  if (plans.length === 0) return notChecked('there are no plans');
  if (!isDeclared && unclaimed.length > 0) return notChecked('no plan has a "requirements" key');
  const reasons = unclaimed.map((id): Reason => ({
    code: 'requirement_unclaimed',
    message: `${id} belongs to this phase, but no plan claims it.`,
    ...place,
    remedy: `Plan it with /pan:plan-phase ${phase.number} --gaps, add it to "requirements" in the plan that delivered it, or move it to another phase.`,
  }));
  return { fact: `${required.length - unclaimed.length} of ${required.length} claimed by a plan`, reasons };
}

export function ruleOnVerification(papers: Papers, isRequired: boolean): Ruling {
  const { phase, verification, verificationPath: file, isApproved, awaitsAPerson } = papers;
  const verify = `Run /pan:verify-phase ${phase.number}.`;
  const refused = (fact: string, code: ReasonCode, message: string, remedy: string, line = 1): Ruling => ({
    fact,
    reasons: [{ code, message, file, line, remedy }],
  });
  if (!verification)
    return isRequired
      ? refused('none', 'no_verification', `Phase ${phase.number} has not been verified.`, verify)
      : notChecked('workflow.verifier is off');

  const { status, frontmatter } = verification;
  const line = lineOfKey(frontmatter, 'status');
  const closeGaps = `Run /pan:plan-phase ${phase.number} --gaps, then /pan:exec-phase ${phase.number}.`;
  if (!status) {
    const [problem] = frontmatter.problems;
    const why = problem?.message ?? 'its frontmatter needs a status of passed, gaps_found or human_needed';
    return refused(
      'unreadable',
      'verification_unreadable',
      `The verification cannot be read: ${why}.`,
      verify,
      problem?.line ?? line,
    );
  }
  if (status === 'pending')
    return refused(status, 'no_verification', 'The verification is still pending.', verify, line);
  // Other tools pass a phase whose gaps are "deferred" or "accepted".
  const open = openGaps(verification).filter(
    (gap) => status === 'gaps_found' || /^(?:fail|partial|open|missing|$)/i.test(gap.status ?? ''),
  );
  if (status === 'gaps_found' || open.length > 0) {
    const opening =
      status === 'gaps_found'
        ? 'The verification found gaps'
        : `The verification says ${status}, yet lists open gaps`;
    const listed = open.map(({ truth }) => truth).join('; ');
    return refused(
      'gaps_found',
      'verification_failed',
      `${opening}${listed && `: ${listed}`}.`,
      closeGaps,
      line,
    );
  }
  if (isApproved) return { fact: 'approved by a person' };
  if (status === 'passed' && !awaitsAPerson) return { fact: status };
  const remedy = `Go through them with /pan:verify-phase ${phase.number} --uat. Or, once the user has made them and approves, run: ${approvalCommand(phase)}`;
  return refused(
    'human_needed',
    'human_needed_unapproved',
    `The ${status === 'passed' ? 'file says passed, but the recorded ' : ''}verification leaves checks to a person, and no one has approved them.`,
    remedy,
    line,
  );
}

export function ruleOnFindings({ ledger, blocking, unrecorded }: Papers): Ruling {
  const open = blocking.map((finding): Reason => {
    const [, file, line = '1'] = /^([^\s:]+\.\w+)(?::(\d+))?/.exec(finding.where ?? '') ?? [];
    return {
      code: 'open_findings',
      message: `The ${finding.severity} finding ${finding.id} is open: ${finding.summary}`,
      file: file ?? ledger.path,
      line: file ? Number(line) : finding.line,
      remedy: wayOut(finding),
    };
  });
  const unreadable = ledger.malformed.map(({ file, line, problem }): Reason => ({
    code: 'open_findings',
    message: `This line of the ledger may hide an open finding: ${problem}.`,
    file,
    line,
    remedy: 'Mend the line, or restore it from git.',
  }));
  const unheard = unrecorded.map((found): Reason => ({ code: 'open_findings', ...found }));
  const fact = `${open.length + unheard.length} critical or high open${unreadable.length > 0 ? `, ${counted(unreadable.length, 'line')} unreadable` : ''}`;
  return { fact, reasons: [...open, ...unheard, ...unreadable] };
}
