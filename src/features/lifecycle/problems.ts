// How a verb that closes a step sends the work back to the agent that handed it in.
import { PanError } from '../../error';

export function refuseProblems(
  code: string,
  message: string,
  problems: readonly string[],
  more: Readonly<Record<string, unknown>> = {},
): void {
  if (problems.length === 0) return;
  throw new PanError(code, message, {
    remedy: 'Mend each problem, and run this again.',
    data: { problems, ...more },
  });
}
