// What a file is, by its path from the project's root.

export type FileRole = 'code' | 'document' | 'lockfile' | 'generated' | 'tooling';

const HOST_FILES =
  /^(?:\.(?:planning|claude|codex|gemini|opencode|agents)\/|\.github\/(?:(?:agents|skills|hooks|prompts|pan-[\w-]+)\/|(?:mcp|package|pan-[\w-]+)\.json$)|\.mcp\.json$)/;
export const GENERATED_FOLDERS = [
  'node_modules',
  '__pycache__',
  '.pytest_cache',
  '.mypy_cache',
  '.ruff_cache',
  '.nyc_output',
  '.gradle',
  '.venv',
  '.tox',
];
const GENERATED = new RegExp(
  `(?:^|/)(?:${GENERATED_FOLDERS.join('|').replaceAll('.', '\\.')})(?:/|$)|^(?:coverage|htmlcov|test-results)/|` +
    String.raw`(?:^|/)(?:\.DS_Store|Thumbs\.db|\.coverage|\.eslintcache|junit\.xml)$|(?:\.(?:log|pyc|sw[op]|orig|bak|tmp|tsbuildinfo)|~)$`,
);
const LOCKFILE =
  /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|go\.sum|[^/]+\.lock)$/;
const PROSE = /\.(?:md|markdown|rst|adoc|txt|pdf|png|jpe?g|gif|webp|svg|drawio)$/i;
const BUILD_TEXT = /(?:^|\/)(?:(?:requirements|constraints)[^/]*|CMakeLists)\.txt$/i;
const REPOSITORY_PAPERS =
  /^(?:\.(?:github|vscode|idea)\/)|(?:^|\/)(?:LICEN[CS]E(?:-\w+)?|NOTICE|AUTHORS|CHANGELOG|CODEOWNERS|README|TODO|\.(?:gitignore|gitattributes|gitkeep|editorconfig|mailmap|env(?:\.\w+)?))$/;
const README = /(?:^|\/)README\.\w+$/i;
const PROGRAM =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|go|rs|java|kts?|scala|cs|swift|c|h|cc|cpp|hpp|rb|php|sh|dart|exs?|erl|lua|zig|clj[cs]?|hs|jl|groovy|bats)$/i;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|__mocks__|__snapshots__|e2e|testdata|fixtures)\//i;
const TEST_NAME =
  /(?:^|\/)(?:test[-_][^/]*|tests?|conftest|[^/]*[._-](?:tests?|spec|cy))\.\w+$|[a-z\d](?:Tests?|IT)\.(?:java|kt|scala|cs|swift|php)$/;

export function roleOf(path: string, treeDir: string): FileRole {
  if (isTooling(path, treeDir)) return 'tooling';
  if (isGenerated(path)) return 'generated';
  if (LOCKFILE.test(path)) return 'lockfile';
  if (REPOSITORY_PAPERS.test(path) || (README.test(path) && !isProgram(path))) return 'document';
  // Prose or a picture beside the tests is what they compare with.
  if (TEST_FOLDER.test(path) || BUILD_TEXT.test(path)) return 'code';
  return PROSE.test(path) || (/^docs?\//i.test(path) && !isProgram(path)) ? 'document' : 'code';
}

/** The planning tree, or what an installer put into a host's folder. */
export function isTooling(path: string, treeDir: string): boolean {
  return `${path}/`.startsWith(`${treeDir}/`) || HOST_FILES.test(path);
}

export function isGenerated(path: string): boolean {
  return GENERATED.test(path);
}

export function isProgram(path: string): boolean {
  return PROGRAM.test(path);
}

/** A test, or something that only tests use. */
export function isTestPath(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(path);
}

/** Named as a test is, wherever it lies. */
export function hasTestName(path: string): boolean {
  return TEST_NAME.test(path);
}

/** The names of folders in which a manifest is not that of a part of the product. */
export const NOT_THE_PRODUCT =
  /^(?:\.|(?:node_modules|vendor|third[-_]party|examples?|samples?|docs?|tests?|fixtures|testdata|templates?|target|build|dist|venv)$)/i;
