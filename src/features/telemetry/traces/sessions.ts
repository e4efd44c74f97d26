// Opens, counts and closes trace sessions.
import { PanError } from '../../../error';
import {
  ignoresPath,
  newSessionId,
  openSessionId,
  pointerPath,
  readEvents,
  readSession,
  sessionIds,
  sessionPath,
  TRACE_FORMAT,
  TRACE_IGNORES,
} from '../../../planning/traces';
import type { EditableTree, Tree } from '../../../planning/tree';
import { timestamp } from '../../../platform/clock';
import { asText, type DataRecord, jsonFileText } from '../../../text/data';

export interface Purpose {
  readonly description?: string;
  readonly command?: string;
  readonly phase?: string;
}

export type Session = DataRecord & { readonly session_id: string; readonly event_count: number };

export function newSession(id: string, startedAt: string, purpose: Purpose): DataRecord {
  const { description = null, command = null, phase = null } = purpose;
  return {
    v: TRACE_FORMAT,
    session_id: id,
    started_at: startedAt,
    ended_at: null,
    description,
    command,
    phase,
  };
}

/** The session with its counts taken from its events, which hooks add without touching session.json. */
export function countedSession(tree: Tree, id: string): Session {
  const { events, malformed } = readEvents(tree, id);
  const types = new Map<string, number>();
  for (const type of events.map((event) => asText(event.type) ?? 'unknown'))
    types.set(type, (types.get(type) ?? 0) + 1);
  const agents = [...new Set(events.flatMap(({ agent }) => asText(agent) ?? []))].sort();
  return {
    ...newSession(id, asText(events[0]?.ts) ?? '', {}),
    ...readSession(tree, id),
    session_id: id,
    event_count: events.length,
    agent_count: agents.length,
    agents,
    type_counts: Object.fromEntries(types),
    malformed_count: malformed,
  };
}

export function requireSession(tree: Tree, id: string): Session {
  if (sessionIds(tree).includes(id)) return countedSession(tree, id);
  throw new PanError('session_not_found', `There is no trace session ${id}.`, {
    remedy: 'Run "pan-tools optimize trace list" for those that there are.',
  });
}

export function saveSession(tree: EditableTree, session: Session): Session {
  tree.files.write(sessionPath(tree, session.session_id), jsonFileText(session));
  return session;
}

export function endSession(tree: EditableTree, id: string): Session {
  if (tree.files.text(pointerPath(tree))?.trim() === id) tree.files.remove(pointerPath(tree));
  return saveSession(tree, { ...countedSession(tree, id), ended_at: timestamp() });
}

/** A command that is typed again goes on in its session. Other work ends that session and opens its own. */
export function openSession(
  tree: EditableTree,
  purpose: Purpose,
): { id: string; reused: boolean; ended?: string } {
  const open = openSessionId(tree);
  if (open) {
    const session = readSession(tree, open);
    const isSameWork = (['command', 'phase'] as const).every(
      (key) => purpose[key] === undefined || purpose[key] === asText(session[key]),
    );
    if (isSameWork) return { id: open, reused: true };
    endSession(tree, open);
  }
  const now = timestamp();
  const id = newSessionId(tree, now);
  if (!tree.files.kind(ignoresPath(tree))) tree.files.write(ignoresPath(tree), TRACE_IGNORES);
  tree.files.write(sessionPath(tree, id), jsonFileText(newSession(id, now, purpose)));
  tree.files.write(pointerPath(tree), `${id}\n`);
  return { id, reused: false, ended: open };
}
