// Says in PAN's words what GSD wrote in config.json and in the state's frontmatter.
import { asRecord, asText, type Data, isRecord, valueAt } from '../text/data';
import { type Edit, replace } from '../text/edits';
import { readFrontmatter } from '../text/frontmatter';
import { parseJsonc } from '../text/jsonc';
import { removeJsonValue, setJsonValue } from '../text/jsonc-edit';
import { isFlatKey } from './foreign-tree';
import { STATE_FORMAT_VERSION } from './state/derived';

export interface SettingChange {
  readonly from: string;
  readonly to: string;
  readonly value: Data;
}

interface Move {
  readonly from: readonly string[];
  readonly to: readonly string[];
  readonly value: Data;
}

const DEPTHS = new Map([
  ['coarse', 'quick'],
  ['standard', 'standard'],
  ['fine', 'comprehensive'],
]);
const PROFILES = new Map([
  ['adaptive', 'balanced'],
  ['inherit', 'quality'],
]);
const ROLES = new Map([
  ['code-reviewer', 'reviewer'],
  ['codebase-mapper', 'document_code'],
]);

const moved = (from: string[], to: string[], value: Data | undefined): Move[] =>
  value === undefined || value === null ? [] : [{ from, to, value }];

const reworded =
  (from: string, to: string, words: ReadonlyMap<string, string>) =>
  (data: Data): Move[] =>
    moved([from], [to], words.get(asText(valueAt(data, [from]))?.toLowerCase() ?? ''));

const byAgent =
  (from: string[], to: string) =>
  (data: Data): Move[] =>
    Object.entries(asRecord(valueAt(data, from))).flatMap(([agent, value]) => {
      const role = /^gsd-(.+)/.exec(agent)?.[1];
      return role ? moved([...from, agent], [to, `pan-${ROLES.get(role) ?? role}`], value) : [];
    });

/** In order: flat keys are nested first, so that the later rules find them. */
const RULES: readonly ((data: Data) => Move[])[] = [
  (data) =>
    Object.entries(asRecord(data)).flatMap(([key, value]) =>
      isFlatKey(key) && value !== undefined ? { from: [key], to: key.split('.'), value } : [],
    ),
  reworded('granularity', 'depth', DEPTHS),
  reworded('model_profile', 'model_profile', PROFILES),
  byAgent(['model_overrides'], 'model_overrides'),
  byAgent(['effort', 'agent_overrides'], 'effort_overrides'),
  (data) => moved(['workflow', 'build_command'], ['build'], valueAt(data, ['workflow', 'build_command'])),
];

/** A key is left as it is where its new place is taken by another value, so that no choice is lost. */
export function translateConfig(original: string): { source: string; changes: SettingChange[] } {
  let source = original;
  const changes: SettingChange[] = [];
  for (const rule of RULES) {
    for (const move of rule(parseJsonc(source).value)) {
      const isInPlace = JSON.stringify(move.from) === JSON.stringify(move.to);
      if (!isInPlace && !isFree(parseJsonc(source).value, move)) continue;
      source = setJsonValue(source, move.to, move.value);
      if (!isInPlace) source = removeJsonValue(source, move.from);
      changes.push({ from: move.from.join('.'), to: move.to.join('.'), value: move.value });
    }
  }
  return { source, changes };
}

function isFree(data: Data, { to, value }: Move): boolean {
  const above = to.map((_, depth) => valueAt(data, to.slice(0, depth)));
  const there = valueAt(data, to) ?? value;
  return (
    above.every((parent) => parent === undefined || isRecord(parent)) &&
    JSON.stringify(there) === JSON.stringify(value)
  );
}

/** Puts PAN's version key in the place of GSD's. */
export function signatureEdits(stateSource: string): Edit[] {
  const { root, data } = readFrontmatter(stateSource);
  const entry = root?.entries?.find(({ key }) => key === 'gsd_state_version');
  if (!entry || 'pan_state_version' in data) return [];
  return [replace(entry.line, `pan_state_version: ${STATE_FORMAT_VERSION}`)];
}
