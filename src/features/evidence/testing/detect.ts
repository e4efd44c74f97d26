// Finds out how a project's tests are run.
import { join } from 'node:path';
import { type Config, settingIn } from '../../../planning/config';
import { onWindows, type Place } from '../../../platform/environment';
import { exists, listFolder } from '../../../platform/files';
import { expandWildcards } from '../../../platform/wildcards';
import { asText, valueAt } from '../../../text/data';
import { JsonSyntaxError, parseJsonc } from '../../../text/jsonc';
import { shellWord } from '../../../text/shell-words';
import { NOT_THE_PRODUCT } from '../changes/file-kinds';
import { workingText } from '../changes/texts';

export interface Suite {
  readonly command: string;
  /** `config`, `flag`, or the file or tool that gave the command away. */
  readonly source: string;
  /** Relative to the project; empty for its root. */
  readonly dir: string;
}

interface Folder {
  readonly has: (...patterns: string[]) => boolean;
  readonly text: (name: string) => string;
  /** The project's root, where a workspace keeps its lockfile. */
  readonly rootHas: (name: string) => boolean;
  readonly place: Place;
  readonly isRoot: boolean;
}

const PACKAGE_MANAGERS = {
  'pnpm-lock.yaml': 'pnpm test',
  'yarn.lock': 'yarn test',
  'bun.lock': 'bun run test',
  'bun.lockb': 'bun run test',
};
const PYTHON_PROJECT = [
  'pyproject.toml',
  'pytest.ini',
  'setup.cfg',
  'setup.py',
  'tox.ini',
  'requirements*.txt',
];

/** Each gives the command for a folder, if its tests are of that kind. The flags make a runner name every test. */
const ECOSYSTEMS: Readonly<Record<string, (folder: Folder) => string | false>> = {
  'package.json': ({ has, text, rootHas, place, isRoot }) => {
    const script = packageScripts(text('package.json')).test;
    if (script && !script.includes('no test specified'))
      return (
        Object.entries(PACKAGE_MANAGERS).find(([lockfile]) => has(lockfile) || rootHas(lockfile))?.[1] ??
        'npm test'
      );
    const candidates = isRoot ? ['test/*.*js', 'tests/*.test.*js', '*.test.*js', 'src/**/*.test.*js'] : [];
    const files = candidates.flatMap((pattern) => expandWildcards(place.dir, pattern));
    return files.some((file) => text(file).includes('node:test')) && 'node --test';
  },
  pytest: ({ has, isRoot }) =>
    (has(...PYTHON_PROJECT)
      ? has('**/test_*.py', '**/*_test.py')
      : isRoot && has('test*/test_*.py', 'test_*.py')) && `${python(has)} -m pytest -rA`,
  'go.mod': ({ has }) => has('go.mod') && has('**/*_test.go') && 'go test -v ./...',
  'Cargo.toml': ({ has, text }) =>
    has('Cargo.toml') &&
    `cargo test${text('Cargo.toml').includes('[workspace]') ? ' --workspace' : ''} --no-fail-fast`,
  'pom.xml': ({ has }) => has('pom.xml') && `${wrapper(has, 'mvnw') ?? 'mvn'} -B -fae test`,
  'build.gradle': ({ has }) =>
    has('build.gradle*', 'settings.gradle*') &&
    `${wrapper(has, 'gradlew') ?? 'gradle'} cleanTest test --continue --console=plain`,
};

/** `workflow.test_command`, or else a suite for each project in the root and the two levels below it. */
export function detectSuites(project: Place, config: Config): Suite[] {
  const command = settingIn(config, 'workflow.test_command')?.trim();
  return command ? [{ command, source: 'config', dir: '' }] : discoverSuites(project);
}

export function discoverSuites(project: Place): Suite[] {
  const suites = suitesIn(project, '', Object.keys(ECOSYSTEMS));
  // A Makefile's target usually wraps what was found, or is the one way to run all that lies below.
  const makefile = workingText(project, 'Makefile') ?? '';
  const target = ['test', 'check'].find((name) => new RegExp(`^${name} *:(?!=)`, 'm').test(makefile));
  if (!target || suites.some(({ dir }) => dir === '')) return suites;
  return target === 'test' || suites.length === 0
    ? [{ command: `make ${target}`, source: 'Makefile', dir: '' }]
    : suites;
}

function suitesIn(project: Place, dir: string, sources: readonly string[]): Suite[] {
  const place = { ...project, dir: join(project.dir, dir) };
  const folder: Folder = {
    has: (...patterns) => patterns.some((pattern) => expandWildcards(place.dir, pattern).length > 0),
    text: (name) => workingText(place, name) ?? '',
    rootHas: (name) => exists(join(project.dir, name)),
    place,
    isRoot: dir === '',
  };
  const own = sources.flatMap((source) => {
    const command = ECOSYSTEMS[source]?.(folder);
    return command ? { command, source, dir } : [];
  });
  // A project's command covers the packages of its kind below it.
  const remaining = sources.filter((source) => !own.some((suite) => suite.source === source));
  const below = dir.includes('/')
    ? []
    : listFolder(place.dir).filter(({ name, kind }) => kind === 'folder' && !NOT_THE_PRODUCT.test(name));
  return [
    ...own,
    ...below.flatMap(({ name }) => suitesIn(project, dir ? `${dir}/${name}` : name, remaining)),
  ];
}

function python(has: Folder['has']): string {
  const inEnvironment = ['.venv', 'venv']
    .map((name) => `${name}/${onWindows ? 'Scripts/python.exe' : 'bin/python'}`)
    .find((path) => has(path));
  return inEnvironment ? join(inEnvironment) : onWindows ? 'python' : 'python3';
}

function wrapper(has: Folder['has'], name: string): string | undefined {
  return has(name) ? `${onWindows ? '' : './'}${name}` : undefined;
}

/** A package.json that does not parse keeps a test script, so that its runner gets to say what is wrong. */
export function packageScripts(source: string): Record<string, string | undefined> {
  try {
    const scripts = valueAt(parseJsonc(source || '{}').value, ['scripts']) ?? {};
    return Object.fromEntries(Object.keys(scripts).map((name) => [name, asText(valueAt(scripts, [name]))]));
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    return source.includes('"test"') ? { test: 'unreadable' } : {};
  }
}

/** As one line that a person could run. Undefined if there is no suite. */
export function commandOf(suites: readonly Suite[]): string | undefined {
  return (
    suites.map(({ command, dir }) => (dir ? `(cd ${shellWord(dir)} && ${command})` : command)).join(' && ') ||
    undefined
  );
}
