// What a source file imports, and which of the project's files that is.
import { posix } from 'node:path';
import { groupBy } from '../../../text/groups';
import { type Language, languageOf, scanSource } from '../../../text/source-code';

export interface Import {
  /** The project's files that it names. Go imports a whole folder. */
  readonly files: readonly string[];
  /** The package, if it lies outside the project. */
  readonly external?: string;
}

export interface Sources {
  readonly paths: ReadonlySet<string>;
  readonly byName: ReadonlyMap<string, readonly string[]>;
  readonly byFolder: ReadonlyMap<string, readonly string[]>;
  /** Import paths that stand for a folder: a Go module's name, or an entry of a tsconfig's `paths`. */
  readonly aliases: readonly (readonly [prefix: string, folder: string])[];
}

export function indexSources(paths: readonly string[], aliases: Sources['aliases']): Sources {
  return {
    paths: new Set(paths),
    byName: groupBy(paths, (path) => posix.basename(path)),
    byFolder: groupBy(paths, (path) => posix.dirname(path)),
    aliases,
  };
}

interface Reader {
  readonly statement: RegExp;
  readonly resolve: (match: RegExpMatchArray, from: string, sources: Sources) => Import | Import[];
}

const JS_ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.vue', '.svelte'];

const beside = (from: string, path: string): string => posix.join(posix.dirname(from), path);
const firstOf = ({ paths }: Sources, candidates: readonly string[]): string | undefined =>
  candidates.find((path) => paths.has(path));
const outcome = (file: string | undefined, external?: string): Import =>
  file ? { files: [file] } : { files: [], external };

/** Source roots differ from project to project, so a module is known by how its path ends. */
function endingIn({ byName }: Sources, ending: string): string | undefined {
  const found = byName.get(posix.basename(ending))?.filter((path) => `/${path}`.endsWith(`/${ending}`));
  return found?.sort((a, b) => a.length - b.length)[0];
}

function unaliased({ aliases }: Sources, name: string): string | undefined {
  const alias = aliases.find(([prefix]) => `${name}/`.startsWith(prefix));
  return alias && posix.join(alias[1], name.slice(alias[0].length));
}

function pythonModule(name: string, from: string, sources: Sources): string | undefined {
  const dots = /^\.*/.exec(name)?.[0].length ?? 0;
  const stem = '../'.repeat(Math.max(dots - 1, 0)) + name.slice(dots).replaceAll('.', '/');
  const files = [`${stem}.py`, posix.join(stem, '__init__.py')];
  if (dots > 0)
    return firstOf(
      sources,
      files.map((file) => beside(from, file)),
    );
  // A file inside a package is not importable by its bare name, so `import json` never means app/json.py.
  return files
    .map((file) => ({ file, found: endingIn(sources, file) }))
    .find(({ file, found }) => found && !sources.paths.has(`${found.slice(0, -file.length)}__init__.py`))
    ?.found;
}

const firstWords = (list: string): string[] =>
  list.split(',').flatMap((part) => /[\w.]+/.exec(part)?.[0] ?? []);

const READERS: Readonly<Record<Language, Reader>> = {
  js: {
    // An import of types alone is gone at run time, and so cannot make a cycle.
    statement:
      /\b(?:(?:import|export)(?!\s+type\b)[\w\s{},*$]{0,2000}?\bfrom\s*|import\s*\(?\s*|require\s*\(\s*)["']([^"'\n]+)["']/g,
    resolve([, name = ''], from, sources) {
      const path = name.startsWith('.') ? beside(from, name) : unaliased(sources, name);
      if (path === undefined) return outcome(undefined, /^(?:@[^/]+\/)?[^/]+/.exec(name)?.[0]);
      const stems = [path.replace(/\.[cm]?jsx?$/, ''), posix.join(path, 'index')];
      return outcome(
        firstOf(sources, [path, ...stems.flatMap((stem) => JS_ENDINGS.map((end) => stem + end))]),
      );
    },
  },
  python: {
    statement: /(?<=^[ \t]{0,40})(?:from +([\w.]+) +import +(\([^)]{0,4000}\)|.+)|import +(.+))/gm,
    resolve: ([, parent, members = '', plain = ''], from, sources) =>
      (parent ? firstWords(members.replace('*', '_')) : firstWords(plain)).map((name) => {
        const whole = parent ? parent.replace(/(?<!\.)$/, '.') + name : name;
        const file = pythonModule(whole, from, sources) ?? (parent && pythonModule(parent, from, sources));
        return outcome(file, whole.split('.')[0] || undefined);
      }),
  },
  go: {
    statement: /^import\s*(\([^)]*\)|.+)/gm,
    resolve: ([, block = ''], _, sources) =>
      Array.from(block.matchAll(/"([^"]+)"/g), ([, name = '']) => {
        const folder = unaliased(sources, name);
        if (folder === undefined) return outcome(undefined, name.split('/').slice(0, 3).join('/'));
        return { files: (sources.byFolder.get(folder) ?? []).filter((path) => /(?<!_test)\.go$/.test(path)) };
      }),
  },
  rust: {
    statement: /\buse\s+(\w+)::([\w:]*)(?:\{([^;]{0,2000})\})?/g,
    resolve([, root = '', rest = '', group], from, sources) {
      const own = from.replace(/\/(?:mod|lib|main)\.rs$|\.rs$/, '');
      const starts: Record<string, string> = {
        crate: /^(?:.*\/)?src\b/.exec(from)?.[0] ?? '.',
        self: own,
        super: posix.dirname(own),
      };
      const isLocal = Object.hasOwn(starts, root);
      return (
        group ? group.split(',').map((member) => rest + (/[\w:]+/.exec(member)?.[0] ?? '')) : [rest]
      ).map((name) => {
        const parts = [...(isLocal ? [] : [root]), ...name.split('::').filter(Boolean)];
        const stems = parts.map((_, cut) =>
          posix.join((isLocal && starts[root]) || own, ...parts.slice(0, parts.length - cut)),
        );
        return outcome(
          firstOf(
            sources,
            stems.flatMap((stem) => [`${stem}.rs`, `${stem}/mod.rs`]),
          ),
          isLocal ? undefined : root,
        );
      });
    },
  },
  java: {
    statement: /^import\s+(?:static\s+)?([\w.]+)/gm,
    resolve([, name = ''], _, sources) {
      const stem = (/^.*?\.[A-Z]\w*/.exec(name)?.[0] ?? name).replaceAll('.', '/');
      const file = ['java', 'kt', 'scala']
        .map((ending) => endingIn(sources, `${stem}.${ending}`))
        .find(Boolean);
      return outcome(file, name.split('.').slice(0, 2).join('.'));
    },
  },
  c: {
    statement: /^#\s*include\s*["<]([^">\n]+)/gm,
    resolve: ([, name = ''], from, sources) =>
      outcome(firstOf(sources, [beside(from, name)]) ?? endingIn(sources, name), name),
  },
  script: {
    statement: /\brequire(_relative)?[ (]+["']([^"'\n]+)/g,
    resolve: ([, relative, name = ''], from, sources) =>
      relative
        ? outcome(firstOf(sources, [beside(from, name), beside(from, `${name}.rb`)]))
        : outcome(endingIn(sources, `lib/${name}.rb`), name.split('/')[0]),
  },
};

/** The languages whose imports name a file in a way that is read here. */
export const TRACED_LANGUAGES = new Set(
  'javascript typescript vue svelte python go rust java kotlin scala c cpp ruby'.split(' '),
);

export function importsOf(path: string, text: string, sources: Sources): Import[] {
  const language = languageOf(path) ?? 'c';
  const { uncommented, bare } = scanSource(text, language);
  const { statement, resolve } = READERS[language];
  return [...uncommented.matchAll(statement)]
    .filter(({ index }) => bare[index] === uncommented[index])
    .flatMap((match) => resolve(match, path, sources));
}
