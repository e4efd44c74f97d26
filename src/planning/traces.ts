// optimization/: sessions of events that tell what went wrong in the work, and which session is open.
import { readLedger } from '../store/ledger';
import { asRecord, type Data, type DataRecord } from '../text/data';
import { tryParse } from '../text/settings-syntax';
import type { Tree } from './tree';

export const TRACE_FORMAT = 1;
const DAILY_PREFIX = 'sess_auto_';

/** What a machine's hooks saw stays on that machine, and two people's sessions of one day never meet in a merge. */
export const TRACE_IGNORES = '/.gitignore\n/current-session\n/traces/\n';

export interface TraceEvent {
  readonly v: number;
  readonly ts: string;
  readonly session: string;
  readonly agent: string | null;
  readonly phase: string | null;
  readonly type: string;
  readonly category: string | null;
  readonly description: string;
  readonly context: Data;
  readonly impact: string;
  readonly correction: string | null;
  readonly tokens_wasted: number | null;
}

function isSessionId(name: string): boolean {
  return /^\w[\w.-]{0,99}$/.test(name);
}

const digitsOf = (timestamp: string): string => timestamp.slice(0, 19).replace(/[-:]/g, '');

/** The session that takes a day's events while none is open. */
export function dailySessionId(timestamp: string): string {
  return DAILY_PREFIX + digitsOf(timestamp).slice(0, 8);
}

export function newSessionId(tree: Tree, timestamp: string): string {
  const [stem, taken] = [`sess_${digitsOf(timestamp)}`, sessionIds(tree)];
  let id = stem;
  for (let serial = 2; taken.includes(id); serial++) id = `${stem}_${serial}`;
  return id;
}

export const pointerPath = (tree: Tree): string => tree.path('optimization', 'current-session');
export const ignoresPath = (tree: Tree): string => tree.path('optimization', '.gitignore');
export const sessionPath = (tree: Tree, id: string): string =>
  tree.path('optimization', 'traces', id, 'session.json');
export const eventsPath = (tree: Tree, id: string): string =>
  tree.path('optimization', 'traces', id, 'trace.jsonl');

export function sessionIds(tree: Tree): string[] {
  return tree.files
    .list(tree.path('optimization', 'traces'))
    .flatMap(({ name, kind }) => (kind === 'folder' && isSessionId(name) ? name : []));
}

/** What session.json holds. One that is missing or damaged holds nothing, since the events are the truth. */
export function readSession(tree: Tree, id: string): DataRecord {
  const path = sessionPath(tree, id);
  return asRecord(tryParse(path, tree.files.text(path) ?? ''));
}

/** The session that was opened on purpose. The earlier PAN also pointed at a day's session, long after that day. */
export function openSessionId(tree: Tree): string | undefined {
  const id = tree.files.text(pointerPath(tree))?.trim() ?? '';
  const isOpen =
    sessionIds(tree).includes(id) && !id.startsWith(DAILY_PREFIX) && !readSession(tree, id).ended_at;
  return isOpen ? id : undefined;
}

export function readEvents(tree: Tree, id: string): { events: DataRecord[]; malformed: number } {
  const { rows, malformed } = readLedger(tree.files, eventsPath(tree, id));
  return { events: rows.map(({ row }) => row), malformed: malformed.length };
}
