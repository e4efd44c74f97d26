// The steps that give a CI job what the project's tests need.
import { posix } from 'node:path';
import type { FileView } from '../../../store/view';
import { type NodeManager, packagingOf } from '../../../text/package-json';

export interface Step {
  readonly name?: string;
  readonly uses?: string;
  readonly with?: Readonly<Record<string, string | number | boolean | undefined>>;
  readonly env?: Readonly<Record<string, string>>;
  /** Relative to the project. */
  readonly dir?: string;
  readonly run?: readonly string[];
}

interface Folder {
  readonly has: (name: string) => boolean;
  readonly text: (name: string) => string;
  /** From the repository's root, as actions want it. */
  readonly path: (name: string) => string;
}

type Toolchain = (folder: Folder) => { readonly setUp?: Step; readonly install?: readonly string[] } | false;

/** GitHub's runners come with npm. */
const MANAGER_SET_UPS: Readonly<Record<NodeManager, readonly string[]>> = {
  npm: [],
  pnpm: ['corepack enable'],
  yarn: ['corepack enable'],
  bun: ['npm install --global bun'],
};

function nodeInstall(folder: Folder): string[] {
  const { manager, lockfile, install } = packagingOf(folder);
  if (lockfile || manager !== 'npm') return [...MANAGER_SET_UPS[manager], install];
  return /ependencies"/.test(folder.text('package.json')) ? [`${install} --no-package-lock`] : [];
}

function pythonInstall({ has }: Folder): string[] {
  if (has('uv.lock')) return ['python -m pip install uv', 'uv sync --locked --all-extras'];
  const lists = ['requirements.txt', 'requirements-dev.txt', 'requirements-test.txt'].filter(has);
  const own = lists.length === 0 && (has('pyproject.toml') || has('setup.py')) ? ['--editable .'] : [];
  return [['python -m pip install pytest', ...lists.map((list) => `-r ${list}`), ...own].join(' ')];
}

const TOOLCHAINS: readonly Toolchain[] = [
  (folder) => ({ install: nodeInstall(folder) }),
  (folder) =>
    ['pyproject.toml', 'setup.py', 'requirements.txt', 'pytest.ini'].some(folder.has) && {
      setUp: {
        uses: 'actions/setup-python@v5',
        with: folder.has('.python-version')
          ? { 'python-version-file': folder.path('.python-version') }
          : { 'python-version': '3.x' },
      },
      install: pythonInstall(folder),
    },
  ({ has, path }) =>
    has('go.mod') && { setUp: { uses: 'actions/setup-go@v5', with: { 'go-version-file': path('go.mod') } } },
  ({ has }) =>
    ['pom.xml', 'build.gradle', 'build.gradle.kts'].some(has) && {
      setUp: { uses: 'actions/setup-java@v4', with: { distribution: 'temurin', 'java-version': '21' } },
    },
];

/** `dirs` are the folders that have tests. GitHub's runners come with Rust and make. */
export function toolchainSteps(files: FileView, prefix: string, dirs: readonly string[]): Step[] {
  const setUps = new Map<string | undefined, Step>();
  const installs: Step[] = [];
  for (const dir of new Set(['', ...dirs])) {
    const folder: Folder = {
      has: (name) => files.kind(posix.join(dir, name)) === 'file',
      text: (name) => files.text(posix.join(dir, name)) ?? '',
      path: (name) => posix.join(prefix, dir, name),
    };
    for (const { setUp, install = [] } of TOOLCHAINS.flatMap((toolchain) => toolchain(folder) || [])) {
      if (setUp && !setUps.has(setUp.uses)) setUps.set(setUp.uses, setUp);
      if (install.length > 0) installs.push({ name: 'Install what the tests need', dir, run: install });
    }
  }
  return [nodeSetUp(files, prefix), ...setUps.values(), ...installs];
}

/** The project's own version, unless PAN could not run on it. */
function nodeSetUp(files: FileView, prefix: string): Step {
  const pinned = ['.nvmrc', '.node-version'].find(
    (name) => Number(/^\s*v?(\d+)/.exec(files.text(name) ?? '')?.[1]) >= 20,
  );
  return {
    uses: 'actions/setup-node@v4',
    with: pinned ? { 'node-version-file': prefix + pinned } : { 'node-version': '22' },
  };
}
