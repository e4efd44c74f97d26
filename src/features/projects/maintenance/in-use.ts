// The versions that a project really uses: those of its lockfiles, or failing that the lowest that it allows.
import { orDamage, PanError } from '../../../error';
import type { FileView } from '../../../store/view';
import { asList, asRecord, asText, type Data, valueAt } from '../../../text/data';
import { compareReleases } from '../../../text/versions';
import type { Folder } from '../stack/folder';
import { type Ecosystem, goModules, pythonName, type Requirement } from '../stack/manifests';
import { manifestOf, type Part, partsOf } from '../stack/stack';
import { nodeManager } from '../stack/toolchains';
import { floorOf } from './ranges';
import type { Release } from './results';

export interface InUse extends Release {
  /** Where manifests name it. Empty for a package that another one brings in. */
  readonly required: readonly (Requirement & { readonly folder: Folder })[];
}

type Locked = Pick<Release, 'name' | 'version'>;
type LockReader = (folder: Folder, file: string) => Locked[];

const matching =
  (pattern: RegExp): LockReader =>
  (folder, file) =>
    [...folder.text(file).matchAll(pattern)].map(([, name = '', version = '']) => ({ name, version }));

function npmLock(folder: Folder, file: string): Locked[] {
  const data = folder.data(file);
  const nested = (entry: Data | undefined): [string, Data | undefined][] => {
    const own = Object.entries(asRecord(valueAt(entry, ['dependencies'])));
    return [...own, ...own.flatMap(([, inner]) => nested(inner))];
  };
  const flat = Object.entries(asRecord(valueAt(data, ['packages']))).filter(([path]) =>
    path.includes('node_modules/'),
  );
  // The hoisted copy comes first, as it is the one that the project's own code gets.
  return (flat.length > 0 ? flat.sort(([a], [b]) => a.length - b.length) : nested(data)).flatMap(
    ([path, entry]) => {
      const { name, version, resolved } = asRecord(entry);
      if (
        typeof version !== 'string' ||
        !/^\d/.test(version) ||
        !/^(?:https?:|$)/.test(asText(resolved) ?? '')
      )
        return [];
      return { name: asText(name) ?? path.replace(/.*node_modules\//, ''), version };
    },
  );
}

/** Cargo's, uv's, Poetry's and PDM's. `isPublished` is asked of each package's text. */
const packageTables =
  (isPublished: (table: string) => boolean): LockReader =>
  (folder, file) =>
    folder
      .text(file)
      .split('[[package]]\n')
      .flatMap((table) => {
        const [, name, version] = /^name = "(.*)"\nversion = "(.*)"/.exec(table) ?? [];
        return name && version && isPublished(table) ? { name, version } : [];
      });

const fromIndex = packageTables(
  (table) =>
    !/^\[package\.source\]|^(?:source = \{ )?(?:editable|virtual|directory|path|git|url) =/m.test(table),
);
const NPM_NAME = String.raw`((?:@[\w.-]+/)?[\w.-]+)`;

const LOCKFILES: Readonly<Record<Ecosystem, Readonly<Record<string, LockReader>>>> = {
  npm: {
    'package-lock.json': npmLock,
    'npm-shrinkwrap.json': npmLock,
    'pnpm-lock.yaml': matching(
      new RegExp(String.raw`^ {2}'?/?${NPM_NAME}[@/](\d+\.\d+\.[\dA-Za-z.+-]+)`, 'gm'),
    ),
    'yarn.lock': matching(
      new RegExp(
        String.raw`^"?${NPM_NAME}@(?:npm:)?[^:/\n@]*?(?:, .*)?"?:\n {2}version:? "?(\d[^"\n]*)`,
        'gm',
      ),
    ),
    'bun.lock': matching(new RegExp(String.raw`: \["${NPM_NAME}@(\d[^"]*)"`, 'g')),
  },
  pypi: {
    'uv.lock': fromIndex,
    'poetry.lock': fromIndex,
    'pdm.lock': fromIndex,
    'Pipfile.lock': matching(/"([\w.-]+)": \{[^{}]*?"version": "==([^"]+)"/g),
  },
  golang: { 'go.mod': (folder) => goModules(folder) },
  cargo: { 'Cargo.lock': packageTables((table) => /^source = "(?:registry|sparse)\+/m.test(table)) },
  gem: {
    'Gemfile.lock': (folder, file) =>
      [
        ...(folder.text(file).match(/^GEM\n(?: .*\n)*/gm) ?? [])
          .join('')
          .matchAll(/^ {4}(\S+) \((\d[^)-]*)/gm),
      ].map(([, name = '', version = '']) => ({ name, version })),
  },
  composer: {
    'composer.lock': (folder, file) =>
      ['packages', 'packages-dev']
        .flatMap((key) => asList(valueAt(folder.data(file), [key])))
        .map((entry) => ({
          name: asText(asRecord(entry).name) ?? '',
          version: asText(asRecord(entry).version) ?? '',
        }))
        .filter(({ version }) => /^v?\d/.test(version)),
  },
};

function lockedFor(folder: Folder, ecosystem: Ecosystem, read: Map<string, Locked[]>): Locked[] {
  const readers = LOCKFILES[ecosystem];
  const file =
    ecosystem === 'npm'
      ? nodeManager(folder).lockfile
      : Object.keys(readers).find((name) => folder.nearest(name));
  const home = file && folder.nearest(file);
  if (!file || !home) return [];
  const locked = read.get(home.path(file)) ?? readers[file]?.(home, file) ?? [];
  read.set(home.path(file), locked);
  return ecosystem === 'pypi'
    ? locked.map(({ name, version }) => ({ name: pythonName(name), version }))
    : locked;
}

function versionOf({ name, range }: Requirement, locked: readonly Locked[]): string | undefined {
  const floor = floorOf(range);
  const line = (version = ''): string | undefined => /^v?(0\.\d+|\d+)/.exec(version)?.[1];
  const versions = locked.flatMap((each) => (each.name === name ? each.version : []));
  const fitting = versions.filter((version) => !floor || compareReleases(version, floor) >= 0);
  return fitting.find((version) => line(version) === line(floor)) ?? fitting[0] ?? floor;
}

/** `unpinned` are required at any version and locked at none, so nothing can be asked about them. */
export function releasesInUse(files: FileView): {
  releases: InUse[];
  unpinned: string[];
  problems: string[];
} {
  const [releases, read] = [new Map<string, InUse>(), new Map<string, Locked[]>()];
  const [unpinned, problems, own] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const add = (release: Release, required: InUse['required']): void => {
    const key = `${release.ecosystem} ${release.name} ${release.version}`;
    releases.set(key, { ...release, required: [...(releases.get(key)?.required ?? []), ...required] });
  };
  const take = (part: Part, ecosystem: Ecosystem): void => {
    const { folder } = part;
    const [{ name, requirements }, locked] = [manifestOf(part), lockedFor(folder, ecosystem, read)];
    // A workspace's packages depend on each other by name, and no registry has them.
    if (folder.dir && name && !locked.some((each) => each.name === name)) own.add(name);
    for (const requirement of requirements) {
      const version = versionOf(requirement, locked);
      if (version) add({ ecosystem, name: requirement.name, version }, [{ ...requirement, folder }]);
      else unpinned.add(requirement.name);
    }
    for (const each of locked) add({ ecosystem, name: each.name, version: each.version }, []);
  };
  for (const part of partsOf(files)) {
    const failure = orDamage(() => part.toolchain.ecosystem && take(part, part.toolchain.ecosystem));
    if (failure instanceof PanError) problems.add(failure.message);
  }
  return {
    releases: [...releases.values()].filter(
      ({ name, version }) => !own.has(name) && PACKAGE_NAME.test(name) && VERSION.test(version),
    ),
    unpinned: [...unpinned].filter((name) => !own.has(name)),
    problems: [...problems],
  };
}

/** Names and versions end up in addresses and in commands. */
const PACKAGE_NAME = /^@?\w[\w.~-]*(?:\/\w[\w.~-]*)*$/;
export const VERSION = /^v?\d[\w.+-]*$/;
