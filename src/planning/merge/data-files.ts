// config.json is merged key by key, and a ledger row by row.
import { asRecord, type Data, isList, isRecord, valueAt } from '../../text/data';
import { linesWithEndings } from '../../text/diff';
import { ParseError, parseJsonc } from '../../text/jsonc';
import { removeJsonValue, setJsonValue } from '../../text/jsonc-edit';
import { mergeThreeWays } from '../../text/merge';
import {
  compareTexts,
  interleaved,
  madeUnique,
  mapVersions,
  mergeOrder,
  prevailing,
  type Side,
  type Versions,
} from '../../text/three-way';

/** What either side added and neither removed. */
function mergeSets(lists: Versions<readonly string[]>, sortKey: (item: string) => string): string[] {
  const keys = mapVersions(lists, madeUnique);
  const has = mapVersions(keys, (list) => new Set(list));
  const compare = (a: string, b: string): number => compareTexts(sortKey(a), sortKey(b));
  return mergeOrder(keys, 'ours', (ours, theirs) => interleaved(ours, theirs, compare))
    .filter((key) => !has.base.has(key) || (has.ours.has(key) && has.theirs.has(key)))
    .map((key) => (key.endsWith('\n') ? key : key.replace(/\0\d+$/, '')));
}

/** The rows of two sides go by their time, since a ledger is folded in order. */
export function mergeLedgers(texts: Versions<string>): string {
  const timeOf = (row: string): string => /"(?:ts|timestamp)":\s?"([^"]*)"/.exec(row)?.[1] ?? '';
  return mergeSets(mapVersions(texts, linesWithEndings), (row) => timeOf(row) + row).join('');
}

function parsed(text: string): Data | undefined {
  try {
    return parseJsonc(text || '{}').value;
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
}

const commentsIn = (text: string): string =>
  (text.match(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?\*\//g) ?? [])
    .filter((token) => token.startsWith('/'))
    .join('\n');

/** Undefined if a version is not JSON, or if both changed comments, which belong to no key. */
export function mergeConfigs(texts: Versions<string>, preferred: Side): string | undefined {
  const values = mapVersions(texts, parsed);
  if (!Object.values(values).every(isRecord)) return undefined;
  const asLines = mergeThreeWays(texts.base, texts.ours, texts.theirs);
  const commenter = prevailing(mapVersions(texts, commentsIn));
  const start = asLines && isRecord(parsed(asLines)) ? asLines : commenter && texts[commenter];
  return start && withValue(start, [], mergeValues(values, preferred));
}

function mergeValues(values: Versions<Data | undefined>, preferred: Side): Data | undefined {
  const { base, ours, theirs } = values;
  const side = prevailing(mapVersions(values, (value) => JSON.stringify(value)));
  if (side) return values[side];
  if (isRecord(ours) && isRecord(theirs) && (base === undefined || isRecord(base))) {
    const member = (key: string): [string, Data | undefined] => [
      key,
      mergeValues(
        mapVersions(values, (value) => valueAt(value, [key])),
        preferred,
      ),
    ];
    return Object.fromEntries(Object.keys({ ...ours, ...theirs }).map(member));
  }
  if (!isList(ours) || !isList(theirs) || !(base === undefined || isList(base))) return values[preferred];
  const items = mapVersions({ base: base ?? [], ours, theirs }, (list) =>
    list.map((item) => JSON.stringify(item)),
  );
  return mergeSets(items, (item) => item).map((item) => JSON.parse(item) as Data);
}

/** Edits `source` as little as it takes to hold `wanted` at `path`. */
function withValue(source: string, path: readonly string[], wanted: Data | undefined): string {
  const written = valueAt(parseJsonc(source).value, path);
  if (wanted === undefined) return removeJsonValue(source, path);
  if (!isRecord(wanted) || !isRecord(written)) return setJsonValue(source, path, wanted);
  return Object.keys({ ...written, ...wanted }).reduce(
    (text, key) => withValue(text, [...path, key], asRecord(wanted)[key]),
    source,
  );
}
