// The files that are the project's own: not ignored, generated, vendored or installed by a host.
import { join, posix } from 'node:path';
import { setting } from '../../../planning/config';
import { fileFacts, listFolder, readBytes, tolerating } from '../../../platform/files';
import { unignoredFiles } from '../../../platform/git';
import { type IgnoreRule, isIgnored, parseIgnoreRules } from '../../../text/ignore-rules';
import { normalized } from '../../../text/lines';
import type { ReadContext } from '../../../verb/context';
import { isTestPath, roleOf } from '../../evidence/changes/file-kinds';

export interface ProjectFile {
  readonly path: string;
  readonly bytes: number;
  /** Undefined for anything but a program's source. */
  readonly language: string | undefined;
  readonly isTest: boolean;
  readonly isDocument: boolean;
}

const LANGUAGES = new Map<string, string>(
  Object.entries({
    javascript: 'js jsx cjs mjs',
    typescript: 'ts tsx cts mts',
    vue: 'vue',
    svelte: 'svelte',
    python: 'py',
    go: 'go',
    rust: 'rs',
    java: 'java',
    kotlin: 'kt kts',
    scala: 'scala',
    swift: 'swift',
    ruby: 'rb',
    php: 'php',
    csharp: 'cs',
    c: 'c h',
    cpp: 'cc cpp cxx hpp',
    elixir: 'ex exs',
    dart: 'dart',
    lua: 'lua',
    shell: 'sh bash',
  }).flatMap(([language, endings]) => endings.split(' ').map((ending) => [`.${ending}`, language] as const)),
);
const NOT_OURS =
  /(?:^|\/)(?:\.git|vendor|third[-_]party|venv)\/|^(?:dist|target)\/|\.(?:min\.(?:js|css)|map)$/;
const BINARY =
  /\.(?:png|jpe?g|gif|webp|avif|ico|svg|pdf|zip|gz|tgz|jar|woff2?|[ot]tf|eot|mp[34]|mov|wav|wasm|exe|dll|so|dylib|[oa]|class|bin|db|sqlite3?|parquet|onnx|pt)$/i;
/** Nobody writes a larger source file by hand. */
const MAX_SOURCE_BYTES = 2_000_000;

export function projectFiles(context: ReadContext): ProjectFile[] {
  const { tree, project } = context;
  const roleOfPath = (path: string): string =>
    NOT_OURS.test(path) ? 'generated' : roleOf(path, tree.root.treeDir);
  const isOurs = (path: string): boolean => ['code', 'document'].includes(roleOfPath(path));
  const followsRules = !setting(tree, 'search_gitignored');

  const walk = (folder: string, inherited: readonly IgnoreRule[]): string[] => {
    const own = followsRules ? parseIgnoreRules(fileText(context, `${folder}.gitignore`), folder) : [];
    const rules = [...inherited, ...own];
    return listFolder(join(project.dir, folder)).flatMap(({ name, kind }) => {
      const path = folder + name;
      if (isIgnored(rules, path, kind === 'folder')) return [];
      if (kind !== 'folder') return path;
      return isOurs(`${path}/`) ? walk(`${path}/`, rules) : [];
    });
  };
  const known = followsRules ? unignoredFiles(project) : undefined;
  return (known?.length ? known : walk('', [])).sort().flatMap((path) => {
    const facts = isOurs(path) && !BINARY.test(path) ? fileFacts(join(project.dir, path), false) : undefined;
    if (facts?.kind !== 'file') return [];
    return {
      path,
      bytes: facts.size,
      language: facts.size <= MAX_SOURCE_BYTES ? LANGUAGES.get(posix.extname(path).toLowerCase()) : undefined,
      isTest: isTestPath(path),
      isDocument: roleOfPath(path) === 'document',
    };
  });
}

/** A survey goes on past a file that it cannot read or decode. */
export function fileText({ project }: ReadContext, path: string): string {
  const bytes = tolerating(['EACCES', 'EPERM', 'EISDIR'], () => readBytes(join(project.dir, path)));
  return normalized(bytes?.toString() ?? '');
}

const BYTES_PER_TOKEN = 4;
/** What fits a context of 200,000 tokens with room left to think and write. */
export const ONE_CONTEXT_TOKENS = 120_000;

export function tokensIn(files: readonly ProjectFile[]): number {
  return Math.ceil(files.reduce((sum, { bytes }) => sum + bytes, 0) / BYTES_PER_TOKEN);
}
