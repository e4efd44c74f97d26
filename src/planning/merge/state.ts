// The state's part in a merge. Its lists are joined. Where the work stands is no opinion to disagree about:
// if both sides moved it, the later one says.
import { asText, type Data, valueAt } from '../../text/data';
import { applyEdits } from '../../text/edits';
import { setField } from '../../text/fields';
import { setFrontmatter } from '../../text/frontmatter-edit';
import { appendBlock, scanMarkdown, textOf } from '../../text/markdown';
import { mapVersions, prevailing, type Side, SIDES, type Versions } from '../../text/three-way';
import { withProgress } from '../state/edit';
import { findListSection } from '../state/lists';
import {
  findStateField,
  parseState,
  type Position,
  readPosition,
  type State,
  statusWord,
} from '../state/state';
import { type Block, readBlocks } from './blocks';
import { figureAfter, withChangesSummed } from './figures';
import { mergeBlocks } from './markdown';

/** Fields that are true only together, and the frontmatter's keys that repeat them. */
interface Group {
  readonly fields: readonly string[];
  readonly keys: readonly string[];
  readonly meaning: (position: Position) => readonly unknown[];
  readonly time: (position: Position) => string | undefined;
}

const WORK: Group = {
  fields: [
    'current phase',
    'current phase name',
    'current plan',
    'total plans in phase',
    'status',
    'current focus',
  ],
  keys: ['current_phase', 'current_phase_name', 'current_plan', 'status'],
  meaning: ({ phase, phaseName, plan, totalPlans, status }) => [phase, phaseName, plan, totalPlans, status],
  time: ({ lastSession, lastActivity }) => lastSession ?? lastActivity,
};
const GROUPS: readonly Group[] = [
  WORK,
  {
    fields: ['last activity', 'last activity description'],
    keys: ['last_activity'],
    meaning: ({ lastActivity, lastActivityDescription }) => [lastActivity, lastActivityDescription],
    time: ({ lastActivity }) => lastActivity,
  },
  {
    fields: ['last session', 'stopped at', 'resume file'],
    keys: ['stopped_at'],
    meaning: ({ lastSession, stoppedAt, resumeFile }) => [lastSession, stoppedAt, resumeFile],
    time: ({ lastSession }) => lastSession,
  },
];

const COUNTS = [
  ...['total phases', 'total plans completed'].map(figureAfter),
  ...['total_phases', 'completed_phases', 'total_plans', 'completed_plans'].map(figureAfter),
  /(?<=^[-*+ ]{0,6}(?:current )?phase[*: ]{1,6}\d[\w.]{0,12} of )\d+/im,
];

const stateFrom = (source: string): State => parseState({ ...scanMarkdown(source), path: '' });

export function mergeStates(texts: Versions<string>, preferred: Side): string {
  const states = mapVersions(texts, stateFrom);
  const counted = COUNTS.reduce((versions, count) => withChangesSummed(versions, count), texts);
  const placed = GROUPS.reduce(
    (versions, group) => withGroupOf(leaderIn(states, group), group, versions),
    counted,
  );
  const blocks = mapVersions(withoutRequoting(withLaterUpdate(withProgressSummed(placed))), (text) =>
    readBlocks(scanMarkdown(text), (_, kind) => (kind === 'item' || kind === 'row' ? null : undefined)),
  );
  const isTransient = ({ kind, under }: Block): boolean =>
    kind === 'item' && /blocker|concern|todo/i.test(under);
  return withEmptyListNamed(mergeBlocks(blocks, { preferred, isTransient }), states);
}

/** Undefined where the fields can be merged one by one. */
function leaderIn(states: Versions<State>, group: Group): Side | undefined {
  const positions = mapVersions(states, readPosition);
  const meanings = mapVersions(positions, (position) => JSON.stringify(group.meaning(position)));
  const order = mapVersions(
    positions,
    (position, name) => `${group.time(position) ?? ''}\0${meanings[name]}`,
  );
  const later = order.ours >= order.theirs ? 'ours' : 'theirs';
  if (prevailing(meanings)) return undefined;
  // A status in someone's own words, such as "Blocked on legal", is a statement, and two of them may conflict.
  const isOwnWords = (side: Side): boolean =>
    positions[side].status !== positions.base.status &&
    statusWord({ ...positions[side], pausedAt: undefined }) === positions[side].status;
  const [stating, rival] = group === WORK ? SIDES.filter(isOwnWords) : [];
  if (rival) return positions.ours.status === positions.theirs.status ? later : undefined;
  return stating ?? later;
}

function withGroupOf(
  leader: Side | undefined,
  { fields, keys }: Group,
  texts: Versions<string>,
): Versions<string> {
  if (!leader) return texts;
  const model = stateFrom(texts[leader]);
  return mapVersions(texts, (text) => {
    const state = stateFrom(text);
    const edits = fields.flatMap((name) => {
      const [field, wanted] = [findStateField(state, name), findStateField(model, name)];
      return field && wanted && field.value !== wanted.value ? setField(field, wanted.value) : [];
    });
    const set = (source: string, key: string): string => withKey(source, [key], model.frontmatter.data[key]);
    return keys.reduce(set, applyEdits(text, edits));
  });
}

/** Sets a key of the frontmatter, if it is there. */
function withKey(source: string, path: readonly string[], value: Data | undefined): string {
  const written = valueAt(stateFrom(source).frontmatter.data, path);
  return value === undefined || written === undefined || written === value
    ? source
    : setFrontmatter(source, path, value);
}

/** An estimate, since the phases are in other files. `merge repair` measures it. */
function withProgressSummed(texts: Versions<string>): Versions<string> {
  const states = mapVersions(texts, stateFrom);
  const { base = 0, ours, theirs } = mapVersions(states, (state) => readPosition(state).percent);
  if (ours === undefined || theirs === undefined || ours === base || theirs === base)
    return withChangesSummed(texts, figureAfter('percent'), { most: 99 });
  const percent = Math.min(Math.max(ours + theirs - base, 0), Math.max(ours, theirs, 99));
  return mapVersions(states, (state) =>
    withKey(applyEdits(state.source, withProgress(percent)(state)), ['progress', 'percent'], percent),
  );
}

/** A side that only quoted a value anew has not changed it, and gives way to one that has. */
function withoutRequoting(texts: Versions<string>): Versions<string> {
  const data = mapVersions(texts, (text) => stateFrom(text).frontmatter.data);
  return Object.keys(data.base).reduce((versions, key) => {
    const lines = mapVersions(versions, (text) =>
      text.split('\n').find((line) => line.startsWith(`${key}:`)),
    );
    const winner = prevailing(mapVersions(data, (values) => asText(values[key])));
    const settled = winner && !prevailing(lines) && lines[winner];
    return settled
      ? mapVersions(versions, (text, name) => text.replace(`\n${lines[name]}\n`, () => `\n${settled}\n`))
      : versions;
  }, texts);
}

function withLaterUpdate(texts: Versions<string>): Versions<string> {
  const times = SIDES.flatMap((side) => asText(stateFrom(texts[side]).frontmatter.data.last_updated) ?? []);
  return mapVersions(texts, (text) => withKey(text, ['last_updated'], times.toSorted().at(-1)));
}

/** Each side resolved some of the blockers, and none is left. */
function withEmptyListNamed(merged: string, states: Versions<State>): string {
  const isEmpty = (state: State): boolean => {
    const section = findListSection(state, 'blockers');
    return section !== undefined && textOf(state, section) === '';
  };
  const state = stateFrom(merged);
  const section = findListSection(state, 'blockers');
  if (!section || !isEmpty(state) || SIDES.some((side) => isEmpty(states[side]))) return merged;
  return applyEdits(merged, [appendBlock(state, section, 'None')]);
}
