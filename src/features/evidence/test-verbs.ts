import { UsageError } from '../../error';
import { readConfig } from '../../planning/config';
import { type Phase, phaseFilePath, requirePhase } from '../../planning/phases';
import { IN_PROGRESS, showPosition } from '../../planning/state/position';
import { timestamp } from '../../platform/clock';
import { headCommit } from '../../platform/git';
import { jsonFileText } from '../../text/data';
import type { OutsideContext } from '../../verb/context';
import { integer, optional, phaseId, text, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { commitBookkeeping } from '../repo/bookkeeping';
import { snapshotIfWanted } from '../repo/rollback';
import { BASELINE_SUBJECT, BASELINE_VERSION, baselinePath, hasBegun, readBaseline } from './changes/baseline';
import { checkIntegrity } from './integrity/integrity';
import { commandOf, detectSuites } from './testing/detect';
import { gatherTests } from './testing/gather-tests';
import { describeRun, type TestStatus } from './testing/judge-run';
import { runSettings } from './testing/run-suites';
import { chosenSuites, takeBaseline, type TestOptions } from './testing/standing';

const REPORT_VERSION = 1;
/** A model reads the answer. The phase's file has every id. */
const MAX_LISTED = 20;

interface TestAnswer {
  readonly status: TestStatus;
  readonly [key: string]: unknown;
}

const detect = defineVerb({
  name: 'test detect',
  summary: "Show the command that runs the project's tests, and what gave it away",
  effect: 'read',
  tree: 'optional',
  examples: ['test detect --raw'],
  run(_, { project, tree }) {
    const suites = detectSuites(project, readConfig(tree));
    return {
      command: commandOf(suites) ?? null,
      source: suites[0]?.source ?? null,
      ...(suites.length > 1 && { suites }),
    };
  },
  raw: ({ command }) => command ?? '',
});

const run = defineVerb({
  name: 'test run',
  summary: "Run the project's test command and tell new failures from those that the phase began with",
  effect: 'external',
  tree: 'optional',
  flags: {
    phase: optional(phaseId("Compare with this phase's baseline, and write its report")),
    baseline: toggle('Record where the phase begins and how the tests stand; an existing baseline is kept'),
    rebaseline: toggle("Record the baseline again, by running the tests as they were at the phase's base"),
    command: optional(text('Run this instead. The gate always runs the command of "test detect"')),
    timeout: optional(
      integer('Seconds after which a suite is ended (default: workflow.test_timeout, or 600)', 1),
    ),
  },
  examples: ['test run', 'test run --phase 2 --baseline', 'test run --phase 2 --gate'],
  async orchestrate({ phase: id, baseline, rebaseline, command, timeout }, context): Promise<TestAnswer> {
    const phase = id && requirePhase(context.tree, id);
    const settings = runSettings(readConfig(context.tree));
    const options = { ...settings, timeoutSeconds: timeout ?? settings.timeoutSeconds, command };
    if (!phase && (baseline || rebaseline))
      throw new UsageError(
        'A baseline belongs to a phase.',
        'Name it: pan-tools test run --phase 1 --baseline',
      );
    if (context.dryRun)
      return { status: 'skipped', command: commandOf(chosenSuites(context, options)) ?? null };
    return phase && (baseline || rebaseline)
      ? recordBaseline(context, phase, options, rebaseline)
      : runNow(context, phase, options);
  },
  raw: ({ status }) => status,
  short: ({ status, passed, regressions, preexisting_failures, problem, output, note }) => ({
    status,
    passed,
    regressions,
    preexisting_failures,
    problem,
    output,
    note,
  }),
  passes: ({ status }) => status !== 'failed',
});

async function recordBaseline(
  context: OutsideContext,
  phase: Phase,
  options: TestOptions,
  again: boolean,
): Promise<TestAnswer> {
  const existing = readBaseline(context.tree, phase);
  if (existing && !again) {
    const { failing, base = null, command = null, status } = existing;
    return { status, recorded: false, command, base, failing: failing.slice(0, MAX_LISTED) };
  }
  const { record, source, fault, isAtBase } = await takeBaseline(context, phase, options);
  const content = jsonFileText({
    v: BASELINE_VERSION,
    phase: phase.padded,
    recorded_at: timestamp(),
    source,
    ...record,
  });
  const tag = !existing && isAtBase ? snapshotIfWanted(context, phase.id) : null;
  const isBeginning = phase.plans.length > 0 && !phase.complete && !hasBegun(context.tree, phase);
  context.transact((tree) => {
    tree.files.write(baselinePath(tree, phase), content);
    if (isBeginning) showPosition(tree, phase.id, `Began building phase ${phase.number}`, IN_PROGRESS);
  });
  const subject = isAtBase ? BASELINE_SUBJECT : 'record how the tests stood at the base';
  const { commit_hash } = commitBookkeeping(context, `docs(${phase.padded}): ${subject}`);
  const failing = record.failing.slice(0, MAX_LISTED);
  return {
    ...record,
    failing,
    regressions: [],
    preexisting_failures: failing,
    problem: fault?.message,
    recorded: true,
    commit_hash,
    rollback_tag: tag,
  };
}

async function runNow(
  context: OutsideContext,
  phase: Phase | undefined,
  options: TestOptions,
): Promise<TestAnswer> {
  const moved = phase && checkIntegrity(context, phase)?.moved;
  const tests = await gatherTests(context, phase, { ...options, always: true, moved });
  const report = {
    ...describeRun(tests.run),
    status: tests.status,
    head: headCommit(context.project) ?? null,
    regressions: tests.regressions,
    preexisting_failures: tests.preexisting,
    problem: tests.problem,
  };
  if (phase && tests.run) {
    const content = jsonFileText({ v: REPORT_VERSION, phase: phase.padded, ran_at: timestamp(), ...report });
    context.transact((tree) => tree.files.write(phaseFilePath(tree, phase, 'test-run', 'json'), content));
  }
  return {
    ...report,
    failing: report.failing.slice(0, MAX_LISTED),
    regressions: report.regressions.slice(0, MAX_LISTED),
    preexisting_failures: report.preexisting_failures.slice(0, MAX_LISTED),
    ...(tests.status === 'failed' && { output: tests.run?.excerpt }),
    ...(!tests.run && { note: 'No test command was found. If there are tests, set workflow.test_command.' }),
  };
}

export const verbs = [detect, run];
