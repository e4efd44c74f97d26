// Adds events to a trace. Hooks and agents do so side by side, so it is a plain append, outside lock and journal.
import { dirname } from 'node:path';
import { readPosition, readState } from '../../../planning/state/state';
import {
  dailySessionId,
  eventsPath,
  ignoresPath,
  openSessionId,
  readSession,
  sessionPath,
  TRACE_FORMAT,
  TRACE_IGNORES,
  type TraceEvent,
} from '../../../planning/traces';
import type { Tree } from '../../../planning/tree';
import { timestamp } from '../../../platform/clock';
import type { Environment } from '../../../platform/environment';
import { appendText, exists, makeFolder, replaceFile } from '../../../platform/files';
import { endsMidLine } from '../../../platform/tail';
import { asText, type Data, isList, isRecord, jsonFileText } from '../../../text/data';
import { redact } from '../../repo/redaction';
import { withinTree } from '../within-tree';
import { newSession } from './sessions';

export type Happening = Pick<TraceEvent, 'type' | 'description'> &
  Partial<Omit<TraceEvent, 'v' | 'ts' | 'session'>>;

const KEPT_AT_EACH_END = 600;
/** Longer than any secret, so that the first cut cannot leave a piece of one in what the second keeps. */
const SCANNED_AT_EACH_END = 32_000;

/** An error's first lines say what failed, and its last say why. */
function ends(text: string, length: number): string {
  return text.length > 2 * length ? `${text.slice(0, length)} […] ${text.slice(-length)}` : text;
}

function storable(value: Data | undefined, env: Environment): Data {
  if (typeof value === 'string') return ends(redact(ends(value, SCANNED_AT_EACH_END), env), KEPT_AT_EACH_END);
  if (isList(value)) return value.map((item) => storable(item, env));
  if (!isRecord(value)) return value ?? null;
  const entries = Object.entries(value).map(([key, inner]): [string, Data] => {
    const namesSecret = typeof inner === 'string' && !redact(`${key}=value`, {}).endsWith('value');
    return [redact(key, env), namesSecret ? '[redacted]' : storable(inner, env)];
  });
  return Object.fromEntries(entries);
}

/** The event as it would be stored: in the open session or else the day's, in the phase at hand, without secrets. */
export function traceEvent(tree: Tree, happening: Happening, env: Environment): TraceEvent {
  const ts = timestamp();
  const session = openSessionId(tree) ?? dailySessionId(ts);
  const state = readState(tree);
  const phase =
    happening.phase ?? asText(readSession(tree, session).phase) ?? (state && readPosition(state).phase);
  const {
    agent,
    type,
    category,
    description,
    context,
    impact = 'minor',
    correction,
    tokens_wasted,
  } = happening;
  const told = { agent, phase, type, category, description, context, impact, correction, tokens_wasted };
  return {
    v: TRACE_FORMAT,
    ts,
    session,
    ...(storable(told, env) as Omit<TraceEvent, 'v' | 'ts' | 'session'>),
  };
}

export function logTrace(tree: Tree, happening: Happening, env: Environment): TraceEvent {
  const event = traceEvent(tree, happening, env);
  const startWith = (path: string, text: string): void => {
    if (!exists(path)) replaceFile(path, text);
  };
  const file = withinTree(tree, eventsPath(tree, event.session));
  startWith(withinTree(tree, ignoresPath(tree)), TRACE_IGNORES);
  makeFolder(dirname(file));
  startWith(
    withinTree(tree, sessionPath(tree, event.session)),
    jsonFileText(newSession(event.session, event.ts, {})),
  );
  appendText(file, `${endsMidLine(file) ? '\n' : ''}${JSON.stringify(event)}\n`);
  return event;
}
