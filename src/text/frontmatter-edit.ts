import { PanError } from '../error';
import { asRecord, type Data, isList, withTextScalars, withValueAt } from './data';
import { applyEdits, type Edit, insert, replace, type Span } from './edits';
import { type Frontmatter, readFrontmatter } from './frontmatter';
import { BYTE_ORDER_MARK, lineEndingOf, withLineEnding } from './lines';
import type { YamlEntry, YamlNode } from './yaml';
import { parseFlow } from './yaml-flow';
import { needsBlock, quote, renderBlock, renderFrontmatter, renderInline } from './yaml-render';

/** Sets one key, adding it or the whole block if need be. Every other byte stays as it is. */
export function setFrontmatter(source: string, path: readonly string[], value: Data): string {
  return edited(source, [editFor(source, readFrontmatter(source), path, value)]);
}

/** Sets several top-level keys, in order. */
export function setFrontmatterKeys(source: string, entries: readonly (readonly [string, Data])[]): string {
  const [first, ...others] = new Map(entries);
  if (!first) return source;
  const frontmatter = readFrontmatter(source);
  if (!frontmatter.block) return setFrontmatterKeys(setFrontmatter(source, [first[0]], first[1]), others);
  return edited(
    source,
    [first, ...others].map(([key, value]) => editFor(source, frontmatter, [key], value)),
  );
}

function edited(source: string, edits: readonly (Edit | undefined)[]): string {
  const ending = lineEndingOf(source);
  return applyEdits(
    source,
    edits.flatMap((edit) => (edit ? { ...edit, text: withLineEnding(edit.text, ending) } : [])),
  );
}

function editFor(
  source: string,
  { block, root }: Frontmatter,
  path: readonly string[],
  value: Data,
): Edit | undefined {
  if (!block) {
    const rendered = renderFrontmatter(asRecord(withValueAt({}, path, value)));
    return insert(source.startsWith(BYTE_ORDER_MARK) ? 1 : 0, `${rendered}\n`);
  }
  if (!block.close || !root) {
    throw new PanError(
      'frontmatter_unclosed',
      `The frontmatter that opens on line ${block.open.index + 1} never closes.`,
      {
        remedy: 'Add a line holding only "---" after its last key.',
      },
    );
  }
  if (root.entries?.some(({ key }) => key === path[0])) return setIn(source, root, path, value);
  return insert(block.close.start, `${indented(withValueAt({}, path, value), root.column)}\n`);
}

function setIn(source: string, mapping: YamlNode, path: readonly string[], value: Data): Edit | undefined {
  const [key, ...rest] = path;
  const entry = mapping.entries?.find((candidate) => candidate.key === key);
  if (!entry)
    return insert(
      endOfLine(source, mapping.end),
      `\n${indented(withValueAt({}, path, value), mapping.column)}`,
    );
  if (rest.length > 0 && entry.node.style === 'mapping') return setIn(source, entry.node, rest, value);
  const whole = withValueAt(entry.node.value, rest, value);
  if (JSON.stringify(withTextScalars(whole)) === JSON.stringify(entry.node.value)) return undefined;
  if (rest.length > 0 && source[entry.node.start] === '{' && entry.node.style === 'flow')
    return setInBraces(source, entry.node, rest, value);
  return replaceValue(source, entry, whole, (mapping.column ?? 0) + 2);
}

/** Inside `{a: 1, b: true}`. Writing the others again would turn them into strings. */
function setInBraces(
  source: string,
  braces: Span,
  [key = '', ...rest]: readonly string[],
  value: Data,
): Edit {
  const { spans = new Map<string, Span>() } = parseFlow(source, braces.start, braces.end) ?? {};
  const own = spans.get(key);
  if (own && rest.length > 0 && source[own.start] === '{') return setInBraces(source, own, rest, value);
  if (own) return replace(own, renderInline(withValueAt({}, rest, value), true));
  const pair = renderInline(withValueAt({}, [key, ...rest], value)).slice(1, -1);
  return insert(braces.start + 1, spans.size > 0 ? `${pair}, ` : pair);
}

/** Writes `value` in the style of the one it replaces, and keeps a comment beside the key. */
function replaceValue(
  source: string,
  { node, line, colonEnd }: YamlEntry,
  value: Data,
  column: number,
): Edit {
  const asBlock = needsBlock(value) || (node.style === 'list' && isList(value) && value.length > 0);
  const inline = node.style === 'quoted' && typeof value === 'string' ? quote(value) : renderInline(value);
  const besideKey = node.start <= line.end;
  if (besideKey && node.style !== 'empty' && !asBlock)
    return replace(node, node.start === colonEnd ? ` ${inline}` : inline);
  const end = endOfLine(source, node.end);
  const comment = (besideKey ? source.slice(node.end, end) : source.slice(colonEnd, line.end)).trimEnd();
  const sameKind = node.style === (isList(value) ? 'list' : 'mapping');
  const text = asBlock
    ? `${comment}\n${indented(value, sameKind ? node.column : column)}`
    : ` ${inline}${comment}`;
  return replace({ start: colonEnd, end }, text);
}

function indented(value: Data, column = 0): string {
  return renderBlock(value)
    .map((line) => ' '.repeat(column) + line)
    .join('\n');
}

function endOfLine(source: string, from: number): number {
  const distance = source.slice(from).search(/[\r\n]/);
  return distance < 0 ? source.length : from + distance;
}
