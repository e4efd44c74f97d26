// Edits TOML in place. Removing what was just added gives back the original bytes.
import { type Data, isList, isRecord, nestedUnder, valueAt } from './data';
import { applyEdits, type Edit, insert, remove, replace, type Span } from './edits';
import type { JsonPath } from './jsonc-edit';
import { lineEndingOf, normalized } from './lines';
import { parseToml, type TomlNode, type TomlStatement } from './toml';
import { tomlKey, tomlPairs, tomlValue } from './toml-render';

const startsWith = (path: JsonPath, prefix: JsonPath): boolean =>
  prefix.every((key, index) => path[index] === key);
const keysOf = (path: JsonPath): string[] => path.map(String);

/** The deepest value on `path` that is written after an "=", and the part of the path that is left. */
function reach(
  statements: readonly TomlStatement[],
  path: JsonPath,
): { node: TomlNode; rest: JsonPath } | undefined {
  const pair = statements.findLast((statement) => statement.node && startsWith(path, statement.path));
  if (!pair?.node) return undefined;
  let [node, rest] = [pair.node, path.slice(pair.path.length)];
  for (let index = memberIndex(node, rest); node.members[index]; index = memberIndex(node, rest)) {
    const member = node.members[index];
    if (member) [node, rest] = [member.node, rest.slice(member.key.length || 1)];
  }
  return { node, rest };
}

function memberIndex(node: TomlNode, path: JsonPath): number {
  if (isList(node.value)) return typeof path[0] === 'number' ? path[0] : -1;
  return node.members.findIndex(({ key }) => startsWith(path, key));
}

/** Sets a key that is new or holds a plain value. An index past the end of a list appends. */
export function setTomlValue(source: string, path: JsonPath, value: Data): string {
  const { statements, value: document } = parseToml(source);
  const inline = reach(statements, path);
  if (inline) return applyEdits(source, [setInline(inline.node, inline.rest, value)]);

  const firstIndex = path.findIndex((key) => typeof key === 'number');
  const keys = keysOf(firstIndex < 0 ? path : path.slice(0, firstIndex));
  const whole = nestedUnder(path.slice(keys.length), value);
  if (valueAt(document, keys) !== undefined) return setTomlValue(removeTomlValue(source, keys), path, value);
  // A table that dotted keys made cannot get a header, so a new key joins the section that holds them.
  const parent = keys.slice(0, -1);
  const neighbour = statements.findLast(
    (statement) => startsWith(parent, statement.table) && startsWith(statement.path, parent),
  );
  if (isRecord(whole))
    return withLines(source, source.length, ['', `[${tomlKey(keys)}]`, ...tomlPairs(whole, tomlValue)]);
  const line = (table: JsonPath): string => `${tomlKey(keys.slice(table.length))} = ${tomlValue(whole)}`;
  if (neighbour) return withLines(source, neighbour.end, [line(neighbour.table)]);
  if (parent.length === 0) return withLines(source, Number(source.startsWith('\uFEFF')), [line([])]);
  return withLines(source, source.length, ['', `[${tomlKey(parent)}]`, line(parent)]);
}

function setInline(node: TomlNode, rest: JsonPath, value: Data): Edit {
  const [key, ...deeper] = rest;
  const fits = typeof key === 'number' ? isList(node.value) : isRecord(node.value);
  if (key === undefined || !fits) return replace(node, tomlValue(nestedUnder(rest, value)));
  const text =
    typeof key === 'number'
      ? tomlValue(nestedUnder(deeper, value))
      : `${tomlKey([key])} = ${tomlValue(nestedUnder(deeper, value))}`;
  const last = node.members.at(-1);
  return last ? insert(last.end, `, ${text}`) : insert(node.start + 1, text);
}

/** Where the last line has no ending, the new last line gets none, so that it can be taken out exactly. */
function withLines(source: string, at: number, lines: readonly string[]): string {
  const ending = lineEndingOf(source);
  const before = normalized(source.slice(0, at));
  const text = lines.slice(before === '' && lines[0] === '' ? 1 : 0).join(ending);
  return applyEdits(source, [insert(at, /[^\n]$/.test(before) ? ending + text : text + ending)]);
}

/** Removes a key, an item of a list, or a table with all that is in it. Comments on other lines stay. */
export function removeTomlValue(source: string, path: JsonPath): string {
  const { statements } = parseToml(source);
  const last = statements.findLast((statement) => startsWith(statement.path, path));
  if (last) return removeTomlValue(applyEdits(source, [remove(linesOf(source, last))]), path);
  const parent = reach(statements, path.slice(0, -1));
  const index = parent ? memberIndex(parent.node, [...parent.rest, ...path.slice(-1)]) : -1;
  const [before, member] = [parent?.node.members[index - 1], parent?.node.members[index]];
  if (!member) return source;
  const follows = before && /^[ \t]*,[ \t]*$/.test(source.slice(before.end, member.start));
  if (follows) return applyEdits(source, [remove({ start: before.end, end: member.end })]);
  const [, filler = '', comma] =
    /^((?:\s|#.*\n)*)(,)?/.exec(source.slice(member.end).replaceAll('\r', ' ')) ?? [];
  const commaAt = member.end + filler.length;
  return applyEdits(source, [
    remove(member),
    ...(comma ? [remove({ start: commaAt, end: commaAt + 1 })] : []),
  ]);
}

/** A header takes the blank line above it along, and a last line without an ending takes the one before it. */
function linesOf(source: string, { start, end, node }: TomlStatement): Span {
  const endings =
    Number(!source.slice(start, end).endsWith('\n')) +
    Number(!node && /(?:^|\n)\r?\n$/.test(source.slice(0, start)));
  const before = source.slice(0, start).replace(new RegExp(`(?:\\r?\\n){0,${endings}}$`), '');
  return { start: before.length, end };
}
