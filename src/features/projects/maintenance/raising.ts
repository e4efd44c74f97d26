// How one dependency is raised in each ecosystem, with nothing of its own run while it is installed.
import { join } from 'node:path';
import { PanError } from '../../../error';
import { onWindows } from '../../../platform/environment';
import { asText, valueAt } from '../../../text/data';
import { syntaxOfFile } from '../../../text/settings-syntax';
import type { Folder } from '../stack/folder';
import {
  CARGO_TABLES,
  NPM_SECTIONS,
  pythonRequirement,
  type Requirement,
  requirementLists,
} from '../stack/manifests';
import { nodeManager } from '../stack/toolchains';
import type { InUse } from './in-use';
import { raised } from './ranges';
import type { Step } from './throwaway';

export interface Raising {
  /** Each gives a manifest's new text from its committed one, and is followed by an install. */
  readonly edits: readonly ((source: string, requirement: Requirement) => string)[];
  /** Installs the project as its manifests then stand. With `raises`, its lockfile is brought up to them. */
  readonly install: (folder: Folder, raises: boolean) => Step[];
}

/** For the managers that have no flag for it, or that start another. */
export const SCRIPTS_OFF = { npm_config_ignore_scripts: 'true', YARN_ENABLE_SCRIPTS: 'false' };

function inTables(
  source: string,
  { file, name, range }: Requirement,
  tables: readonly string[],
  to: string,
): string {
  const { parse, set } = syntaxOfFile(file);
  const data = parse(source);
  return tables
    .flatMap((table) => [
      [...table.split('.'), name],
      [...table.split('.'), name, 'version'],
    ])
    .filter((path) => asText(valueAt(data, path)) === range)
    .reduce((text, path) => set(text, path, to), source);
}

function nodeInstall(folder: Folder): Step[] {
  const { manager, lockfile } = nodeManager(folder);
  const flags = {
    npm: `--ignore-scripts --no-audit --no-fund${lockfile ? '' : ' --no-package-lock'}`,
    pnpm: '--ignore-scripts --no-frozen-lockfile',
    yarn: folder.nearest('.yarnrc.yml') ? '--mode=skip-build --no-immutable' : '--ignore-scripts',
    bun: '--ignore-scripts',
  };
  const dir = (lockfile && folder.nearest(lockfile)) || folder;
  return [{ command: `${manager} install ${flags[manager]}`, dir: dir.dir }];
}

function pythonEdit(source: string, { name, range }: Requirement, version: string): string {
  // A line of a list, or a string in pyproject.toml.
  return source.replace(/[A-Za-z\d][^"'\r\n]*/g, (entry) => {
    const found = pythonRequirement(entry);
    if (found?.name !== name || found.range !== range || !range) return entry;
    return entry.replace(range, () => raised(range, version, '>='));
  });
}

/** Only wheels are taken, since building a source package runs its code. */
function pythonInstall(folder: Folder, raise: string | undefined): Step[] {
  const { dir } = folder;
  if (folder.nearest('uv.lock'))
    return [
      ...(raise ? [`uv lock --upgrade-package ${raise}`] : []),
      'uv sync --no-install-workspace --no-build',
    ].map((command) => ({ command, dir }));
  const lists = requirementLists(folder)
    .filter((name) => /^[\w.-]+$/.test(name))
    .map((name) => `-r ${name}`);
  const python = join('.venv', onWindows ? 'Scripts' : 'bin', 'python');
  const hasTests =
    folder.names('folder').some((name) => /^tests?$/.test(name)) ||
    folder.names().some((name) => name.startsWith('test_'));
  const wanted = [
    ...(lists.length > 0 ? lists : ['-e .']),
    ...(raise ? [raise] : []),
    ...(hasTests ? ['pytest'] : []),
  ];
  return [
    {
      command: `${onWindows ? 'python' : 'python3'} -m venv .venv && ${python} -m pip install --only-binary :all: ${wanted.join(' ')}`,
      dir,
    },
  ];
}

export function raisingOf({ ecosystem, name, version: from, required }: InUse, to: string): Raising {
  const raisings: Partial<Record<typeof ecosystem, Raising>> = {
    npm: {
      // Given a range at once, the manager would take the newest in it, which may be one that is held back.
      edits: [
        (source, found) => inTables(source, found, NPM_SECTIONS, to),
        (source, found) => inTables(source, found, NPM_SECTIONS, raised(found.range, to, '^')),
      ],
      install: nodeInstall,
    },
    golang: {
      edits: [(source) => source],
      install: ({ dir }, raises) =>
        (raises ? [`go get ${name}@v${to.replace(/^v/, '')}`, 'go mod tidy'] : []).map((command) => ({
          command,
          dir,
        })),
    },
    cargo: {
      edits: [(source, found) => inTables(source, found, CARGO_TABLES, raised(found.range, to, ''))],
      install: (folder, raises) =>
        raises && folder.nearest('Cargo.lock')
          ? [{ command: `cargo update --package ${name}@${from} --precise ${to}`, dir: folder.dir }]
          : [],
    },
    pypi: {
      edits: [(source, found) => pythonEdit(source, found, to)],
      install: (folder, raises) => pythonInstall(folder, raises ? `${name}==${to}` : undefined),
    },
  };
  const otherLock =
    ecosystem === 'pypi' &&
    ['poetry.lock', 'pdm.lock', 'Pipfile'].find((file) => required[0]?.folder.nearest(file));
  const raising = raisings[ecosystem];
  if (raising && !otherLock) return raising;
  throw new PanError(
    'upgrade_unsupported',
    `PAN does not upgrade packages ${otherLock ? `beside a ${otherLock}` : `from ${required[0]?.file}`}.`,
    {
      remedy: `Raise ${name} to ${to} with the project's own package manager.`,
    },
  );
}
