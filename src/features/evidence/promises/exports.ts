// Whether another module could import a name from a file.
import { posix } from 'node:path';
import {
  argumentsAt,
  blocksAround,
  codeIn,
  functionName,
  type Outline,
  outlineSource,
} from '../../../text/code-outline';
import { type Language, languageOf } from '../../../text/source-code';

export type ReadFile = (path: string) => string | undefined;

/** Among a module's names, it stands for those of a module that is not the project's. */
const ANY = '*';
const MODULE_ENDINGS = [
  '',
  '.ts',
  '.tsx',
  '.js',
  '.jsx',
  '.mjs',
  '.cjs',
  '/index.ts',
  '/index.tsx',
  '/index.js',
];

/** `promised` is as a plan writes it: `lend`, `lend()`, `type Loan`, `Shelf.lend`. */
export function exportChecker(path: string, read: ReadFile): (promised: string) => boolean {
  const [text = '', language] = [read(path), languageOf(path)];
  const outline = language && outlineSource(text, language);
  const isModule = outline?.language === 'js' && !/\.(?:vue|svelte)$/.test(path);
  const names = isModule ? moduleExports(path, outline, read, new Set()) : undefined;
  return (promised) => {
    const name =
      /^(?:(?:async|function|class|const|type|interface|enum|struct|def|fn|func|pub) +)*([\p{L}\d_$]+)/u.exec(
        promised.trim(),
      )?.[1];
    if (!name || !outline || !language) return text.includes(promised);
    if (names) return names.has(name) || names.has(ANY);
    const word = name.replaceAll('$', '\\$');
    return DECLARED[language]?.(outline, word) ?? (name === 'default' || outline.bare.includes(name));
  };
}

const DECLARED: Partial<Record<Language, (outline: Outline, name: string) => boolean>> = {
  python: (outline, name) => {
    const binding = new RegExp(
      String.raw`^[ \t]*(?:(?:(?:async +)?def|class) +${name}\b|(?:\w+, *)*${name}(?:, *\w+)* *(?::|=(?!=))|(?:from +\S+ +)?import +(?:\([^()]*|.*)(?:\b${name}\b(?! +as\b)|\*))`,
      'gm',
    );
    return [...outline.bare.matchAll(binding)].some(
      ({ index }) => !blocksAround(outline, index).some(functionName),
    );
  },
  go: (outline, name) =>
    /^\p{Lu}/u.test(name) &&
    [
      ...outline.bare.matchAll(
        new RegExp(
          String.raw`^(?:func +(?:\([^()]*\) *)?|(?:type|var|const) +(?:\w+, *)*|\t(?:\w+, *)*)${name}\b`,
          'gm',
        ),
      ),
    ].some(({ index }) => blocksAround(outline, index).length === 0),
  rust: ({ bare }, name) =>
    new RegExp(
      String.raw`\bpub(?:\((?!self)[^()]*\))? +(?:(?:(?:async|unsafe|const|extern|mut|" *") +)*(?:fn|struct|enum|trait|type|const|static|mod|union) +(?:mut +)?${name}\b|use [^;]{0,2000}(?:\b${name}\b|\*))|#\[macro_export\]\s*macro_rules! *${name}\b`,
    ).test(bare),
  java: ({ bare }, name) =>
    new RegExp(String.raw`\bpublic\b[^;={}()]{0,200}\b${name}\b`).test(bare) ||
    // An interface's members, and everything in Kotlin and Scala, are public unless they say otherwise.
    (/\b(?:interface|fun|val|def|object) /.test(bare) &&
      new RegExp(String.raw`^(?!.*\bprivate\b).*\b${name}\b`, 'm').test(bare)),
};

const DECLARATION =
  /\bexport\s+(default\s+)?(?:(?:declare|abstract|async|const(?=\s+enum))\s+)*(?:(?:function\s*\*|function|class|const|let|var|type|interface|enum|namespace)\b\s*)?([\p{L}\d_$]+|[{[*=(])/gu;
const COMMONJS =
  /(?<![\w$.])(module\.)?exports\s*(?:\.([\w$]+)|\[\s*['"]([^'"\n]+)['"]\s*\])?\s*=(?!=)\s*|\bObject\.(assign|defineProperty)\(\s*(?:module\.)?exports\b/g;

function moduleExports(path: string, outline: Outline, read: ReadFile, visited: Set<string>): Set<string> {
  visited.add(path);
  const imported = (specifier: string): Iterable<string> => {
    const stem = posix.join(posix.dirname(path), specifier);
    const candidates = [stem, stem.replace(/\.[cm]?js$/, '')].flatMap((start) =>
      MODULE_ENDINGS.map((ending) => start + ending),
    );
    const found = specifier.startsWith('.')
      ? candidates.find((candidate) => read(candidate) !== undefined)
      : ANY;
    if (found === ANY) return [ANY];
    if (!found || visited.has(found)) return [];
    return moduleExports(found, outlineSource(read(found) ?? '', 'js'), read, visited);
  };
  return new Set([...declaredExports(outline, imported), ...assignedExports(outline, imported)]);
}

type Imported = (specifier: string) => Iterable<string>;

function* declaredExports(outline: Outline, imported: Imported): Iterable<string> {
  for (const { 0: whole, 1: isDefault, 2: first = '', index } of outline.bare.matchAll(DECLARATION)) {
    const at = index + whole.length - first.length;
    const rest = outline.uncommented.slice(at, at + 300);
    if (isDefault || first === '=') {
      yield 'default';
      yield* valueNames(outline, first === '=' ? at + 1 : at, imported);
    } else if (first === '*') {
      const [, alias, from = ''] = /^\*\s*(?:as\s+([\w$]+)\s+)?from\s*['"]([^'"]+)/.exec(rest) ?? [];
      yield* alias ? [alias] : imported(from);
    } else if (first === '{' || first === '[') {
      for (const part of argumentsAt(outline, at))
        yield (
          /([\p{L}\d_$]+)$/u.exec(
            codeIn(outline, part)
              .replace(/\s*=[^]*/, '')
              .slice(-200),
          )?.[1] ?? ''
        );
    } else {
      yield first;
      // `export const a = 1, b = 2`
      for (const [, name = ''] of /\b(?:const|let|var)\b/.test(whole)
        ? rest.replace(/[;\n({][^]*/, '').matchAll(/, *([\w$]+) *=/g)
        : [])
        yield name;
    }
  }
}

function assignedExports(outline: Outline, imported: Imported): string[] {
  let names: string[] = [];
  let isDetached = false;
  for (const {
    0: whole,
    1: viaModule,
    2: dotted,
    3: quoted,
    4: helper,
    index,
  } of outline.uncommented.matchAll(COMMONJS)) {
    if (outline.bare[index] !== outline.uncommented[index]) continue;
    const [name, value] = [dotted ?? quoted, index + whole.length];
    if (helper) {
      for (const part of argumentsAt(outline, index + whole.indexOf('(')).slice(
        1,
        helper === 'assign' ? undefined : 2,
      ))
        names.push(
          ...(helper === 'assign'
            ? valueNames(outline, part.start, imported)
            : [codeIn(outline, part).slice(1, -1)]),
        );
    } else if (name) {
      if ((viaModule || !isDetached) && !NOTHING.test(outline.bare.slice(value, value + 12)))
        names.push(name);
    } else if (viaModule) {
      // A new value replaces all that was exported, and `exports` goes on naming the old one.
      const chained = /^exports\s*=\s*/.exec(outline.bare.slice(value, value + 20))?.[0].length ?? 0;
      const replaced = outline.bare.slice(value, value + 40).includes('...module.exports') ? names : [];
      names = [...replaced, 'default', ...valueNames(outline, value + chained, imported)];
      isDetached = !chained && !/exports\s*=\s*$/.test(outline.bare.slice(Math.max(index - 20, 0), index));
    }
  }
  return names;
}

const NOTHING = /^(?:undefined|null)\b/;

/** The names that the value at `offset` offers: its own, and an object's keys. */
function valueNames(outline: Outline, offset: number, imported: Imported, depth = 0): string[] {
  const [lead = ''] =
    /^\s*(?:Object\.freeze\(\s*|(?:async|function|class|new)\b\s*)*/.exec(
      outline.bare.slice(offset, offset + 60),
    ) ?? [];
  const start = offset + lead.length;
  const opening = outline.uncommented.slice(start, start + 300);
  const required = /^require\(\s*['"]([^'"]+)/.exec(opening)?.[1];
  if (required) return [...imported(required)];
  if (depth > 3) return [];
  if (opening.startsWith('{')) {
    return argumentsAt(outline, start).flatMap((part) => {
      const entry = codeIn(outline, part);
      if (entry.startsWith('...')) return valueNames(outline, part.start + 3, imported, depth + 1);
      const [, key = '', value = ''] =
        /^(?:(?:async|get)\s+|\*\s*)*['"]?([\p{L}\d_$-]+)['"]?\s*(?::\s*(.{0,12}))?/u.exec(entry) ?? [];
      return NOTHING.test(value) ? [] : key;
    });
  }
  const name = /^[\w$]+/.exec(opening)?.[0];
  if (!name) return [];
  const word = name.replaceAll('$', '\\$');
  const declared = new RegExp(String.raw`\b(?:const|let|var) +${word} *= *`).exec(outline.bare);
  const attached = [
    ...outline.bare.matchAll(new RegExp(String.raw`(?<![\w$.])${word}\.([\w$]+) *=(?!=)`, 'g')),
  ].map(([, key = '']) => key);
  return [
    name,
    ...attached,
    ...(declared ? valueNames(outline, declared.index + declared[0].length, imported, depth + 1) : []),
  ];
}
