import { outdatedBy } from '../../../planning/outdated';
import { isSubmitted } from '../../../planning/plan-marks';
import { lineOfKey } from '../../../text/frontmatter';
import { shellWord } from '../../../text/shell-words';
import { counted } from '../../../text/wording';
import { isProgram } from '../changes/file-kinds';
import { FINGERPRINT_KEY } from '../changes/freshness';
import { firstFew } from '../testing/judge-run';
import type { Fault } from '../testing/run-suites';
import type { CodeEvidence } from './gather';
import type { Papers } from './papers';
import { NO_GIT, notChecked, type Reason, type Ruling } from './verdict';

export function ruleOnFreshness(
  { freshness, hasGit }: CodeEvidence,
  { phase, plans, verification }: Papers,
): Ruling {
  if (!freshness || !verification) return notChecked('there is no verification');
  const changes = outdatedBy(verification);
  if (changes.length > 0) {
    const outdated: Reason = {
      code: 'verification_stale',
      message: `The phase was verified before ${changes.join(', and ')}.`,
      file: verification.path,
      line: lineOfKey(verification.frontmatter, 'outdated_by'),
      remedy: `Run /pan:verify-phase ${phase.number} again.`,
    };
    return { fact: 'outdated', reasons: [outdated] };
  }
  // Only other tools' verifications may lack a fingerprint: ours get one when they are recorded.
  const isUnrecorded = !verification.verifiedCommit && !verification.frontmatter.data[FINGERPRINT_KEY];
  if (hasGit && isUnrecorded && !phase.complete && plans.some(isSubmitted)) {
    const unrecorded: Reason = {
      code: 'verification_stale',
      message: 'The verification was never recorded, so nothing ties it to the code.',
      file: verification.path,
      line: 1,
      remedy: `Run: pan-tools findings record --phase ${phase.number} --file ${shellWord(verification.path)}`,
    };
    return { fact: 'not recorded', reasons: [unrecorded] };
  }
  if (freshness.state === 'unknown')
    return notChecked(
      hasGit ? 'the verification names no commit or fingerprint that this repository has' : NO_GIT,
    );
  if (freshness.state === 'fresh') return { fact: 'the code is as it was verified' };
  const { changedSince } = freshness;
  const reason: Reason = {
    code: 'verification_stale',
    message: `The code changed after it was verified${changedSince.length > 0 ? `: ${firstFew(changedSince)}` : ''}.`,
    file: verification.path,
    line: lineOfKey(verification.frontmatter, 'verified_commit'),
    remedy: `Commit the work, then run /pan:verify-phase ${phase.number} again.`,
  };
  return { fact: 'stale', reasons: [reason] };
}

export function ruleOnPromises({ promises }: CodeEvidence, { phase }: Papers): Ruling {
  const { artifacts, links, broken, unchecked } = promises;
  const total = artifacts.length + links.filter(({ checked }) => checked).length;
  if (total + unchecked.length === 0) return notChecked('no plan promises an artifact or a key link');
  const remedy = `Make it true, or run /pan:plan-phase ${phase.number} --gaps. If the promise itself was wrong, correct it in the plan.`;
  return {
    fact: total > 0 ? `${total - broken.length} of ${total} hold` : 'not checked',
    reasons: broken.map((found) => ({ code: 'reconcile_contradiction', ...found, remedy })),
    unchecked,
  };
}

const SET_COMMAND =
  'If the command is wrong, set another: pan-tools config-set workflow.test_command "COMMAND"';
const FAULT_REMEDIES: Readonly<Record<Fault['kind'], string>> = {
  not_started: `Install what it needs. ${SET_COMMAND}`,
  no_tests: `Write tests that it finds. ${SET_COMMAND}`,
  timed_out:
    'Mend the test that hangs, or allow more seconds: pan-tools config-set workflow.test_timeout 1800',
  flooded: 'Find what prints without end, or choose a quieter reporter.',
  crashed: `See its output with "pan-tools test run", and mend that. ${SET_COMMAND}`,
};

export function ruleOnTests({ tests, configPath }: CodeEvidence, { phase }: Papers): Ruling {
  const { run, command, before, problem, regressions, preexisting } = tests;
  const refused = (fact: string, message: string, remedy: string, file = configPath): Ruling => ({
    fact,
    reasons: [{ code: 'test_failed', message, file, line: 1, remedy }],
  });
  if (!run && command) return notChecked('a preview runs no tests');
  if (!run && !before?.ran) return notChecked('no test command was found; set workflow.test_command');
  if (!run)
    return refused(
      'no command',
      `"${before?.command}" ran tests when the phase began, and now there is no test command.`,
      `Put it back. ${SET_COMMAND}`,
    );
  if (run.fault) return refused('did not run', run.fault.message, FAULT_REMEDIES[run.fault.kind]);

  const parts = [
    run.report ? `${run.report.passed} passed` : 'exit 0',
    regressions.length > 0 && `${regressions.length} newly failing`,
    preexisting.length > 0 && `${counted(preexisting.length, 'older failure')}`,
    tests.reused && 'already run on this code',
  ];
  const fact = parts.filter(Boolean).join(', ');
  if (problem) {
    const remedy = `Mend the code, not the test. "pan-tools test run --phase ${phase.number}" shows the failure.`;
    // An id may as well begin with a class, a package or a title.
    const file = /^(\S+)(?: > |$)/.exec(regressions[0] ?? '')?.[1] ?? '';
    return refused(fact, problem, remedy, isProgram(file) ? file : undefined);
  }
  const unchecked = [
    !run.report &&
      'the output is in no known format, so only the exit status counts; set workflow.test_report to its JUnit XML',
    run.report?.isByFile &&
      'in this sandbox Node reports whole files, so a single test can go missing unseen',
    preexisting.length > 0 &&
      !before?.report &&
      "the older failures are the baseline file's word: the tests could not be run at the base",
  ];
  return { fact, unchecked: unchecked.flatMap((reason) => reason || []) };
}
