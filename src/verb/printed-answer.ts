import { readText } from '../platform/files';

const FILE_POINTER = '@file:';

/** The answer in what another `pan-tools` process printed. A long one is in a file, which the output names. */
export function answerIn(stdout: string): string {
  return stdout.startsWith(FILE_POINTER) ? (readText(stdout.slice(FILE_POINTER.length)) ?? '') : stdout;
}
