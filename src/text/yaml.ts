// Reads the YAML of frontmatter, with the place of every value. Scalars stay strings, so `01` keeps its
// zero. Where strict YAML would fail, a value is taken as the text that its writer meant.
import { type Data, MAX_DEPTH } from './data';
import type { Span } from './edits';
import { indentOf, type Line } from './lines';
import { parseFlow } from './yaml-flow';
import {
  BLOCK_HEADER,
  blockScalar,
  fold,
  plainValue,
  quotedEnd,
  unquote,
  withoutComment,
} from './yaml-scalars';

export interface YamlNode extends Span {
  readonly style: 'empty' | 'plain' | 'quoted' | 'flow' | 'literal' | 'list' | 'mapping';
  readonly value: Data;
  /** The column of a list's dashes or a mapping's keys. */
  readonly column?: number;
  readonly entries?: readonly YamlEntry[];
}

export interface YamlEntry {
  readonly key: string;
  readonly line: Line;
  /** The offset just after the key's colon. */
  readonly colonEnd: number;
  readonly node: YamlNode;
}

export interface Problem {
  /** Counted from 1. */
  readonly line: number;
  readonly message: string;
}

/** The unread part of a line: all of it, or what follows a list item's dash. */
interface Row {
  readonly line: Line;
  readonly column: number;
  readonly text: string;
}

const SIMPLE_KEY = /^[\w.-]+:(?:\s|$)/;
const isItem = ({ text }: Pick<Row, 'text'>): boolean => text.startsWith('-') && !text.charAt(1).trim();
const opensWith = (text: string, characters: string): boolean =>
  text !== '' && characters.includes(text.charAt(0));
const isFiller = (row: Row): boolean => row.text === '' || row.text.startsWith('#');
const startOf = (row: Row): number => row.line.start + row.column;

export function parseYaml(source: string, lines: readonly Line[]): { root: YamlNode; problems: Problem[] } {
  const reader = new Reader(source, lines);
  return { root: reader.document(), problems: reader.problems };
}

function rowOf(line: Line, from = 0): Row {
  const rest = line.text.slice(from);
  return { line, column: from + indentOf(rest), text: rest.trim() };
}

interface Key {
  readonly key: string;
  /** With its colon. */
  readonly length: number;
}

function keyWithoutSpace(text: string): Key | undefined {
  const key = /^[\w-]+(?=:)/.exec(text)?.[0];
  return key ? { key, length: key.length + 1 } : undefined;
}

function splitKey(text: string): Key | undefined {
  if (opensWith(text, `"'`)) {
    const end = quotedEnd(text, 0, text.length);
    const colon = end === undefined ? undefined : /^\s*:(?=\s|$)/.exec(text.slice(end));
    return colon ? { key: unquote(text.slice(0, end)), length: (end ?? 0) + colon[0].length } : undefined;
  }
  if (opensWith(text, '[{*`@%&!|>') || isItem({ text })) return undefined;
  const colon = withoutComment(text).search(/:(?:[ \t]|$)/);
  return colon > 0 ? { key: text.slice(0, colon).trimEnd(), length: colon + 1 } : undefined;
}

class Reader {
  readonly problems: Problem[] = [];
  private readonly rows: Row[];
  private position = 0;

  constructor(
    private readonly source: string,
    lines: readonly Line[],
  ) {
    this.rows = lines.map((line) => rowOf(line));
  }

  document(): YamlNode {
    return this.mapping(this.peek()?.column ?? 0, 0);
  }

  private peek(): Row | undefined {
    let row = this.rows[this.position];
    while (row && isFiller(row)) row = this.rows[++this.position];
    return row;
  }

  private report(row: Row, message: string): void {
    this.problems.push({ line: row.line.index + 1, message });
  }

  /** One bad line must not cost the lines after it. */
  private skip(row: Row, message: string): void {
    this.report(row, message);
    this.position++;
  }

  private mapping(column: number, depth: number): YamlNode {
    const entries = new Map<string, YamlEntry>();
    const first = this.peek();
    let end = first ? startOf(first) : 0;
    for (let row = first; row && (depth === 0 || row.column >= column); row = this.peek()) {
      const found = splitKey(row.text) ?? keyWithoutSpace(row.text);
      if (!found || row.column > column) {
        this.skip(row, found ? 'this key is indented further than its neighbours' : 'expected "key: value"');
        continue;
      }
      const colonEnd = startOf(row) + found.length;
      const node = this.valueAfter(row, found.length, depth, true);
      end = node.end;
      if (entries.has(found.key)) this.report(row, `"${found.key}" is given twice`);
      else entries.set(found.key, { key: found.key, line: row.line, colonEnd, node });
    }
    const value = Object.fromEntries([...entries].map(([key, entry]) => [key, entry.node.value]));
    return {
      style: 'mapping',
      value,
      column,
      entries: [...entries.values()],
      start: first ? startOf(first) : 0,
      end,
    };
  }

  private list(first: Row, depth: number): YamlNode {
    const items: YamlNode[] = [];
    for (let row = this.peek(); row && row.column >= first.column; row = this.peek()) {
      if (row.column === first.column && !isItem(row)) break;
      if (row.column === first.column) items.push(this.valueAfter(row, 1, depth, false));
      else this.skip(row, 'this line is not indented like its neighbours');
    }
    const value = items.map((item) => item.value);
    return { style: 'list', value, column: first.column, start: startOf(first), end: items.at(-1)?.end ?? 0 };
  }

  /** Reads what follows a key's colon or an item's dash, which take up `length` characters of `owner`. */
  private valueAfter(owner: Row, length: number, depth: number, afterKey: boolean): YamlNode {
    const rest = rowOf(owner.line, owner.column + length);
    this.rows[this.position] = rest;
    if (afterKey && !isFiller(rest)) return this.scalar(rest, owner.column);
    const row = this.peek();
    const listBesideKey = afterKey && row?.column === owner.column && isItem(row);
    if (!row || (row.column <= owner.column && !listBesideKey)) {
      const at = startOf(owner) + length;
      return { style: 'empty', value: null, start: at, end: at };
    }
    if (!isItem(row) && !splitKey(row.text)) return this.scalar(row, owner.column);
    if (depth < MAX_DEPTH)
      return isItem(row) ? this.list(row, depth + 1) : this.mapping(row.column, depth + 1);
    this.report(row, `nested more than ${MAX_DEPTH} levels deep`);
    return this.plain(row, this.extent(owner.column));
  }

  /** The index after the last row that can continue the value on the current row. */
  private extent(parentColumn: number): number {
    let index = this.position + 1;
    for (let row = this.rows[index]; row; row = this.rows[++index]) {
      if (row.text !== '' && row.column <= parentColumn && !opensWith(row.text, ']}')) break;
    }
    return index;
  }

  private scalar(row: Row, parentColumn: number): YamlNode {
    const extent = this.extent(parentColumn);
    const start = startOf(row);
    const limit = this.rows[extent - 1]?.line.end ?? start;
    const header = withoutComment(row.text);
    if (opensWith(header, '|>') && BLOCK_HEADER.test(header)) {
      const body = this.rows.slice(this.position + 1, extent);
      this.position = extent;
      const value = blockScalar(
        header,
        body.map(({ line }) => line.text),
        parentColumn,
      );
      return {
        style: 'literal',
        value,
        start,
        end: body.findLast(({ text }) => text)?.line.end ?? row.line.end,
      };
    }
    if (opensWith(row.text, `"'`)) {
      const end = quotedEnd(this.source, start, limit);
      if (end !== undefined && this.finishAt(end)) {
        return { style: 'quoted', value: unquote(this.source.slice(start, end)), start, end };
      }
    } else if (opensWith(row.text, '[{')) {
      const flow = parseFlow(this.source, start, limit);
      if (flow && this.finishAt(flow.end)) return { style: 'flow', value: flow.value, start, end: flow.end };
      if (!flow) this.report(row, `a bracket is not closed, or is nested more than ${MAX_DEPTH} levels deep`);
    }
    return this.plain(row, extent);
  }

  /** Moves past a value that ends at `end`, unless more than a comment follows it on its line. */
  private finishAt(end: number): boolean {
    let index = this.position;
    while ((this.rows[index]?.line.end ?? end) < end) index++;
    if (withoutComment(this.source.slice(end, this.rows[index]?.line.end)) !== '') return false;
    this.position = index + 1;
    return true;
  }

  private plain(first: Row, extent: number): YamlNode {
    const parts: string[] = [];
    let end = startOf(first);
    for (const row of this.rows.slice(this.position, extent)) {
      if (row !== first && (row.text.startsWith('#') || SIMPLE_KEY.test(row.text))) break;
      const text = withoutComment(row.text);
      parts.push(text);
      if (text) end = startOf(row) + text.length;
      this.position++;
    }
    return {
      style: 'plain',
      value: plainValue(fold(parts.join('\n').trimEnd(), false)),
      start: startOf(first),
      end,
    };
  }
}
