// Puts `pan-tools` on the PATH of a session's shell, through the file that Claude Code reads before each call.
import { join } from 'node:path';
import { currentEnvironment } from '../platform/environment';
import { appendText } from '../platform/files';
import { launcherHome } from '../platform/installed';
import { shellWord } from '../text/shell-words';

export function main(): void {
  const file = currentEnvironment().CLAUDE_ENV_FILE;
  if (file) appendText(file, `export PATH=${shellWord(join(launcherHome(), 'bin'))}:"$PATH"\n`);
}
