import { spell } from '../content/spelling';
import { UsageError } from '../error';
import { explain } from './failure';
import type { Outcome } from './outcome';

/** A wrong command line goes to stderr. Any other failure is JSON on stdout, where scripts look for it. */
export function reportFailure(error: unknown, argv: readonly string[]): Outcome {
  const failure = explain(error);
  const { code, message, details } = failure;
  const remedy = spell(details.remedy);
  const trace = argv.includes('--verbose') && error instanceof Error ? `${error.stack}\n` : '';
  const sentence = `Error: ${message}\n${remedy}\n`;
  if (failure instanceof UsageError) return { stdout: '', stderr: sentence, exitCode: 1 };
  if (argv.includes('--raw') && details.raw !== undefined)
    return { stdout: details.raw, stderr: sentence + trace, exitCode: 1 };
  const stdout = JSON.stringify({ error: code, message, remedy, ...details.data }, null, 2);
  return { stdout, stderr: trace, exitCode: details.exitCode ?? 1, isJson: true };
}
