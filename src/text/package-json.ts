// What a Node project's package.json and lockfile say about how it is installed and run.
import { asRecord, asText, type Data, valueAt } from './data';
import { tryParse } from './settings-syntax';

export type NodeManager = 'npm' | 'pnpm' | 'yarn' | 'bun';

export interface PackageFolder {
  has(name: string): boolean;
  /** Empty if there is no such file. */
  text(name: string): string;
}

export interface Packaging {
  readonly manager: NodeManager;
  readonly lockfile: string | undefined;
  /** The command that installs the dependencies, exactly as locked where they are. */
  readonly install: string;
}

const LOCKFILES: readonly (readonly [string, NodeManager])[] = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['bun.lockb', 'bun'],
  ['npm-shrinkwrap.json', 'npm'],
  ['package-lock.json', 'npm'],
];

/** Undefined if the manifest lacks the key, or does not parse. */
export function packageField(manifest: string, key: string): Data | undefined {
  return valueAt(tryParse('package.json', manifest), [key]);
}

export function packageScripts(manifest: string): Record<string, string | undefined> {
  const scripts = Object.entries(asRecord(packageField(manifest, 'scripts')));
  return Object.fromEntries(scripts.map(([name, script]) => [name, asText(script)]));
}

/** The test script that `npm init` writes is none. */
export function hasScript(manifest: string, name: string): boolean {
  const script = packageScripts(manifest)[name];
  return Boolean(script && !script.includes('no test specified'));
}

/** `folders` are a package's own, then the root of its workspace. */
export function packagingOf(...folders: PackageFolder[]): Packaging {
  const manager = folders.map(managerIn).find(Boolean) ?? 'npm';
  const has = (name: string): boolean => folders.some((folder) => folder.has(name));
  const lockfile = LOCKFILES.find(([name, owner]) => owner === manager && has(name))?.[0];
  const frozen = has('.yarnrc.yml') ? '--immutable' : '--frozen-lockfile';
  const locked = manager === 'npm' ? 'npm ci' : `${manager} install ${frozen}`;
  return { manager, lockfile, install: lockfile ? locked : `${manager} install` };
}

/** `packageManager` decides between lockfiles, since one of them is often left over. */
function managerIn(folder: PackageFolder): NodeManager | undefined {
  const stated = asText(packageField(folder.text('package.json'), 'packageManager'))?.split('@')[0];
  return (
    LOCKFILES.find(([, owner]) => owner === stated) ?? LOCKFILES.find(([name]) => folder.has(name))
  )?.[1];
}
