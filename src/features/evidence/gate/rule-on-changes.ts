import { counted } from '../../../text/wording';
import { NO_BASE } from '../changes/since';
import type { HarmKind, Violation } from '../integrity/compare';
import { namesAllItsTests, newTestsNotRun } from '../integrity/not-run';
import { firstFew } from '../testing/judge-run';
import type { Mutation } from '../trials/mutation';
import type { CodeEvidence } from './gather';
import { NO_GIT, notChecked, type Reason, type Ruling } from './verdict';

function withoutBase({ hasGit }: CodeEvidence): Ruling {
  return notChecked(hasGit ? NO_BASE : NO_GIT);
}

const IF_MEANT =
  'If the behaviour is meant to go, the plan must say so, in a line such as: Remove the test "<its title>".';
const REMEDIES: Readonly<Record<HarmKind, string>> = {
  test_deleted: `Restore the test and make it pass. ${IF_MEANT}`,
  test_skipped: 'Take the marker off and make the test pass.',
  test_not_run: 'Have the test command run it again.',
  command_narrowed: 'Have the test command run all that it ran before.',
  assertion_dropped: `Restore the assertion and make it pass. ${IF_MEANT}`,
  assertion_weakened: 'Assert the exact result again.',
  assertion_disabled: 'Let the assertion run, and fail, as it did before.',
  assertion_cannot_fail: 'Assert on what the code returns or does.',
};

export function ruleOnIntegrity(code: CodeEvidence): Ruling {
  const { integrity, tests, leftOut } = code;
  if (!integrity) return withoutBase(code);
  const harmed = new Set(integrity.violations.map(({ test }) => test));
  const hasWitness = namesAllItsTests(tests.run?.report) && namesAllItsTests(tests.before?.report);
  const violations: Violation[] = [
    ...integrity.violations,
    ...leftOut.filter(({ test }) => !test || !harmed.has(test)),
    ...(tests.run?.fault || (hasWitness && leftOut.length === 0) ? [] : integrity.selection.narrowed),
  ];
  const { run, before } = tests;
  if (before?.ran && run && !run.fault && !run.report) {
    const message = `"${before.command}" ran ${counted(before.ran, 'test')} when the phase began, and "${run.command}" reports none.`;
    violations.push({ kind: 'command_narrowed', file: code.configPath, line: 1, message });
  }
  return {
    fact: violations.length > 0 ? counted(violations.length, 'violation') : 'no test was harmed',
    reasons: violations.map(({ kind, message, file, line }): Reason => ({
      code: 'integrity_violation',
      message,
      file,
      line,
      remedy: REMEDIES[kind],
    })),
    warnings: [
      ...(run?.report && !run.fault ? newTestsNotRun(integrity.added, run.report) : []),
      ...integrity.warnings,
    ],
    unchecked:
      integrity.unread.length > 0
        ? [`the assertions of ${firstFew(integrity.unread)} are in a language that is not read`]
        : [],
  };
}

export function ruleOnStubs(code: CodeEvidence): Ruling {
  if (!code.stubs) return withoutBase(code);
  const { stubs, scanned } = code.stubs;
  const blocking = stubs.filter(({ severity }) => severity === 'high');
  const remedy = 'Write the code, or remove the stub and what leads to it.';
  return {
    fact: `${blocking.length} added, in ${counted(scanned, 'changed file')}`,
    reasons: blocking.map(({ file, line, text }) => ({
      code: 'stubs_found',
      message: `The phase added a stub: ${text}`,
      file,
      line,
      remedy,
    })),
    warnings: stubs
      .filter(({ marker }) => marker === 'todo')
      .map(({ file, line, text }) => ({ file, line, message: `The phase added a note for later: ${text}` })),
  };
}

export function ruleOnMutation(mutation: Mutation, floor: number): Ruling {
  const { score, killed, survived, survivors, reason = '' } = mutation;
  if (score === null) return notChecked(reason);
  const unnoticed = survivors.map(({ file, line, from, to }) => ({
    file,
    line,
    message: `No test fails when ${from} becomes ${to} here.`,
  }));
  const fact = `${killed} of ${killed + survived} faults caught`;
  const remedy = `Add tests that pin this down. The share of faults caught is ${score}, and workflow.mutation_floor asks for ${floor}.`;
  return score < floor
    ? { fact, reasons: unnoticed.map((found) => ({ code: 'mutation_score_low', ...found, remedy })) }
    : { fact, warnings: unnoticed };
}
