import { onWindows, type Place } from '../environment';
import { childProcesses } from './programs';

/** Gives a program the terminal until it ends. False if it could not be started. */
export function runInForeground({ dir, env }: Place, [program = '', ...args]: readonly string[]): boolean {
  const options = { cwd: dir, env: { ...env, PWD: dir }, stdio: 'inherit' } as const;
  // Only cmd.exe can start a batch file, and it has no way to keep these characters inside quotes.
  const forCmd = (word: string): string => `"${word.replace(/["%\r\n]/g, ' ')}"`;
  const { error } =
    onWindows && /\.(?:cmd|bat)$/i.test(program)
      ? childProcesses().spawnSync([program, ...args].map(forCmd).join(' '), { ...options, shell: true })
      : childProcesses().spawnSync(program, args, options);
  return !error;
}
