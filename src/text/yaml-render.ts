import { type Data, type DataRecord, isList, isRecord } from './data';

// oxlint-disable-next-line no-control-regex -- these are the characters that YAML cannot hold raw
const UNPRINTABLE = /[\x00-\x1f\x7f-\xa0\u2028\u2029\uFEFF\uFFFE\uFFFF]/g;
const SYNTAX = /^[\s\-?:,[\]{}#&*!|>'"%@`]|:\s|\s#|[\s:]$|^$|^\.\.\./;
const ANOTHER_TYPE =
  /^(?:~|null|true|false|yes|no|on|off|[+]?\.?\d[\d_.]*(?:e[-+]?\d+)?|0[xo][\da-f]+|[+]?\.(?:inf|nan)|<<)$/i;

export function quote(text: string): string {
  const escaped = text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\t', '\\t');
  return `"${escaped.replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)}"`;
}

function renderText(text: string, inBrackets: boolean): string {
  const unsafe = SYNTAX.test(text) || ANOTHER_TYPE.test(text) || text.search(UNPRINTABLE) >= 0;
  return unsafe || (inBrackets && /[,[\]{}]/.test(text)) ? quote(text) : text;
}

function definedEntries(record: DataRecord): [string, Data][] {
  return Object.entries(record).filter((entry): entry is [string, Data] => entry[1] !== undefined);
}

/** A value on one line. */
export function renderInline(value: Data, inBrackets = false): string {
  if (isList(value)) return `[${value.map((item) => renderInline(item, true)).join(', ')}]`;
  if (!isRecord(value)) return typeof value === 'string' ? renderText(value, inBrackets) : String(value);
  const pairs = definedEntries(value).map(
    ([key, inner]) => `${renderText(key, true)}: ${renderInline(inner, true)}`,
  );
  return `{${pairs.join(', ')}}`;
}

/** Whether a value reads better over several lines: a mapping, or a list that holds more than scalars. */
export function needsBlock(value: Data): boolean {
  if (isList(value)) return value.some((item) => isList(item) || isRecord(item));
  return isRecord(value) && definedEntries(value).length > 0;
}

/** A list or mapping as unindented lines. */
export function renderBlock(value: Data): string[] {
  if (isList(value)) {
    return value.flatMap((item) =>
      (needsBlock(item) ? renderBlock(item) : [renderInline(item)]).map(
        (line, index) => (index ? '  ' : '- ') + line,
      ),
    );
  }
  return definedEntries(isRecord(value) ? value : {}).flatMap(([key, inner]) =>
    needsBlock(inner)
      ? [`${renderText(key, false)}:`, ...renderBlock(inner).map((line) => `  ${line}`)]
      : [`${renderText(key, false)}: ${renderInline(inner)}`],
  );
}

export function renderFrontmatter(data: DataRecord): string {
  return ['---', ...renderBlock(data), '---', ''].join('\n');
}
