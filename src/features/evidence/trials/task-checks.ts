// A task's <verify> command that passes before the work is done cannot show that it was done.
import type { Phase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { runShell } from '../../../platform/processes/shell';
import { tagContent } from '../../../text/tags';
import type { ReadContext } from '../../../verb/context';
import { phaseBase } from '../changes/base';
import { testPlace } from '../testing/run-suites';
import { inScratchCopy } from '../testing/scratch-copy';

export interface TaskCheck {
  readonly plan: string;
  readonly task: number;
  readonly command: string | null;
  readonly result: 'fails' | 'already_passes' | 'timed_out' | 'no_command';
}

const PROGRAM =
  /^(?:\w+=\S* )*(?:! )?(?:\.{0,2}\/\S+|npm|npx|pnpm|yarn|bun|deno|node|tsx|tsc|jest|vitest|mocha|python3?|pytest|uv|poetry|go|cargo|mvn|gradle|make|dotnet|bundle|ruby|php|sh|bash|cd|ls|cat|grep|rg|git|diff|test(?= [-!"$])|\[)(?: |$)/;

/** Undefined where the task describes a check in words. */
export function verifyCommand(verify: string): string | undefined {
  const text = tagContent(verify, 'automated') ?? verify;
  const quoted = /```\w*\n([^]*?)```|`([^`\n]+)`/.exec(text);
  const command = (PROGRAM.test(text) ? text : (quoted?.[1] ?? quoted?.[2] ?? '')).trim();
  const isProse = /\b(?:pass(?:es)?|succeeds?|shows?|returns?|should|prints?)(?: |\.?$)/m.test(
    command.replace(/"[^"]*"|'[^']*'/g, ''),
  );
  return PROGRAM.test(command) && !isProse
    ? command.replaceAll('&amp;', '&').replaceAll('&gt;', '>').replaceAll('&lt;', '<')
    : undefined;
}

/** Runs each command in a copy: of the phase's base once it has one, or else of the project as it is. */
export function runTaskChecks(
  context: ReadContext,
  phase: Phase,
  timeoutSeconds: number,
): Promise<TaskCheck[]> {
  const plans = readPhasePlans(context.tree, phase);
  // A plan that closes gaps is written for the code as the other plans left it.
  const waiting = plans.filter(({ summaryPath }) => !summaryPath);
  return inScratchCopy(context, waiting.length > 0 ? undefined : phaseBase(context, phase), async (copy) => {
    const results = new Map<string | undefined, TaskCheck['result']>([[undefined, 'no_command']]);
    const checks: TaskCheck[] = [];
    for (const { id, tasks } of waiting.length > 0 ? waiting : plans) {
      for (const task of tasks.filter(({ isCheckpoint }) => !isCheckpoint)) {
        const command = verifyCommand(task.verify ?? '');
        if (command && !results.has(command)) {
          const onWait = (): void =>
            context.showProgress(`Plan ${id}, task ${task.number}: ${command.slice(0, 50)}`);
          const { ending, exit } = await runShell(testPlace(copy), command, {
            timeoutMs: timeoutSeconds * 1000,
            onWait,
          });
          results.set(command, ending === 'timed_out' ? ending : exit === 0 ? 'already_passes' : 'fails');
        }
        checks.push({
          plan: id,
          task: task.number,
          command: command ?? null,
          result: results.get(command) ?? 'no_command',
        });
      }
    }
    return checks;
  });
}
