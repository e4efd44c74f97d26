// Finds out how a project's tests are run.
import { join } from 'node:path';
import { type Config, settingIn } from '../../../planning/config';
import { onWindows, type Place } from '../../../platform/environment';
import { listFolder } from '../../../platform/files';
import { expandWildcards } from '../../../platform/wildcards';
import { hasScript, packagingOf } from '../../../text/package-json';
import { tryParse } from '../../../text/settings-syntax';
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
  readonly find: (...patterns: string[]) => string[];
  readonly text: (name: string) => string;
}

const NODE_TESTS = ['test/*.*js', 'tests/*.test.*js', '*.test.*js', 'src/**/*.test.*js'];
const PYTHON_PROJECT = [
  'pyproject.toml',
  'pytest.ini',
  'setup.cfg',
  'setup.py',
  'tox.ini',
  'requirements*.txt',
];

/** Each gives the command for a folder, if its tests are of that kind. The flags make a runner name every test. */
const ECOSYSTEMS: Readonly<Record<string, (folder: Folder, root: Folder) => string | false>> = {
  'package.json': (folder, root) => {
    if (hasTestScript(folder.text('package.json'))) {
      const { manager } = packagingOf(folder, root);
      // `bun test` is Bun's own runner, not the script.
      return manager === 'bun' ? 'bun run test' : `${manager} test`;
    }
    const files = folder === root ? root.find(...NODE_TESTS) : [];
    return files.some((file) => root.text(file).includes('node:test')) && 'node --test';
  },
  pytest: (folder, root) => {
    const loose = folder === root ? ['test*/test_*.py', 'test_*.py'] : [];
    const files = folder.find(...(folder.has(...PYTHON_PROJECT) ? ['**/test_*.py', '**/*_test.py'] : loose));
    // A virtual environment is full of other projects' tests.
    return files.some((file) => !file.includes('/site-packages/')) && `${python(folder.has)} -m pytest -rA`;
  },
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

function folderAt(project: Place, dir: string): Folder {
  const place = { ...project, dir: join(project.dir, dir) };
  const expand = (pattern: string): string[] => expandWildcards(place.dir, pattern);
  return {
    has: (...patterns) => patterns.some((pattern) => expand(pattern).length > 0),
    find: (...patterns) => patterns.flatMap(expand),
    text: (name) => workingText(place, name) ?? '',
  };
}

function suitesIn(project: Place, dir: string, sources: readonly string[]): Suite[] {
  const root = folderAt(project, '');
  const folder = dir ? folderAt(project, dir) : root;
  const own = sources.flatMap((source) => {
    const command = ECOSYSTEMS[source]?.(folder, root);
    return command ? { command, source, dir } : [];
  });
  // A project's command covers the packages of its kind below it. Go's stops at the edge of its module.
  const remaining = sources.filter(
    (source) => source === 'go.mod' || !own.some((suite) => suite.source === source),
  );
  const below = dir.includes('/')
    ? []
    : listFolder(join(project.dir, dir)).filter(
        ({ name, kind }) => kind === 'folder' && !NOT_THE_PRODUCT.test(name),
      );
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
function hasTestScript(manifest: string): boolean {
  return (
    hasScript(manifest, 'test') ||
    (manifest.includes('"test"') && tryParse('package.json', manifest) === undefined)
  );
}

/** The command that runs a script of the root's package.json. Undefined if it has no such script. */
export function scriptCommand(project: Place, name: string): string | undefined {
  const root = folderAt(project, '');
  return hasScript(root.text('package.json'), name) ? `${packagingOf(root).manager} run ${name}` : undefined;
}

/** As one line that a person could run. Undefined if there is no suite. */
export function commandOf(suites: readonly Suite[]): string | undefined {
  return (
    suites.map(({ command, dir }) => (dir ? `(cd ${shellWord(dir)} && ${command})` : command)).join(' && ') ||
    undefined
  );
}
