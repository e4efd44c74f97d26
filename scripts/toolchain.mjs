// Lets `npm test` and `npm run demo` work on a fresh clone, with no set-up step before them.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const checkout = fileURLToPath(new URL('..', import.meta.url));

/** Runs a Node script in the checkout, and ends this process if it fails. */
export function runNode(...args) {
  const { status } = spawnSync(process.execPath, args, { cwd: checkout, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

export function installTools() {
  if (existsSync(join(checkout, 'node_modules', 'typescript'))) return;
  if (!process.env.npm_execpath) {
    console.error('The development tools are not installed. Run "npm ci" first.');
    process.exit(1);
  }
  // During a global install from git, npm hands its own --global and --prefix down to this script.
  const here = ['--global=false', '--location=project', '--prefix', checkout];
  runNode(
    process.env.npm_execpath,
    'ci',
    ...here,
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
  );
}

export function build() {
  runNode(join('scripts', 'build.mjs'));
}
