// What each kind of manifest says: the project's name, and what it depends on.
import { asRecord, asText, asTexts, type Data, isRecord, valueAt } from '../../../text/data';
import type { Folder } from './folder';

/** As package URLs name them. */
export type Ecosystem = 'npm' | 'pypi' | 'golang' | 'cargo' | 'gem' | 'composer';

export interface Requirement {
  readonly name: string;
  /** As the manifest writes it: `^1.2.0`, `>=2`. Empty for any version. */
  readonly range: string;
  /** From the project's root. */
  readonly file: string;
}

export interface Manifest {
  readonly name?: string | undefined;
  readonly description?: string | undefined;
  /** Only those that come from a registry. */
  readonly requirements: readonly Requirement[];
}

export const NPM_SECTIONS = ['dependencies', 'devDependencies', 'optionalDependencies'];
export const CARGO_TABLES = [
  'dependencies',
  'dev-dependencies',
  'build-dependencies',
  'workspace.dependencies',
];

const at = (data: Data | undefined, path: string): Data | undefined => valueAt(data, path.split('.'));

function about(data: Data | undefined): Omit<Manifest, 'requirements'> {
  const [name, description] = ['name', 'description'].map((key) => at(data, key));
  return {
    name: typeof name === 'string' ? name : undefined,
    description: typeof description === 'string' ? description : undefined,
  };
}

/** Tables of `name = range` or `name = { version = range }`. */
function inTables(folder: Folder, name: string, data: Data, tables: readonly string[]): Requirement[] {
  const isElsewhere = (spec: Data | undefined): boolean =>
    isRecord(spec)
      ? ['path', 'git', 'url', 'workspace', 'registry', 'source'].some((key) => key in spec)
      : typeof spec !== 'string' || /[:/]/.test(spec);
  return tables
    .flatMap((table) => Object.entries(asRecord(at(data, table))))
    .filter(([, spec]) => !isElsewhere(spec))
    .map(([key, spec]) => ({
      name: asText(at(spec, 'package')) ?? key,
      range: asText(isRecord(spec) ? spec.version : spec) ?? '',
      file: folder.path(name),
    }));
}

/** Python's indexes make no difference between letter cases, nor between `-`, `_` and `.`. */
export function pythonName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

const PYTHON_REQUIREMENT =
  /^\s*([A-Za-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*\(?([=<>~!][^;#\\)]*?)?\s*(?:[;#\\)]|\s--|$)/;

export function pythonRequirement(line: string): Omit<Requirement, 'file'> | undefined {
  const [, name, range = ''] = PYTHON_REQUIREMENT.exec(line) ?? [];
  return name ? { name: pythonName(name), range } : undefined;
}

export function requirementLists(folder: Folder): string[] {
  return folder.names().filter((name) => /^requirements.*\.txt$/.test(name));
}

function python(folder: Folder): Manifest {
  const data = folder.data('pyproject.toml');
  const listed = (file: string, lines: readonly string[]): Requirement[] =>
    lines
      .flatMap((line) => pythonRequirement(line) ?? [])
      .map((found) => ({ ...found, file: folder.path(file) }));
  const groups = ['project.optional-dependencies', 'dependency-groups'].flatMap((table) =>
    Object.values(asRecord(at(data, table))),
  );
  const poetryGroups = Object.keys(asRecord(at(data, 'tool.poetry.group'))).map((name) => `.group.${name}`);
  const tabled = [
    ...inTables(
      folder,
      'pyproject.toml',
      data,
      ['', ...poetryGroups].map((group) => `tool.poetry${group}.dependencies`),
    ),
    ...inTables(folder, 'Pipfile', folder.data('Pipfile', 'toml'), ['packages', 'dev-packages']),
  ];
  const local = Object.keys(asRecord(at(data, 'tool.uv.sources'))).map(pythonName);
  return {
    ...about(at(data, 'project') ?? at(data, 'tool.poetry')),
    requirements: [
      ...requirementLists(folder).flatMap((file) => listed(file, folder.text(file).split('\n'))),
      ...listed('pyproject.toml', [at(data, 'project.dependencies'), ...groups].flatMap(asTexts)),
      ...tabled.map((found) => ({ ...found, name: pythonName(found.name) })),
    ].filter(({ name }) => name !== 'python' && !local.includes(name)),
  };
}

/** What go.mod requires and does not replace. */
export function goModules(folder: Folder): { name: string; version: string; indirect: boolean }[] {
  const text = folder.text('go.mod');
  const replaced = [...text.matchAll(/^(?:replace)?[ \t]*(\S+)(?: v\S+)? =>/gm)].map(([, name]) => name);
  const required = text.replace(/^(?:exclude|retract) (?:\([^)]*\)|.*)/gm, '');
  return [...required.matchAll(/^(?:require)?[ \t]+(\S+) (v\d\S*)(.*)/gm)]
    .map(([, name = '', version = '', rest = '']) => ({ name, version, indirect: rest.includes('indirect') }))
    .filter(({ name }) => !replaced.includes(name));
}

export const MANIFEST_READERS: Readonly<Record<Ecosystem, (folder: Folder) => Manifest>> = {
  npm(folder) {
    const data = folder.data('package.json');
    return { ...about(data), requirements: inTables(folder, 'package.json', data, NPM_SECTIONS) };
  },
  pypi: python,
  golang: (folder) => ({
    name: /^module (\S+)/m.exec(folder.text('go.mod'))?.[1],
    requirements: goModules(folder).flatMap(({ name, version, indirect }) =>
      indirect ? [] : { name, range: version, file: folder.path('go.mod') },
    ),
  }),
  cargo(folder) {
    const data = folder.data('Cargo.toml');
    return {
      ...about(at(data, 'package')),
      requirements: inTables(folder, 'Cargo.toml', data, CARGO_TABLES),
    };
  },
  gem: (folder) => ({
    requirements: [
      ...folder.text('Gemfile').matchAll(/^[ \t]*gem ["']([\w.-]+)["'](?:, *["']([^"']*))?(.*)/gm),
    ]
      .filter(([, , , options = '']) => !/\b(?:git|github|path|source)\b/.test(options))
      .map(([, name = '', range = '']) => ({ name, range, file: folder.path('Gemfile') })),
  }),
  composer(folder) {
    const data = folder.data('composer.json');
    const required = inTables(folder, 'composer.json', data, ['require', 'require-dev']);
    // A name without a vendor is PHP itself, or one of its extensions.
    return { ...about(data), requirements: required.filter(({ name }) => name.includes('/')) };
  },
};
