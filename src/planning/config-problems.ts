// Checks what config.json holds, or is about to hold, against the table of settings.
import { type Data, isRecord } from '../text/data';
import { closest, didYouMean } from '../text/suggest';
import type { Config } from './config';
import { type Setting, SETTINGS } from './config-keys';

export interface ConfigProblem {
  readonly key: string;
  readonly kind: 'unknown' | 'wrong_type';
  readonly message: string;
}

const BY_KEY = new Map(
  Object.entries<Setting<unknown>>(SETTINGS).flatMap(([name, setting]) =>
    (setting.keys ?? [name]).map((key) => [key, setting] as const),
  ),
);
const MAX_SUGGESTIONS = 50;

/** Keys starting `x-`, at any level, are the user's own. */
function isUsersKey(key: string): boolean {
  return /(?:^|\.)x-/.test(key);
}

/** Whether settings lie below `key`, as below `workflow`. */
export function isGroup(key: string): boolean {
  return [...BY_KEY.keys()].some((known) => known.startsWith(`${key}.`));
}

/** The levels of a dotted key, and the setting that rules its value if there is one. */
export function locateKey(key: string): { path: string[]; setting: Setting<unknown> | undefined } {
  const [owner, { member } = { member: undefined }] =
    [...BY_KEY].find(([known, setting]) => setting.member && key.startsWith(`${known}.`)) ?? [];
  if (!owner || !member) return { path: key.split('.'), setting: BY_KEY.get(key) };
  // A model's name may hold dots, as in cost.rates.gpt-5.1.input.
  const rest = key.slice(owner.length + 1);
  const inner = member.member && /^(.+)\.([a-z_]+)$/.exec(rest)?.slice(1);
  return { path: [...owner.split('.'), ...(inner ?? [rest])], setting: inner ? member.member : member };
}

/** Each setting inside `value`, with its whole key. Anything but a group of settings is one already. */
export function settingsWithin(key: string, value: Data | undefined): [string, Data][] {
  if (!isRecord(value) || !isGroup(key)) return [[key, value ?? null]];
  return Object.entries(value).flatMap(([name, inner]) => settingsWithin(`${key}.${name}`, inner));
}

/** Null is never wrong: it leaves a setting at its default. */
export function valueProblems(key: string, value: Data, suggests = true): ConfigProblem[] {
  const { setting } = locateKey(key);
  if (isUsersKey(key)) return [];
  if (setting) return typeProblems(key, value, setting);
  if (isGroup(key)) return value === null ? [] : [wrongType(key, value, 'an object of settings')];
  const suggestion = suggests && suggestKey(key);
  const message = `${key} is not a setting.${didYouMean(suggestion)}`;
  return [{ key, kind: 'unknown', message }];
}

export function configProblems({ data }: Config): ConfigProblem[] {
  return Object.entries(data)
    .flatMap(([key, value]) => settingsWithin(key, value))
    .flatMap(([key, value], index) => valueProblems(key, value, index < MAX_SUGGESTIONS));
}

function typeProblems(
  key: string,
  value: Data,
  { read, expected, member }: Setting<unknown>,
): ConfigProblem[] {
  if (value === null) return [];
  if (read(value) === undefined) return [wrongType(key, value, expected)];
  if (!member || !isRecord(value)) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    typeProblems(`${key}.${name}`, inner ?? null, member),
  );
}

function wrongType(key: string, value: Data, expected: string): ConfigProblem {
  const message = `${key} must be ${expected}, not ${JSON.stringify(value).slice(0, 60)}.`;
  return { key, kind: 'wrong_type', message };
}

function suggestKey(key: string): string | undefined {
  const names = Object.keys(SETTINGS);
  const lastLevel = `.${key.split('.').at(-1)}`;
  return closest(key, names) ?? names.find((name) => `.${name}`.endsWith(lastLevel));
}
