// metrics/tokens.jsonl: a row for each stretch of requests that share an agent, a command, a phase and a model.
import { dirname, join } from 'node:path';
import { rowIn, wordsIn } from '../../../hosts/records/records';
import { allTokens, type Tokens } from '../../../hosts/records/tokens';
import { leadingPhaseId } from '../../../planning/phase-id';
import type { Tree } from '../../../planning/tree';
import { today } from '../../../platform/clock';
import { exists, makeFolder, readBytes, replaceFile, writeFile } from '../../../platform/files';
import { appendLines, linesOfFile } from '../../../platform/long-files';
import { withLock } from '../../../store/lock';
import { preparePrivateFolder, privatePath } from '../../../store/store';
import { asText, type DataRecord } from '../../../text/data';
import { withinTree } from '../within-tree';

const LEDGER_VERSION = 5;

export interface CostRow {
  /** ISO 8601: the time of the last request. */
  readonly ts: string;
  readonly agent: string | null;
  readonly command: string | null;
  readonly model: string | null;
  readonly tier: string | null;
  readonly phase: string | null;
  readonly session: string | null;
  readonly host: string | null;
  readonly agentId: string | null;
  /** `hook` and `rebuild` rows come from a host's records, so a rebuild replaces them. */
  readonly source: string | null;
  readonly tokens: Tokens;
  /** 0 in a row that only adds what was still being written when its stretch was logged. */
  readonly requests: number;
  /** The host's id for the first of them, by which a stretch is never logged twice. */
  readonly firstRequest: string | null;
  readonly promptOver: number;
  readonly durationMs: number;
  /** Null unless the caller or the host named a price. */
  readonly statedDollars: number | null;
}

export type LedgerLine = { readonly text: string } & (
  | { readonly kind: 'counted' | 'suspect' | 'empty'; readonly row: CostRow }
  | { readonly kind: 'malformed'; readonly row?: undefined }
);

/** The earlier PAN could log a whole session's running total as one subagent's. No one agent reaches these. */
const IMPLAUSIBLE = { cacheRead: 500_000_000, output: 10_000_000 };
/** Every turn adds a row, which would keep the working tree dirty. Deleting this file shares the ledger. */
const IGNORED = '/.gitignore\n/tokens.jsonl*\n';

/** From the project's root. */
export const ledgerPath = (tree: Tree): string => tree.path('metrics', 'tokens.jsonl');
export const ledgerFile = (tree: Tree): string => join(tree.root.projectDir, ledgerPath(tree));

function parseRow(data: DataRecord): CostRow {
  const text = (key: string): string | null => asText(data[key]) || null;
  const count = (key: string): number => Number(data[key] ?? 0);
  return {
    ts: wordsIn(data.ts) ?? '',
    agent: text('agent'),
    command: text('command'),
    model: text('model'),
    tier: text('tier'),
    phase: leadingPhaseId(text('phase') ?? '') ?? text('phase'),
    session: text('session'),
    host: text('host'),
    agentId: text('agent_id'),
    source: text('source'),
    tokens: {
      input: count('input_tokens'),
      output: count('output_tokens'),
      cacheRead: count('cache_read_tokens'),
      cacheWrite: count('cache_write_tokens'),
      cacheWrite1h: count('cache_write_1h_tokens'),
    },
    requests: typeof data.requests === 'number' ? data.requests : 1,
    firstRequest: text('first_request'),
    promptOver: count('prompt_over'),
    durationMs: count('duration_ms'),
    statedDollars: typeof data.cost_usd === 'number' ? data.cost_usd : null,
  };
}

export function renderRow({ tokens, ...row }: CostRow): string {
  return JSON.stringify({
    v: LEDGER_VERSION,
    ts: row.ts,
    agent: row.agent,
    command: row.command,
    model: row.model,
    tier: row.tier,
    input_tokens: tokens.input,
    output_tokens: tokens.output,
    cache_read_tokens: tokens.cacheRead,
    cache_write_tokens: tokens.cacheWrite,
    cache_write_1h_tokens: tokens.cacheWrite1h,
    cache_write_5m_tokens: tokens.cacheWrite - tokens.cacheWrite1h,
    phase: row.phase,
    session: row.session,
    cost_usd: row.statedDollars,
    source: row.source,
    host: row.host,
    agent_id: row.agentId,
    requests: row.requests,
    first_request: row.firstRequest,
    prompt_over: row.promptOver,
    duration_ms: row.durationMs,
  });
}

function kindOf({ tokens, firstRequest, statedDollars }: CostRow): 'counted' | 'suspect' | 'empty' {
  const areCounts = [...Object.values({ ...tokens }), statedDollars ?? 0].every(
    (count) => Number.isFinite(count) && count >= 0,
  );
  const isImplausible = tokens.cacheRead > IMPLAUSIBLE.cacheRead || tokens.output > IMPLAUSIBLE.output;
  if (!areCounts || (isImplausible && !firstRequest)) return 'suspect';
  return allTokens(tokens) === 0 && !statedDollars ? 'empty' : 'counted';
}

export function* ledgerLines(tree: Tree): Generator<LedgerLine> {
  for (const bytes of linesOfFile(ledgerFile(tree))) {
    const text = bytes.toString().trim();
    if (!text) continue;
    const data = rowIn(bytes);
    const row = data && parseRow(data);
    yield row ? { text, kind: kindOf(row), row } : { text, kind: 'malformed' };
  }
}

/** The ledger has a lock of its own, so that a hook never waits for a plan's transaction or enters `undo`. */
export function withLedger<T>(tree: Tree, work: () => T, patienceMs?: number): T {
  preparePrivateFolder(tree.root);
  return withLock(privatePath(tree.root, 'cost-lock'), work, patienceMs);
}

export function prepareLedgerFolder(tree: Tree): void {
  const folder = dirname(ledgerFile(tree));
  if (exists(folder)) return;
  makeFolder(folder);
  writeFile(join(folder, '.gitignore'), IGNORED);
}

export function appendCostRows(tree: Tree, rows: readonly CostRow[]): void {
  if (rows.length === 0) return;
  const file = withinTree(tree, ledgerPath(tree));
  prepareLedgerFolder(tree);
  appendLines(file, rows.map(renderRow));
}

/** Copies the ledger beside itself, and returns the copy's path. Null if there is no ledger. */
export function backUpLedger(tree: Tree, reason: 'rebuilt' | 'cleared'): string | null {
  const bytes = readBytes(ledgerFile(tree));
  if (!bytes) return null;
  const stem = `.${reason}-${today()}`;
  let suffix = stem;
  for (let serial = 2; exists(ledgerFile(tree) + suffix); serial++) suffix = `${stem}-${serial}`;
  replaceFile(ledgerFile(tree) + suffix, bytes, { flush: true });
  return ledgerPath(tree) + suffix;
}

export const countedRows = (lines: readonly LedgerLine[]): CostRow[] =>
  lines.flatMap((line) => (line.kind === 'counted' ? line.row : []));
