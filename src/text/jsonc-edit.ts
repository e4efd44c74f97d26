// Edits JSON in place. Removing a member that was just added gives back the original bytes.
import { type Data, nestedUnder } from './data';
import { applyEdits, type Edit, insert, remove, replace } from './edits';
import { type JsonNode, memberOf, nodeAt, parseJsonc } from './jsonc';
import { lineEndingOf } from './lines';

/** Keys, and indexes into arrays. An index past the end appends. */
export type JsonPath = readonly (string | number)[];

export function setJsonValue(source: string, path: JsonPath, value: Data): string {
  let node = parseJsonc(source);
  for (const [index, key] of path.entries()) {
    const member = memberOf(node, key);
    if (member) {
      node = member.node;
      continue;
    }
    const fits = node.kind === (typeof key === 'number' ? 'array' : 'object');
    if (fits)
      return applyEdits(source, addMember(source, node, key, nestedUnder(path.slice(index + 1), value)));
    return replaceNode(source, node, nestedUnder(path.slice(index), value));
  }
  return JSON.stringify(node.value) === JSON.stringify(value) ? source : replaceNode(source, node, value);
}

export function removeJsonValue(source: string, path: JsonPath): string {
  const parent = nodeAt(parseJsonc(source), path.slice(0, -1));
  const member = memberOf(parent, path.at(-1) ?? '');
  if (!parent || !member) return source;
  // The line break before the member may be what ends a comment, so it goes only if another follows,
  // or if it stands between the last two members alone.
  const endsItsLine = /^[ \t,]*[\r\n]/.test(source.slice(member.end));
  const before = source.slice(0, member.start);
  const isLastAfterComma = parent.members.at(-2)?.comma === before.trimEnd().length - 1;
  const start = (endsItsLine || isLastAfterComma ? before.trimEnd() : before.replace(/(?<=[,[{]) +$/, ''))
    .length;
  const edits = [remove({ start, end: member.end })];
  const comma = member.comma ?? parent.members.at(-2)?.comma;
  if (comma !== undefined) edits.push(remove({ start: comma, end: comma + 1 }));
  const rest = applyEdits(source, edits);
  const inside = { start: parent.start + 1, end: parent.end - 1 - (source.length - rest.length) };
  return rest.slice(inside.start, inside.end).trim() ? rest : applyEdits(rest, [remove(inside)]);
}

function replaceNode(source: string, node: JsonNode, value: Data): string {
  return applyEdits(source, [replace(node, render(source, value, indentAt(source, node.start)))]);
}

function addMember(source: string, parent: JsonNode, key: string | number, value: Data): Edit[] {
  const label = typeof key === 'number' ? '' : `${JSON.stringify(key)}: `;
  const last = parent.members.at(-1);
  const closing = parent.end - 1;
  const at = source.slice(0, closing).trimEnd().length;
  const onOneLine = !/[\r\n]/.test(source.slice(parent.start, closing));
  const trailingComma = last?.comma === undefined ? '' : ',';
  const separator = last && !trailingComma ? [insert(last.end, ',')] : [];
  if (last && onOneLine)
    return [...separator, insert(at, ` ${label}${JSON.stringify(value)}${trailingComma}`)];

  const ending = lineEndingOf(source);
  const outer = indentAt(source, parent.start);
  const indent = last ? indentAt(source, last.start) : outer + indentUnit(source);
  const member = `${ending}${indent}${label}${render(source, value, indent)}${trailingComma}`;
  return [...separator, insert(at, onOneLine ? member + ending + outer : member)];
}

function render(source: string, value: Data, indent: string): string {
  return JSON.stringify(value, null, indentUnit(source)).replaceAll('\n', lineEndingOf(source) + indent);
}

function indentUnit(source: string): string {
  return /^[ \t]+(?=")/m.exec(source)?.[0] ?? '  ';
}

function indentAt(source: string, offset: number): string {
  return /^[ \t]*/.exec(source.slice(source.lastIndexOf('\n', offset - 1) + 1, offset))?.[0] ?? '';
}
