// The moves from built plans to a closed phase: review, verification, and the gate.
import { join } from 'node:path';
import { spell } from '../../../content/spelling';
import { setting } from '../../../planning/config';
import { outdatedBy } from '../../../planning/outdated';
import type { Phase } from '../../../planning/phases';
import type { PhasePlan } from '../../../planning/plan';
import { isSubmitted } from '../../../planning/plan-marks';
import { objectionsPath, openQuestion } from '../../../planning/questions';
import { readPhaseVerification, type Verification } from '../../../planning/verification';
import { fileFacts } from '../../../platform/files';
import { isRepository } from '../../../platform/git';
import { shellWord } from '../../../text/shell-words';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { verificationFreshness } from '../../evidence/changes/freshness';
import { isHumanApproved } from '../../evidence/findings/approval';
import { blockingFindings, phaseFindings, UAT_AGENT } from '../../evidence/findings/ledger';
import { judgeStanding, type Standing } from '../../evidence/findings/standing';
import { engineCall, type Move, start, type Step } from './move';
import { blocking, referToUser, settleObjection } from './open-findings';
import { planGaps } from './planning';

const ALLOWED_REVIEWS = 3;

function hasVerdict(verification: Verification | undefined): boolean {
  return (verification?.status ?? 'pending') !== 'pending';
}

function judgeMove(action: Move['action'], phase: Phase, reason: string, step: Step): Move {
  return { action, reason, command: `/pan:exec-phase ${phase.number}`, step };
}

/** Undefined once the review is behind us. A phase that was verified before PAN reviewed it needs none. */
export function reviewWork(
  context: ReadContext,
  phase: Phase,
  plans: readonly PhasePlan[],
): Move | undefined {
  const review = judgeStanding(context, phase, 'pan-reviewer');
  const again = (reason: string): Move =>
    judgeMove('execute', phase, reason, {
      name: 'review',
      agents: [start(context, 'reviewer', `Review phase ${phase.number}.`, phase.number)],
    });
  if (review.outcome === undefined)
    return hasVerdict(readPhaseVerification(context.tree, phase))
      ? undefined
      : again('Every plan is done, and the code has not been reviewed.');
  if (!review.coversPlans) return again('More was built since the review.');

  const serious = blocking(review.open);
  if (serious.length === 0) return undefined;
  const objection = openQuestion(context.tree, objectionsPath(context.tree, phase));
  // Once the user has let a disputed finding pass, the objection is settled.
  if (objection?.findings?.every((id) => serious.some((finding) => finding.id === id))) {
    return judgeMove(
      'execute',
      phase,
      'An executor disputes the review.',
      settleObjection(context, phase, serious, objection.text),
    );
  }
  if (!review.coversCode() || wasEditedWithoutGit(context, plans, review.reportPath))
    return again(`The code was changed in answer to review ${review.failures}.`);
  const mender = start(
    context,
    'executor',
    `Mend the review's findings on phase ${phase.number}.`,
    phase.number,
  );
  const step =
    review.failures < ALLOWED_REVIEWS
      ? { name: 'mend_findings', agents: [mender] }
      : referToUser(context, serious, mender);
  return judgeMove(
    'execute',
    phase,
    `Review ${review.failures} left ${counted(serious.length, 'serious finding')}.`,
    step,
  );
}

/** With no git there is no fingerprint, so the dates of the plans' files have to tell. */
function wasEditedWithoutGit({ project }: ReadContext, plans: readonly PhasePlan[], since: string): boolean {
  const changedAt = (path: string): number => fileFacts(join(project.dir, path))?.modifiedMs ?? 0;
  return (
    !isRepository(project) &&
    plans.some(({ filesModified }) => filesModified.some((path) => changedAt(path) > changedAt(since)))
  );
}

export function verifyWork(
  context: ReadContext,
  phase: Phase,
  plans: readonly PhasePlan[],
  evenIfOff: boolean,
): Move {
  const verification = readPhaseVerification(context.tree, phase);
  if (!verification && !evenIfOff && !setting(context.tree, 'workflow.verifier'))
    return complete(context, phase, 'Every plan is done, and verification is turned off.');
  const standing = judgeStanding(context, phase, 'pan-verifier');
  const lack = verification
    ? whyOutdated(context, phase, plans, verification, standing)
    : 'has not been verified';
  if (!verification || lack) {
    const agents = [start(context, 'verifier', `Verify phase ${phase.number}.`, phase.number)];
    return judgeMove('verify', phase, `Phase ${phase.number} ${lack}.`, { name: 'verify', agents });
  }
  // Only a recorded verification is tied to the code, and an approval needs that of any.
  const needsRecord = plans.some(isSubmitted) || verification.status === 'human_needed';
  if (
    needsRecord &&
    standing.report === 'unrecorded' &&
    !isHumanApproved(context.tree, phase, verification)
  ) {
    const run = [
      engineCall(context, `findings record --phase ${phase.number} --file ${shellWord(verification.path)}`),
    ];
    return judgeMove('verify', phase, 'The verification was written, but never recorded.', {
      name: 'record_verification',
      run,
    });
  }
  if (verification.status === 'gaps_found')
    return planGaps(context, phase, `The verification found gaps: see ${verification.path}.`);
  const afterUat = mendWhatTheUserFound(context, phase);
  if (afterUat) return afterUat;
  if (verification.status === 'human_needed' && !isHumanApproved(context.tree, phase, verification)) {
    return judgeMove(
      'verify',
      phase,
      'The verification needs a person.',
      askForApproval(context, phase, verification),
    );
  }
  return complete(context, phase, `Phase ${phase.number} is verified, and the gate has yet to pass it.`);
}

/** Only the user can say that what they reported is gone, so after one round of mending it is their turn again. */
function mendWhatTheUserFound(context: ReadContext, phase: Phase): Move | undefined {
  const reported = blockingFindings(context.tree, phase).filter(({ agent }) => agent === UAT_AGENT);
  if (reported.length === 0) return undefined;
  const issues = `The user reported ${counted(reported.length, 'serious issue')}`;
  const lastLook = phaseFindings(context.tree, phase).verdicts.findLast(
    ({ agent }) => agent === 'pan-verifier',
  );
  if (reported.some(({ ts }) => ts >= (lastLook?.ts ?? ''))) return planGaps(context, phase, `${issues}.`);
  return {
    action: 'stop',
    command: `/pan:verify-phase ${phase.number} --uat`,
    reason: `${issues}, and has not tried the mended work.`,
  };
}

function whyOutdated(
  context: ReadContext,
  phase: Phase,
  plans: readonly PhasePlan[],
  verification: Verification,
  standing: Standing,
): string | undefined {
  if (!hasVerdict(verification)) return 'has a verification without a verdict';
  const changes = outdatedBy(verification);
  if (changes.length > 0) return `was verified before ${changes.join(', and ')}`;
  // Without a recorded verdict, only the plans themselves show that gaps have been worked on since.
  const builtSince = standing.outcome
    ? !standing.coversPlans
    : verification.status === 'gaps_found' && plans.some(({ closesGaps }) => closesGaps);
  if (builtSince) return 'has plans that its verification did not see';
  return verificationFreshness(context, phase, verification).state === 'stale'
    ? 'has changed since it was verified'
    : undefined;
}

function askForApproval(context: ReadContext, phase: Phase, { path, humanChecks }: Verification): Step {
  const checks = humanChecks.map(
    ({ test, expected }, index) => `${index + 1}. ${test}${expected ? ` Expected: ${expected}` : ''}`,
  );
  const approve = engineCall(
    context,
    `findings dispose --phase ${phase.number} --open --class human --as decision --reason '<what they saw>'`,
  );
  return {
    name: 'approve_verification',
    ask: `Please try what only a person can check, and say whether it is right:\n${checks.join('\n') || `See ${path}.`}`,
    after: `If all is right, run \`${approve}\`. If not, stop, and tell them to type ${spell(`/pan:verify-phase ${phase.number} --uat`)}.`,
  };
}

function complete(context: ReadContext, phase: Phase, reason: string): Move {
  return judgeMove('complete_phase', phase, reason, {
    name: 'complete_phase',
    run: [engineCall(context, `phase complete ${phase.number} --short`)],
  });
}
