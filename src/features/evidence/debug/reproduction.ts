// A command as evidence: it shows a fault by failing, and shows the mending only by passing after that.
import { PanError } from '../../../error';
import { runShell } from '../../../platform/processes/shell';
import { normalized } from '../../../text/lines';
import type { OutsideContext } from '../../../verb/context';
import { integer, withDefault } from '../../../verb/params';
import { contentFingerprint } from '../changes/fingerprint';
import { NOT_STARTED } from '../testing/run-suites';

export type ReproductionState = 'reproduced' | 'fixed' | 'not_reproduced' | 'flaky' | 'not_run';

export interface Reproduction {
  readonly state: ReproductionState;
  /** What the state means, and what follows from it. */
  readonly message: string;
  readonly command: string;
  readonly exit: number | null;
  /** The end of what it printed. */
  readonly output: string;
}

/** Stands for the fingerprint of code that git does not know. */
export const UNKNOWN_CODE = 'unknown';
const OUTPUT_TAIL = 2000;

const MESSAGES: Readonly<Record<ReproductionState, string>> = {
  reproduced:
    'The command fails. Check in its output that it fails for the right reason, and run this again after the fix.',
  fixed: 'The command failed before, and passes on the changed code.',
  not_reproduced:
    'The command passes and was never seen to fail, so it proves nothing. Give one that fails while the fault is there.',
  flaky:
    'The command passes on the very code on which it failed, so no fix explains it. Make it fail every time.',
  not_run: 'A dry run does not run the command.',
};

export const timeoutFlag = withDefault(
  integer('The seconds after which the command counts as failed', 1),
  300,
);

/** `failedOn` is the fingerprint of the code on which this same command last failed. So is `code`, if it fails now. */
export async function reproduce(
  context: OutsideContext,
  command: string,
  failedOn: string | undefined,
  seconds: number,
): Promise<{ reproduction: Reproduction; code: string }> {
  const answer = (state: ReproductionState, exit: number | null, output: string): Reproduction => ({
    state,
    message: MESSAGES[state],
    command,
    exit,
    output,
  });
  if (context.dryRun) return { reproduction: answer('not_run', null, ''), code: UNKNOWN_CODE };
  const run = await runShell(context.project, command, {
    timeoutMs: seconds * 1000,
    onWait: (elapsedMs) => context.showProgress(`${command} (${Math.round(elapsedMs / 1000)} s)`),
  });
  const ending = {
    exited: '',
    timed_out: `\n(ended after ${seconds} s)`,
    flooded: '\n(ended for printing too much)',
  }[run.ending];
  const output = normalized(run.output.slice(-OUTPUT_TAIL)).trim() + ending;
  if (NOT_STARTED.has(run.exit ?? 0)) {
    throw new PanError(
      'command_not_started',
      `"${command}" could not be started, which shows nothing about the fault.`,
      {
        remedy: "Correct the command. It runs in a shell, in the project's root.",
        data: { exit: run.exit, output },
      },
    );
  }
  // Asked after the run, so that files which the command leaves behind do not pass for a fix next time.
  const code = contentFingerprint(context) ?? UNKNOWN_CODE;
  const isSameCode = code === failedOn && code !== UNKNOWN_CODE;
  const passing = failedOn === undefined ? 'not_reproduced' : isSameCode ? 'flaky' : 'fixed';
  return { reproduction: answer(run.exit === 0 && !ending ? passing : 'reproduced', run.exit, output), code };
}
