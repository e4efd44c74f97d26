// What a manifest declares. Undefined means that the file cannot be understood, which is not a "no".
import { posix } from 'node:path';
import { asList, asRecord, type Data, isList, isRecord, valueAt } from '../../../text/data';
import { tryParse } from '../../../text/settings-syntax';
import { readFrontmatter } from '../../../text/frontmatter';

const SCRIPT_TABLES = [
  'scripts',
  'tasks',
  'project.scripts',
  'tool.poetry.scripts',
  'tool.pdm.scripts',
  'tool.poe.tasks',
];
const DEPENDENCY_TABLE = /dependenc(?:ies|y-groups)$|^require(?:-dev)?$|^(?:dev-)?packages$/i;
const GROUPED = /^(?:optional-dependencies|dependency-groups)$/;

/** For the manifests that have a line for each dependency. */
const DEPENDENCY_LINES: readonly (readonly [file: RegExp, line: RegExp])[] = [
  [/^(?:requirements|constraints).*\.(?:txt|in)$/i, /^[ \t]*(\w[\w.-]*)/gm],
  [/^go\.mod$/, /^[ \t]*(?:require[ \t]+)?([^\s/]\S*)[ \t]+v\d/gm],
  [/^Gemfile$/, /^[ \t]*gem[ \t(]+['"]([^'"]+)/gm],
];

const capturedIn = (source: string, pattern: RegExp): string[] =>
  [...source.matchAll(pattern)].flatMap(([, found]) => found ?? []);

function dataIn(source: string, path: string): Data | undefined {
  if (/\.(?:jsonc?|toml)$|(?:^|\/)\.\w+rc$/i.test(path)) return tryParse(path.toLowerCase(), source);
  if (!/\.ya?ml$/i.test(path)) return undefined;
  const { data, problems } = readFrontmatter(`---\n${source.replace(/^---\n/, '')}\n---\n`);
  return problems.length === 0 ? data : undefined;
}

export function declaresScript(source: string, name: string, path: string): boolean | undefined {
  if (/^(?:gnu)?makefile$|^\.?justfile$/i.test(posix.basename(path)))
    return capturedIn(source, /^@?(\w[^:#\n]*):(?!=)/gm).some((targets) =>
      targets.split(/\s+/).includes(name),
    );
  const data = dataIn(source, path);
  if (data === undefined) return undefined;
  return SCRIPT_TABLES.some((table) => Object.hasOwn(asRecord(valueAt(data, table.split('.'))), name));
}

/** From a table by its keys, and from a list by what stands before each version. */
function namesIn(table: Data | undefined): string[] {
  if (!isList(table)) return Object.keys(asRecord(table));
  return table.flatMap((item) => (typeof item === 'string' ? capturedIn(item, /^([\w.-]+)/g) : []));
}

/** At any depth, since Cargo and Poetry keep them under targets and groups. */
function dependenciesIn(data: Data | undefined): string[] {
  return Object.entries(asRecord(data)).flatMap(([key, value]) => {
    if (GROUPED.test(key)) return Object.values(asRecord(value)).flatMap((group) => namesIn(asList(group)));
    return DEPENDENCY_TABLE.test(key) ? namesIn(value) : dependenciesIn(value);
  });
}

export function declaresDependency(source: string, name: string, path: string): boolean | undefined {
  const line = DEPENDENCY_LINES.find(([file]) => file.test(posix.basename(path)))?.[1];
  const data = line ? null : dataIn(source, path);
  if (data === undefined) return undefined;
  // Python and Rust take these spellings for one name.
  const folded = (one: string): string =>
    path.endsWith('.json') ? one : one.toLowerCase().replace(/[_.]/g, '-');
  return (line ? capturedIn(source, line) : dependenciesIn(data)).map(folded).includes(folded(name));
}

/** A key may hold dots itself, as `editor.tabSize` does. */
function lookUp(data: Data | undefined, key: string): Data | undefined {
  if (!isRecord(data) && !isList(data)) return undefined;
  const members = Object.entries(data) as [string, Data][];
  const found = members.map(([name, value]) => {
    if (name === key) return value;
    return key.startsWith(`${name}.`) ? lookUp(value, key.slice(name.length + 1)) : undefined;
  });
  return found.find((value) => value !== undefined);
}

/** `expected` is `a.b`, or `a.b=value`. */
export function holdsKey(source: string, expected: string, path: string): boolean | undefined {
  const data = dataIn(source, path);
  if (data === undefined) return undefined;
  const [key = '', ...rest] = expected.split('=');
  const value = lookUp(data, key);
  if (value === undefined || rest.length === 0) return value !== undefined;
  return [value, JSON.stringify(value)].includes(rest.join('='));
}
