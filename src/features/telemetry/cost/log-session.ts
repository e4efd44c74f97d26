// Brings the ledger up to date with one session. It can be called any number of times, and from several hooks at once.
import type { HostId } from '../../../hosts/host';
import { RECORDS } from '../../../hosts/records/all';
import type { Session } from '../../../hosts/records/records';
import type { Tree } from '../../../planning/tree';
import { timestamp } from '../../../platform/clock';
import type { Environment } from '../../../platform/environment';
import { ifTheDiskAllows, removeFile, textOfFile, writeFile } from '../../../platform/files';
import { privatePath } from '../../../store/store';
import { appendCostRows, type CostRow, ledgerLines, withLedger } from './ledger';
import { recordLimits } from './limits';
import { loggedIn, sessionRows } from './session-rows';

export interface SessionHint {
  readonly host: HostId;
  /** The main session's id. */
  readonly session?: string | undefined;
  /** The main transcript or a subagent's, which saves looking for the session. */
  readonly transcript?: string | undefined;
}

/** Whatever a hook misses, the next call adds. */
const PATIENCE_MS = 3000;

const clearedFile = (tree: Tree): string => privatePath(tree.root, 'cost-cleared');

/** Keeps a session that is still open from logging its past again. */
export function noteCleared(tree: Tree): void {
  writeFile(clearedFile(tree), timestamp());
}

export function forgetCleared(tree: Tree): void {
  removeFile(clearedFile(tree));
}

function findSession(
  tree: Tree,
  env: Environment,
  { host, session, transcript }: SessionHint,
): Session | undefined {
  const found = transcript ? RECORDS[host].sessionAt(transcript) : undefined;
  if (found || !session) return found;
  return RECORDS[host].sessionsIn({ dir: tree.root.projectDir, env }).find(({ id }) => id === session);
}

/** Appends what the session and its subagents have spent since they were last logged, and returns those rows. */
export function logSession(tree: Tree, env: Environment, hint: SessionHint): CostRow[] {
  const session = tree.exists && findSession(tree, env, hint);
  if (!session) return [];
  const [usage] = RECORDS[hint.host].usageOf([session], { dir: tree.root.projectDir, env });
  if (!usage) return [];
  const [limits] = usage.threads.flatMap((thread) => thread.limits ?? []).sort((a, b) => b.at - a.at);
  if (limits) ifTheDiskAllows(() => recordLimits(env, hint.host, limits.reading, limits.at));
  const log = (): CostRow[] => {
    const clearedAt = Date.parse(textOfFile(clearedFile(tree))) || -1;
    const logged = loggedIn([...ledgerLines(tree)].flatMap(({ row }) => row ?? []));
    const rows = sessionRows(usage, {
      host: hint.host,
      source: 'hook',
      logged,
      counts: ({ at }) => at > clearedAt,
    });
    appendCostRows(tree, rows);
    return rows;
  };
  return withLedger(tree, log, PATIENCE_MS);
}
