// Adds our entries to a settings file of the user's, and takes them out again.
import { isDeepStrictEqual } from 'node:util';
import { PanError } from '../error';
import type { Setting } from '../hosts/host';
import { asList, asRecord, type Data, isList, isRecord, valueAt } from '../text/data';
import { applyEdits, replace } from '../text/edits';
import type { JsonPath } from '../text/jsonc-edit';
import { syntaxOfFile } from '../text/settings-syntax';

/** The text of each file, list and object that was empty before we added to it, or that we displaced, by `emptyKey`. */
export type FoundEmpty = Record<string, string>;

const emptyKey = (file: string, path: JsonPath): string => [file, ...path].join('#');
const isEmpty = (value: Data | undefined): boolean =>
  typeof value === 'object' && Object.keys(value ?? [0]).length === 0;

function dataAt(data: Data | undefined, path: JsonPath): Data | undefined {
  return path.reduce(
    (inner, key) => (typeof key === 'number' ? asList(inner)[key] : valueAt(inner, [key])),
    data,
  );
}

/** Where the setting stands. The user may have moved it, or added hooks to its group. */
export function findSetting(data: Data | undefined, { path, as, value }: Setting): JsonPath | undefined {
  const held = valueAt(data, path);
  const isOurs = (other: Data | undefined): boolean => isDeepStrictEqual(other, value);
  if (as === 'value') return isOurs(held) ? path : undefined;
  for (const [index, item] of (isList(held) ? held : []).entries()) {
    if (as === 'item' && isOurs(item)) return [...path, index];
    const handlers = asList(asRecord(item).hooks);
    const handler = handlers.findIndex((other) => asRecord(other).command === asRecord(value).command);
    if (as === 'hook' && handler >= 0) return [...path, index, 'hooks', handler];
  }
  return undefined;
}

/** Throws if something of the user's stands where the setting would go. */
export function addSetting(source: string | undefined, setting: Setting, foundEmpty: FoundEmpty): string {
  const { file, path, as, value, matcher } = setting;
  const syntax = syntaxOfFile(file);
  const text = source?.trim() ? source : syntax.blank;
  const data = syntax.parse(text);
  const theirs = setting.displaces && syntax.brackets(text, path);
  if (theirs) {
    foundEmpty[emptyKey(file, path)] = text.slice(theirs.start, theirs.end);
    return syntax.set(text, path, value);
  }
  for (let depth = 0; depth <= path.length; depth++) {
    const above = path.slice(0, depth);
    const held = valueAt(data, above);
    const fits = depth < path.length ? isRecord(held) : as !== 'value' && isList(held);
    if (held !== undefined && !fits) {
      throw new PanError('setting_taken', `${above.join('.') || 'its top level'} holds something else`, {
        remedy: `Make room for ${path.join('.')}`,
      });
    }
    if (source === undefined || !isEmpty(held)) continue;
    const span = syntax.brackets(text, above);
    foundEmpty[emptyKey(file, above)] ??= depth === 0 ? source : text.slice(span?.start ?? 0, span?.end ?? 0);
  }
  if (as === 'value') return syntax.set(text, path, value);
  const item = as === 'hook' ? { matcher, hooks: [value] } : value;
  return syntax.set(text, [...path, asList(valueAt(data, path)).length], item);
}

/** The text with the user's own value back in place of `setting`, if it displaced one and still stands. */
export function withDisplacedBack(source: string, setting: Setting, foundEmpty: FoundEmpty): string {
  const syntax = syntaxOfFile(setting.file);
  const key = emptyKey(setting.file, setting.path);
  const theirs = setting.displaces && foundEmpty[key];
  if (!theirs) return source;
  const ours = findSetting(syntax.parse(source), setting) && syntax.brackets(source, setting.path);
  delete foundEmpty[key];
  return ours ? applyEdits(source, [replace(ours, theirs)]) : source;
}

/** Removes what is at `path`, and each level above that only we needed. Undefined if that is the whole file. */
export function removeEntry(
  file: string,
  source: string,
  path: JsonPath,
  foundEmpty: FoundEmpty,
): string | undefined {
  const syntax = syntaxOfFile(file);
  const text = syntax.remove(source, path);
  const above = path.slice(0, -1);
  if (!isEmpty(dataAt(syntax.parse(text), above) ?? {})) return text;
  const span = syntax.brackets(text, above);
  const around = above.length === 0 ? text : text.slice(span?.start ?? 0, span?.end ?? 0);
  const holdsComment = /[^\s[\]{}]/.test(around);
  if (holdsComment) return text;
  const original = foundEmpty[emptyKey(file, above)];
  if (above.length === 0) return original;
  if (original !== undefined) return span ? applyEdits(text, [replace(span, original)]) : text;
  // A hook group is nothing without its handlers, whatever else it says.
  const isGroup = above.at(-1) === 'hooks' && typeof above.at(-2) === 'number';
  return removeEntry(file, text, isGroup ? above.slice(0, -1) : above, foundEmpty);
}
