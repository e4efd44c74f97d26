import { join } from 'node:path';
import { commandLine, currentEnvironment, exitWith } from '../platform/environment';
import { decodeText, tolerating, writeFile } from '../platform/files';
import { isDevice, isTerminal, print, readStandardInput, windowWidth } from '../platform/streams';
import { runCommandLine } from './run';

/** Hosts cut long shell output, so longer JSON is handed over in a file. */
const MAX_JSON_CHARACTERS = 50_000;
const CLEAR_LINE = '\r\x1b[K';

export async function main(): Promise<void> {
  let progressShown = false;
  let input: string | undefined;
  const { stdout, stderr, exitCode, isJson } = await runCommandLine(commandLine(), {
    // Resolved later, where a folder that has been deleted can be reported, or replaced by --cwd.
    dir: '.',
    env: currentEnvironment(),
    notify: (message) => print('stderr', `${progressShown ? CLEAR_LINE : ''}Note: ${message}\n`),
    showProgress(message) {
      progressShown = isTerminal('stderr');
      if (progressShown) print('stderr', CLEAR_LINE + message);
    },
    columns: windowWidth,
    readInput: () => (input ??= decodeText(readStandardInput(), 'The standard input')),
  });

  print('stderr', (progressShown ? CLEAR_LINE : '') + stderr);
  print('stdout', isJson && stdout.length > MAX_JSON_CHARACTERS ? inFile(stdout) : stdout);
  // Scripts get no final newline, as they always have, but a person's prompt belongs on its own line.
  if (stdout && !stdout.endsWith('\n') && isDevice('stdout')) print('stdout', '\n');
  exitWith(exitCode);
}

/** With no room for the file, the answer is still worth more whole than not at all. */
function inFile(json: string): string {
  // oxlint-disable-next-line typescript/no-require-imports -- few answers are this long
  const { makeTemporaryFolder } = require('../platform/temporary') as typeof import('../platform/temporary');
  const pointer = tolerating(['ENOSPC', 'EROFS', 'EACCES', 'EPERM', 'ENOENT'], () => {
    const path = join(makeTemporaryFolder(), 'answer.json');
    writeFile(path, json);
    return `@file:${path}`;
  });
  return pointer ?? json;
}
