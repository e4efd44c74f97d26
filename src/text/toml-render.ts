import { type Data, isList, isRecord } from './data';

// oxlint-disable-next-line no-control-regex -- these are the characters that a literal string cannot hold
const NOT_LITERAL = /'''|[\x00-\x08\x0b-\x1f\x7f]|'$/;

const basicString = (text: string): string => JSON.stringify(text).replaceAll('\x7f', '\\u007f');

export function tomlKey(path: readonly string[]): string {
  return path.map((key) => (/^[\w-]+$/.test(key) ? key : basicString(key))).join('.');
}

/** A value on one line. TOML has no null, so keys that hold one are left out. */
export function tomlValue(value: Data): string {
  if (isList(value)) return `[${value.map(tomlValue).join(', ')}]`;
  if (isRecord(value)) return `{ ${tomlPairs(value, tomlValue).join(', ')} }`;
  return typeof value === 'string' ? basicString(value) : String(value);
}

export function tomlPairs(record: Data, render: (value: Data) => string): string[] {
  return Object.entries(isRecord(record) ? record : {}).flatMap(([key, value]) =>
    value === undefined || value === null ? [] : `${tomlKey([key])} = ${render(value)}`,
  );
}

/** A file of top-level keys. Text of several lines keeps them, so that it can be read, edited and merged. */
export function tomlFile(record: Data): string {
  const render = (value: Data): string => {
    if (typeof value !== 'string' || !value.includes('\n')) return tomlValue(value);
    if (!NOT_LITERAL.test(value)) return `'''\n${value}'''`;
    const lines = value.split('\n').map((line) => basicString(line).slice(1, -1));
    return `"""\n${lines.join('\n')}"""`;
  };
  return `${tomlPairs(record, render).join('\n')}\n`;
}
