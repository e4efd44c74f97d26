import { commandLine, currentEnvironment, engineDir, setExitCode } from '../../platform/environment';
import { withQuestions } from '../../platform/questions';
import { isTerminal, print } from '../../platform/streams';
import { runInstaller } from './run';

export async function main(): Promise<void> {
  const { stdout, stderr, exitCode } = await runInstaller(commandLine(), {
    dir: '.',
    env: currentEnvironment(),
    packageDir: engineDir,
    notify: (message) => print('stderr', `Note: ${message}\n`),
    converse: isTerminal('stdin') ? withQuestions : undefined,
  });
  setExitCode(exitCode);
  print('stderr', stderr);
  print('stdout', stdout);
}
