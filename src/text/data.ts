// What frontmatter and JSON hold, and tolerant ways to take it apart.

export type Data = string | number | boolean | null | readonly Data[] | DataRecord;

export interface DataRecord {
  readonly [key: string]: Data | undefined;
}

/** Nesting deeper than this is refused. */
export const MAX_DEPTH = 64;

export function isList(value: Data | undefined): value is readonly Data[] {
  return Array.isArray(value);
}

export function isRecord(value: unknown): value is DataRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asRecord(value: Data | undefined): DataRecord {
  return isRecord(value) ? value : {};
}

/** A lone value counts as a list of one. */
export function asList(value: Data | undefined): readonly Data[] {
  if (isList(value)) return value;
  return value === undefined || value === null || value === '' ? [] : [value];
}

/** YAML reads a sentence with a colon in it as a mapping; this gives the sentence back. */
export function asText(value: Data | undefined): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (isList(value)) return asTexts(value).join(', ');
  if (!isRecord(value)) return String(value);
  return Object.entries(value)
    .map(([key, inner]) => `${key}: ${asText(inner) ?? ''}`.trimEnd())
    .join(', ');
}

export function asTexts(value: Data | undefined): string[] {
  return asList(value).flatMap((item) => asText(item) || []);
}

export function asBoolean(value: Data | undefined): boolean | undefined {
  const word = asText(value)?.toLowerCase() ?? '';
  if (['true', 'yes', 'on'].includes(word)) return true;
  return ['false', 'no', 'off'].includes(word) ? false : undefined;
}

export function asNumber(value: Data | undefined): number | undefined {
  const number = Number(asText(value)?.trim() || Number.NaN);
  return Number.isFinite(number) ? number : undefined;
}

export function valueAt(value: Data | undefined, path: readonly string[]): Data | undefined {
  return path.reduce(
    (inner, key) => (isRecord(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined),
    value,
  );
}

/** A copy of `base` with `value` at `path`, and any missing levels made. */
export function withValueAt(base: Data | undefined, path: readonly string[], value: Data): Data {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  return { ...asRecord(base), [key]: withValueAt(valueAt(base, [key]), rest, value) };
}

/** `value` as frontmatter would read it back: with every scalar a string. */
export function withTextScalars(value: Data | undefined): Data | undefined {
  if (isList(value)) return value.map((item) => withTextScalars(item) ?? null);
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withTextScalars(inner)]));
  return value === null || value === undefined ? value : String(value);
}

/** A value typed on a command line: JSON if it is that, and otherwise text. `1.10` and `01` stay as typed. */
export function parseTypedValue(typed: string): Data {
  const value = tryJson(typed);
  return value === undefined || (typeof value === 'number' && String(value) !== typed) ? typed : value;
}

/** `value` inside new levels for all of `path`: a list for a number, and a mapping for a key. */
export function nestedUnder(path: readonly (string | number)[], value: Data): Data {
  return path.reduceRight<Data>(
    (inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }),
    value,
  );
}

/** Undefined unless `text` is strict JSON. For what programs wrote: a person's file goes to `parseJsonc`. */
export function tryJson(text = ''): Data | undefined {
  try {
    // Trimming also takes off a byte-order mark.
    return JSON.parse(text.trim()) as Data;
  } catch {
    return undefined;
  }
}

/** Undefined unless `text` is one JSON object. */
export function tryJsonRecord(text = ''): DataRecord | undefined {
  const value = tryJson(text);
  return isRecord(value) ? value : undefined;
}

/** As a JSON file is written: indented, and with a final line ending. */
export function jsonFileText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export const textAt = (data: Data | undefined, ...path: string[]): string | undefined =>
  asText(valueAt(data, path));
