import { join, resolve } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where, and with which variables, something runs. Handed down so that nothing reads globals. */
export interface Place {
  readonly dir: string;
  readonly env: Environment;
}

export const onWindows = process.platform === 'win32';

/** The folder that holds bin/, dist/ and the markdown: a checkout, a package or an installed engine. */
export const engineDir = join(__dirname, '..', '..');

export function currentPlace(): Place {
  return { dir: process.cwd(), env: process.env };
}

/** Unlike `currentPlace`, this works in a folder that has been deleted. */
export function currentEnvironment(): Environment {
  return process.env;
}

export function commandLine(): string[] {
  return process.argv.slice(2);
}

export function setExitCode(code: number): void {
  process.exitCode = code;
}

/** Leaving at once saves the two milliseconds that Node spends tidying its heap. All our output is synchronous. */
export function exitWith(code: number): never {
  process.exit(code);
}

export function nodeRuntime(): { readonly path: string; readonly version: string } {
  return { path: process.execPath, version: process.version };
}

export function operatingSystem(): typeof import('node:os') {
  return require('node:os') as typeof import('node:os');
}

export function homeDir(env: Environment): string {
  return (onWindows ? env.USERPROFILE : env.HOME) || operatingSystem().homedir();
}

/** A path as it was typed. PowerShell, and any shell inside quotes or after `=`, leaves the tilde to us. */
export function typedPath({ dir, env }: Place, typed: string): string {
  return /^~(?:[\\/]|$)/.test(typed) ? join(homeDir(env), typed.slice(1)) : resolve(dir, typed);
}

/** PAN's own folder for what belongs to the user rather than to a project. */
export function panHome(env: Environment): string {
  return env.PAN_HOME || join(homeDir(env), '.pan-wizard');
}
