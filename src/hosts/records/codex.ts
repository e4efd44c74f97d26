// sessions/YYYY/MM/DD/rollout-<time>-<thread>.jsonl: one file for each thread, which opens by naming its session.
import { basename, dirname, join } from 'node:path';
import { asList, asRecord, type DataRecord, valueAt } from '../../text/data';
import { groupBy } from '../../text/groups';
import { codex } from '../codex';
import {
  type Activity,
  countIn,
  eachReadable,
  eachSession,
  engineCallIn,
  firstRowWith,
  isInside,
  promptOf,
  type Records,
  type Request,
  rowsWith,
  type Session,
  type Thread,
  timeIn,
  type Warn,
  wordsIn,
} from './records';
import { tokensOfPrompt } from './tokens';
import { transcriptsIn } from './transcript-files';

interface Rollout {
  readonly file: string;
  readonly id: string;
  readonly session: string;
  readonly dir: string;
  readonly startedAt: number;
  readonly role: string | undefined;
}

const DAY_FOLDERS = /[\\/]\d{4}[\\/]\d\d[\\/]\d\d$/;
/** Instructions and surroundings are sent in the user's name too. */
const NOT_TYPED = /^(?:<(?:[a-z]+_[a-z_]+|skill|\/?image)[ >]|# AGENTS\.md)/;
export const isTyped = (text: string): boolean => !NOT_TYPED.test(text);
/** By their length in minutes. */
const WINDOWS: Readonly<Record<number, string>> = { 300: 'five_hour', 10_080: 'seven_day' };
const MARKS = ['"token_usage_record"', '"token_count"', '"turn_context"', '"role":"user"', 'pan-tools'];

function rolloutAt(file: string): Rollout | undefined {
  const row = firstRowWith(file, '"session_meta"');
  const { id, session_id, cwd, agent_role } = asRecord(row?.payload);
  if (typeof id !== 'string') return undefined;
  return {
    file,
    id,
    session: wordsIn(session_id) ?? id,
    dir: wordsIn(cwd) ?? '',
    startedAt: timeIn(row?.timestamp),
    role: wordsIn(agent_role),
  };
}

function sessionsAmong(files: readonly string[], warn?: Warn): Session[] {
  const rollouts = eachReadable(files, warn, rolloutAt).sort((a, b) => a.startedAt - b.startedAt);
  return [...groupBy(rollouts, ({ session }) => session)].map(([id, threads]) => ({
    id,
    dir: threads[0]?.dir ?? '',
    startedAt: threads[0]?.startedAt ?? 0,
    files: threads.map(({ file }) => file),
  }));
}

function requestOf(row: DataRecord, id: string, model: string | undefined, usage: DataRecord): Request {
  const tokens = tokensOfPrompt(
    countIn(usage.input_tokens),
    countIn(usage.output_tokens),
    countIn(usage.cached_input_tokens),
    countIn(usage.cache_write_input_tokens),
  );
  return { kind: 'request', id, at: timeIn(row.timestamp), model, tokens };
}

function itemActivities(item: DataRecord): Activity[] {
  if (item.role !== 'user') return engineCallIn(item.arguments ?? item.input);
  const text = wordsIn(asRecord(asList(item.content)[0]).text);
  return text && isTyped(text) ? [promptOf(text)] : [];
}

function limitsIn(row: DataRecord): Thread['limits'] {
  const { primary, secondary } = asRecord(valueAt(row, ['payload', 'rate_limits']));
  const windows = [primary, secondary]
    .map(asRecord)
    .flatMap(({ window_minutes, used_percent, resets_at }) => {
      const name = WINDOWS[countIn(window_minutes)];
      return name ? [[name, { used_percentage: used_percent, resets_at }] as const] : [];
    });
  return windows.length > 0 ? { at: timeIn(row.timestamp), reading: Object.fromEntries(windows) } : undefined;
}

function threadIn(file: string, session: Session): Thread {
  const { id = session.id, role } = rolloutAt(file) ?? {};
  const activities: Activity[] = [];
  let model: string | undefined;
  let limits: Thread['limits'];
  let hasRecords = false;
  let runningTotal = 0;
  for (const row of rowsWith(file, ...MARKS)) {
    const payload = asRecord(row.payload);
    limits = limitsIn(row) ?? limits;
    if (row.type === 'turn_context') model = wordsIn(payload.model) ?? model;
    if (row.type === 'response_item') activities.push(...itemActivities(payload));
    if (row.type === 'token_usage_record') {
      hasRecords = true;
      const requestId = wordsIn(payload.response_id) ?? `${id}:${activities.length}`;
      activities.push(requestOf(row, requestId, wordsIn(payload.model) ?? model, asRecord(payload.usage)));
    }
    // Earlier versions wrote only running counts, and repeated them when nothing had been spent.
    const total = countIn(valueAt(payload, ['info', 'total_token_usage', 'total_tokens']));
    if (!hasRecords && total > 0 && total !== runningTotal) {
      runningTotal = total;
      activities.push(
        requestOf(row, `${id}:${total}`, model, asRecord(valueAt(payload, ['info', 'last_token_usage']))),
      );
    }
  }
  return { agent: id === session.id ? undefined : { id, name: role }, activities, limits };
}

export const codexRecords: Records = {
  sessionsIn: ({ dir, env }, folder = codex.globalFolder(env), warn) =>
    sessionsAmong(
      ['sessions', 'archived_sessions'].flatMap((name) => transcriptsIn(join(folder, name), 3)),
      warn,
    ).filter((session) => isInside(dir, session.dir)),

  sessionAt(transcript) {
    const id = rolloutAt(transcript)?.session;
    if (!id) return undefined;
    const day = dirname(transcript);
    const files = DAY_FOLDERS.test(day) ? transcriptsIn(day.replace(DAY_FOLDERS, ''), 3) : [transcript];
    // Folders sort by day, and no subagent is older than its session.
    const main = files.find((file) => basename(file).includes(id));
    return sessionsAmong(files.filter((file) => !main || file >= dirname(main))).find(
      (session) => session.id === id,
    );
  },

  usageOf: eachSession((session) => session.files.map((file) => threadIn(file, session))),
};
