// Writes the ledger anew from the hosts' own records. Rows that no record can replace are kept.
import { join } from 'node:path';
import { PanError } from '../../../error';
import type { HostId } from '../../../hosts/host';
import { RECORDS } from '../../../hosts/records/all';
import type { Session, Warn } from '../../../hosts/records/records';
import { DEFAULT_TREE } from '../../../planning/root';
import type { Tree } from '../../../planning/tree';
import type { Place } from '../../../platform/environment';
import { exists, fileFacts, realPath, replaceFile } from '../../../platform/files';
import { groupBy } from '../../../text/groups';
import {
  backUpLedger,
  type CostRow,
  countedRows,
  ledgerFile,
  type LedgerLine,
  ledgerLines,
  prepareLedgerFolder,
  renderRow,
  withLedger,
} from './ledger';
import { forgetCleared } from './log-session';
import { readRates } from './rates';
import { loggedIn, sessionRows } from './session-rows';
import { priced, sumOf } from './spending';

export interface RebuildChoice {
  readonly hosts: readonly HostId[];
  /** In place of a host's global folder. */
  readonly folders: Partial<Record<HostId, string>>;
  readonly mainThread: boolean;
  readonly apply: boolean;
}

interface Comparison {
  readonly old_rows: number;
  readonly new_rows: number;
  readonly old_cost_usd: number;
  readonly new_cost_usd: number;
  /** Calls that the new figure leaves out. */
  readonly unpriced: number;
}

export interface Rebuilt {
  readonly dry_run: boolean;
  readonly changed: boolean;
  readonly sessions: readonly (Comparison & { readonly session: string; readonly host: HostId })[];
  readonly kept_rows: number;
  readonly totals: Comparison &
    Record<'calls' | 'input_tokens' | 'output_tokens' | 'cache_read_tokens' | 'cache_write_tokens', number>;
  readonly backup: string | null;
  readonly warnings: readonly string[];
}

interface Recounted {
  readonly host: HostId;
  readonly session: string;
  readonly rows: readonly CostRow[];
}

const recordedSession = ({ row }: LedgerLine): string =>
  row?.source === 'hook' || row?.source === 'rebuild' ? (row.session ?? '') : '';

/** A folder with a plan of its own is another project, unless it is a worktree of this one. */
function isElsewhere(projectDir: string, { dir }: Session): boolean {
  const hasOwnPlan = dir !== '' && realPath(dir) !== realPath(projectDir) && exists(join(dir, DEFAULT_TREE));
  return hasOwnPlan && fileFacts(join(dir, '.git'))?.kind !== 'file';
}

function recount(host: HostId, place: Place, tree: Tree, choice: RebuildChoice, warn: Warn): Recounted[] {
  // The oldest first, so that what a fork repeats is charged to the session that it came from.
  const sessions = RECORDS[host]
    .sessionsIn(place, choice.folders[host], warn)
    .filter((session) => !isElsewhere(place.dir, session))
    .sort((a, b) => a.startedAt - b.startedAt);
  if (sessions.length === 0) return [];
  const found = new Set(sessions.map(({ id }) => id));
  const staying: LedgerLine[] = [];
  for (const line of ledgerLines(tree)) if (!found.has(recordedSession(line))) staying.push(line);
  const logged = loggedIn(countedRows(staying));
  const seen = new Set<string>();
  const recounted: Recounted[] = [];
  for (const usage of RECORDS[host].usageOf(sessions, place)) {
    let isReadable = false;
    const counts = ({ id }: { id: string }): boolean => {
      isReadable = true;
      return seen.size < seen.add(id).size;
    };
    const rows = sessionRows(usage, { host, source: 'rebuild', logged, counts });
    if (isReadable)
      recounted.push({
        host,
        session: usage.session.id,
        rows: rows.filter(({ agentId }) => choice.mainThread || agentId),
      });
  }
  return recounted;
}

function compare(
  tree: Tree,
  before: readonly LedgerLine[],
  kept: readonly LedgerLine[],
  fresh: readonly CostRow[],
): Comparison {
  const sum = (rows: readonly CostRow[]): ReturnType<typeof sumOf> =>
    sumOf(rows.map((row) => priced(row, readRates(tree))));
  const { cost, unpriced } = sum([...countedRows(kept), ...fresh]);
  return {
    old_rows: before.length,
    new_rows: kept.length + fresh.length,
    old_cost_usd: sum(countedRows(before)).cost ?? 0,
    new_cost_usd: cost ?? 0,
    unpriced,
  };
}

function settle(tree: Tree, recounted: readonly Recounted[], apply: boolean): Omit<Rebuilt, 'warnings'> {
  const old = [...ledgerLines(tree)];
  const bySession = groupBy(old, recordedSession);
  const replaced = new Set(recounted.map(({ session }) => session));
  const kept = old.filter((line) => !replaced.has(recordedSession(line)));
  const fresh = recounted.flatMap(({ rows }) => rows).sort((a, b) => Date.parse(a.ts) - Date.parse(b.ts));
  const changed =
    kept.length + fresh.length !== old.length ||
    kept.some((line, index) => line !== old[index]) ||
    fresh.some((row, index) => renderRow(row) !== old[kept.length + index]?.text);
  let backup: string | null = null;
  if (apply && changed) {
    prepareLedgerFolder(tree);
    backup = backUpLedger(tree, 'rebuilt');
    const lines = [...kept.map(({ text }) => text), ...fresh.map(renderRow), ''];
    replaceFile(ledgerFile(tree), lines.join('\n'), { flush: true });
    forgetCleared(tree);
  }
  const sum = sumOf([...countedRows(kept), ...fresh].map((row) => ({ dollars: null, ...row })));
  return {
    dry_run: !apply,
    changed,
    totals: {
      ...compare(tree, old, kept, fresh),
      calls: sum.calls,
      input_tokens: sum.input,
      output_tokens: sum.output,
      cache_read_tokens: sum.cache_read,
      cache_write_tokens: sum.cache_write,
    },
    kept_rows: kept.length,
    backup,
    sessions: recounted.map(({ host, session, rows }) => ({
      session,
      host,
      ...compare(tree, bySession.get(session) ?? [], [], rows),
    })),
  };
}

export function rebuildLedger(tree: Tree, place: Place, choice: RebuildChoice): Rebuilt {
  const warnings: string[] = [];
  const recounted = choice.hosts.flatMap((host) => {
    try {
      return recount(host, place, tree, choice, (message) => warnings.push(message));
    } catch (error) {
      if (!(error instanceof PanError)) throw error;
      warnings.push(`${error.message} ${error.details.remedy}`);
      return [];
    }
  });
  // Transcripts are read before the lock is taken, since hooks wait for it.
  const finish = (): Omit<Rebuilt, 'warnings'> => settle(tree, recounted, choice.apply);
  return { ...(choice.apply ? withLedger(tree, finish) : finish()), warnings };
}
