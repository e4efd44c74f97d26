// TOML, with the span of every statement. Dates and numbers that JSON cannot hold are kept as text.
import { type Data, MAX_DEPTH } from './data';
import type { Span } from './edits';
import { ParseError } from './jsonc';
import { lineNumberAt } from './lines';

/** A value. The members of a list or an inline table are spans from their key, if any, to their end. */
export interface TomlNode extends Span {
  readonly value: Data;
  readonly members: readonly TomlMember[];
}

export interface TomlMember extends Span {
  readonly key: readonly string[];
  readonly node: TomlNode;
}

/** A `[table]` header or a `key = value` pair, from the start of its line to the start of the next. */
export interface TomlStatement extends Span {
  /** From the top of the document. */
  readonly path: readonly string[];
  /** The path of the header that it stands under, or is. */
  readonly table: readonly string[];
  /** Undefined for a header. */
  readonly node: TomlNode | undefined;
}

export interface TomlDocument {
  readonly value: Data;
  readonly statements: readonly TomlStatement[];
}

type Table = Record<string, unknown>;

const SPACE = /[ \t]*/y;
const BLANKS = /(?:[ \t\n\uFEFF]|\r\n|#[^\r\n]*)*/y;
const LINE_END = /[ \t]*(?:#[^\r\n]*)?(?:\r?\n|$)/y;
const BARE_KEY = /[\w-]+/y;
const STRING = /"""(?:[^\\]|\\[^])*?"""(?!")|'''[^]*?'''(?!')|"(?:[^"\\\r\n]|\\.)*"|'[^'\r\n]*'/y;
const DATE_OR_TIME =
  /\d{4}-\d\d-\d\d(?:[Tt ]\d\d:[\d:.]+(?:[Zz]|[+-]\d\d:\d\d)?)?|\d\d:[\d:.]+|[+-]?(?:inf|nan)/y;
const NUMBER =
  /0x[\da-fA-F_]+|0o[0-7_]+|0b[01_]+|[+-]?(?:0|[1-9][\d_]*)(?:\.\d[\d_]*)?(?:[eE][+-]?\d[\d_]*)?/y;
const ESCAPE =
  /\\(?:[ \t]*\r?\n\s*|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|([^]))/g;
const ESCAPED: Readonly<Record<string, string>> = {
  b: '\b',
  t: '\t',
  n: '\n',
  f: '\f',
  r: '\r',
  e: '\x1b',
  '"': '"',
  '\\': '\\',
};

const newTable = (): Table => Object.create(null) as Table;

/** Throws a ParseError that names the line. */
export function parseToml(source: string): TomlDocument {
  let at = 0;

  function fail(message: string): never {
    throw new ParseError(message, lineNumberAt(source, at));
  }

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const found = pattern.exec(source)?.[0];
    at += found?.length ?? 0;
    return found;
  }

  function string(): string | undefined {
    const raw = take(STRING);
    if (raw === undefined) return undefined;
    const isLong = /^(?:"""|''')/.test(raw);
    const text = isLong ? raw.slice(3, -3).replace(/^\r?\n/, '') : raw.slice(1, -1);
    if (raw.startsWith("'")) return text;
    return text.replace(ESCAPE, (_, x?: string, u?: string, long?: string, letter?: string) => {
      const code = x ?? u ?? long;
      if (code) return String.fromCodePoint(parseInt(code, 16));
      return letter === undefined ? '' : (ESCAPED[letter] ?? fail('a string holds a bad escape'));
    });
  }

  function key(): string[] {
    const path: string[] = [];
    do {
      take(SPACE);
      path.push(take(BARE_KEY) ?? string() ?? fail('expected a key'));
      take(SPACE);
    } while (take(/\./y));
    if (path.length > MAX_DEPTH) fail(`nested more than ${MAX_DEPTH} levels deep`);
    return path;
  }

  function pair(into: Table, depth: number): TomlMember {
    const start = at;
    const path = key();
    if (!take(/=[ \t]*/y)) fail('expected "="');
    const node = value(depth);
    const [table, name = ''] = [descend(into, path.slice(0, -1)), path.at(-1)];
    if (name in table) fail(`"${path.join('.')}" is set twice`);
    table[name] = node.value;
    return { key: path, node, start, end: node.end };
  }

  function members(closing: string, member: () => TomlMember): TomlMember[] {
    const found: TomlMember[] = [];
    for (at++, take(BLANKS); source[at] !== closing; take(BLANKS)) {
      found.push(member());
      take(BLANKS);
      if (!take(/,/y) && source[at] !== closing) fail(`expected "," or "${closing}"`);
    }
    at++;
    return found;
  }

  function value(depth: number): TomlNode {
    const start = at;
    if (depth >= MAX_DEPTH) fail(`nested more than ${MAX_DEPTH} levels deep`);
    if (source[at] === '[') {
      const items = members(']', () => {
        const node = value(depth + 1);
        return { key: [], node, start: node.start, end: node.end };
      });
      return { value: Object.freeze(items.map(({ node }) => node.value)), members: items, start, end: at };
    }
    if (source[at] === '{') {
      const table = newTable();
      const pairs = members('}', () => pair(table, depth + 1));
      return { value: Object.freeze(table) as Data, members: pairs, start, end: at };
    }
    return { value: string() ?? take(DATE_OR_TIME) ?? bare(), members: [], start, end: at };
  }

  function bare(): Data {
    const word = take(/true|false/y);
    return word ? word === 'true' : Number((take(NUMBER) ?? fail('expected a value')).replaceAll('_', ''));
  }

  /** A list or table that was written inline is frozen, since nothing may be added to it later. */
  function descend(from: Table, path: readonly string[]): Table {
    return path.reduce((table, name) => {
      const inner = (table[name] ??= newTable());
      if (Object.isFrozen(inner)) fail(`"${name}" is set twice`);
      return (Array.isArray(inner) ? inner.at(-1) : inner) as Table;
    }, from);
  }

  const root = newTable();
  const declared = new Set<Table>();

  function header(): { path: string[]; table: Table } {
    const isList = take(/\[\[?/y) === '[[';
    const path = key();
    if (!take(isList ? /\]\]/y : /\]/y)) fail('expected "]"');
    if (isList) {
      const list = (descend(root, path.slice(0, -1))[path.at(-1) ?? ''] ??= []);
      if (!Array.isArray(list) || Object.isFrozen(list)) fail(`"${path.join('.')}" is set twice`);
      list.push(newTable());
    }
    const table = descend(root, path);
    if (declared.has(table)) fail(`"${path.join('.')}" is set twice`);
    declared.add(table);
    return { path, table };
  }

  const statements: TomlStatement[] = [];
  let current = { path: [] as string[], table: root };
  for (take(BLANKS); at < source.length; take(BLANKS)) {
    let start = at;
    while (/[ \t]/.test(source.charAt(start - 1))) start--;
    const member = source[at] === '[' ? undefined : pair(current.table, 0);
    if (!member) current = header();
    if (take(LINE_END) === undefined) fail('unexpected text after the value');
    const path = [...current.path, ...(member?.key ?? [])];
    statements.push({ path, table: current.path, node: member?.node, start, end: at });
  }
  return { value: structuredClone(root) as Data, statements };
}
