// The programs that the loop runs itself: the engine, git, gh and the project's checks.
import { join } from 'node:path';
import { spell } from '../../../content/spelling';
import { nodeRuntime, type Place } from '../../../platform/environment';
import { launcherHome } from '../../../platform/installed';
import { runStreaming } from '../../../platform/processes/streamed-run';
import { asList, type Data, textAt, valueAt } from '../../../text/data';
import { tryParse } from '../../../text/settings-syntax';
import { splitShellWords } from '../../../text/shell-words';
import { answerIn } from '../../../verb/printed-answer';

export interface Answer {
  readonly ok: boolean;
  /** Only the end of each, if it is long. */
  readonly stdout: string;
  readonly stderr: string;
}

const KEPT_OUTPUT = 256 * 1024;
const KEPT_DETAIL = 3000;

export async function runForOutput(
  place: Place,
  argv: readonly string[],
  shouldEnd: () => boolean,
  input?: string,
): Promise<Answer> {
  let stdout = '';
  const onLine = (line: string): void => {
    stdout = `${stdout.length > 2 * KEPT_OUTPUT ? stdout.slice(-KEPT_OUTPUT) : stdout}${line}\n`;
  };
  const { exit, stderr } = await runStreaming(place, argv, { input, onLine, shouldEnd });
  return { ok: exit === 0, stdout: stdout.trim(), stderr: stderr.trim() };
}

export const engineArgv = (...words: string[]): string[] => [
  nodeRuntime().path,
  join(launcherHome(), 'bin', 'pan-tools.cjs'),
  ...words,
];

export interface EngineAnswer {
  readonly ok: boolean;
  readonly error: string | undefined;
  /** Why not, for a person or an agent. */
  readonly why: string;
}

/** `call` is as `next-action` gives it. */
export const wordsOfCall = (call: string): string[] => splitShellWords(call.slice(spell('pan-tools').length));

/** The verb runs in a process of its own, which can be ended with its tests. */
export async function callEngine(
  place: Place,
  words: readonly string[],
  shouldEnd: () => boolean,
): Promise<EngineAnswer> {
  const { ok, stdout, stderr } = await runForOutput(place, engineArgv(...words), shouldEnd);
  const answer = tryParse('answer.json', answerIn(stdout));
  const listed = ['reasons', 'violations'].flatMap((key) => asList(valueAt(answer, [key]))).map(reasonLine);
  const stated = [textAt(answer, 'message'), textAt(answer, 'remedy')].filter(Boolean).join(' ');
  return { ok, error: textAt(answer, 'error'), why: listed.join('\n') || stated || stderr || stdout };
}

function reasonLine(reason: Data): string {
  const [file, line, message, remedy = ''] = ['file', 'line', 'message', 'remedy'].map((key) =>
    textAt(reason, key),
  );
  return `- ${file}:${line}: ${message} ${remedy}`.trimEnd();
}

/** The end of a text, which is where programs say what went wrong. */
export function excerpt(text: string): string {
  return text.length > KEPT_DETAIL ? `…${text.slice(-KEPT_DETAIL).trimEnd()}` : text.trim();
}
