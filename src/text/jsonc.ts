// JSON as people keep it: with comments, trailing commas and a byte-order mark.
import { type Data, MAX_DEPTH } from './data';
import type { Span } from './edits';
import { lineNumberAt } from './lines';

export interface JsonNode extends Span {
  readonly kind: 'object' | 'array' | 'scalar';
  readonly value: Data;
  readonly members: readonly JsonMember[];
}

/** A property or an item. Its span runs from its key, if it has one, to the end of its value. */
export interface JsonMember extends Span {
  readonly key: string | number;
  readonly node: JsonNode;
  /** The offset of the comma that follows it. */
  readonly comma: number | undefined;
}

/** Of JSON or of TOML, which callers treat alike. */
export class ParseError extends Error {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}

const FILLER = /\s+|\/\/.*|\/\*[^]*?\*\//y;
const BARE_VALUE = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;

/** Throws a ParseError that names the line. */
export function parseJsonc(source: string): JsonNode {
  let at = 0;

  function fail(message: string): never {
    throw new ParseError(message, lineNumberAt(source, at));
  }

  function take(pattern: RegExp): boolean {
    pattern.lastIndex = at;
    const found = pattern.test(source);
    if (found) at = pattern.lastIndex;
    return found;
  }

  function peek(): string | undefined {
    while (take(FILLER));
    return source[at];
  }

  function scalar(): JsonNode {
    const start = at;
    if (source[at] === '"') {
      for (at++; source[at] !== '"'; at += source[at] === '\\' ? 2 : 1) {
        if ('\r\n'.includes(source.charAt(at))) fail('a string is not closed');
      }
      at++;
    } else if (!take(BARE_VALUE)) {
      fail('expected a value');
    }
    try {
      return {
        kind: 'scalar',
        value: JSON.parse(source.slice(start, at)) as Data,
        members: [],
        start,
        end: at,
      };
    } catch {
      return fail('a string holds a bad escape or a control character');
    }
  }

  function propertyName(): string {
    const name = source[at] === '"' ? scalar().value : undefined;
    if (typeof name !== 'string') fail('expected a key in double quotes');
    if (peek() !== ':') fail('expected ":"');
    at++;
    return name;
  }

  function value(depth: number): JsonNode {
    const opening = peek();
    if (opening !== '{' && opening !== '[') return scalar();
    if (depth >= MAX_DEPTH) fail(`nested more than ${MAX_DEPTH} levels deep`);
    const closing = opening === '{' ? '}' : ']';
    const start = at++;
    const members: JsonMember[] = [];
    while (peek() !== closing) {
      if (at >= source.length) fail(`expected "${closing}"`);
      const memberStart = at;
      const key = opening === '{' ? propertyName() : members.length;
      const node = value(depth + 1);
      const comma = peek() === ',' ? at++ : undefined;
      if (comma === undefined && source[at] !== closing) fail(`expected "," or "${closing}"`);
      members.push({ key, node, comma, start: memberStart, end: node.end });
    }
    const end = ++at;
    if (opening === '[')
      return { kind: 'array', value: members.map(({ node }) => node.value), members, start, end };
    const record = Object.fromEntries(members.map(({ key, node }) => [key, node.value]));
    return { kind: 'object', value: record, members, start, end };
  }

  const root = value(0);
  if (peek() !== undefined) fail('unexpected text after the value');
  return root;
}

/** The member that JSON.parse would keep: of two with one key, the last. */
export function memberOf(node: JsonNode | undefined, key: string | number): JsonMember | undefined {
  return node?.members.findLast((member) => member.key === key);
}

export function nodeAt(root: JsonNode, path: readonly (string | number)[]): JsonNode | undefined {
  return path.reduce<JsonNode | undefined>((node, key) => memberOf(node, key)?.node, root);
}
