// findings.jsonl: what the judges said, and what became of it. Rows are only ever added.
import { appendRows, readLedger } from '../store/ledger';
import { asNumber, asRecord, asText, asTexts, type DataRecord } from '../text/data';
import { refuseConflictedData } from './document';
import {
  type Disposition,
  DISPOSITIONS,
  FINDING_CLASSES,
  type Observation,
  type Outcome,
  OUTCOMES,
  SEVERITIES,
} from './finding-terms';
import { leadingPhaseId } from './phase-id';
import type { EditableTree, Tree } from './tree';

const VERSION = 1;

/** Who said it, and about which phase. */
export interface Origin {
  readonly phase: string;
  /** Lets a row follow its phase when the phases are renumbered. */
  readonly phase_slug?: string;
  readonly milestone: string | null;
  readonly agent: string;
}

/** A second row with one id restates the finding. */
export interface FindingRow extends Origin, Observation {
  readonly kind: 'finding';
  readonly id: string;
  readonly verdict_id: string;
}

export interface VerdictRow extends Origin {
  readonly kind: 'verdict';
  readonly verdict_id: string;
  /** Identifies the report's text. */
  readonly record_sig: string;
  readonly verdict: string;
  readonly outcome: Outcome;
  readonly attempt: number;
  readonly finding_ids: readonly string[];
  /** Disposed findings that this verdict opens again. */
  readonly reopened: readonly string[];
  /** Earlier open findings that the judge did not answer for. */
  readonly unaddressed: readonly string[];
  readonly plans_sha?: string;
  /** Of the code that was judged. */
  readonly fingerprint?: string;
  /** The keys that recording added to a verification. */
  readonly stamp?: DataRecord;
}

export interface DispositionRow {
  readonly kind: 'disposition';
  readonly id: string;
  readonly disposition: Disposition;
  readonly reason: string;
  /** Made by the engine, on evidence. */
  readonly auto?: boolean;
  readonly verdict_id?: string;
  /** Of the finding's file, when it was dismissed. */
  readonly file_sha?: string;
}

/** A command was seen to fail because of the finding. */
export interface ProofRow {
  readonly kind: 'proof';
  readonly id: string;
  readonly command: string;
  readonly fingerprint?: string;
}

export type Row = FindingRow | VerdictRow | DispositionRow | ProofRow;

export interface StoredRow {
  readonly row: Row;
  readonly ts: string;
  readonly line: number;
}

export interface MalformedLine {
  readonly file: string;
  readonly line: number;
  readonly problem: string;
}

export function findingsPath(tree: Tree): string {
  return tree.path('findings.jsonl');
}

export function readFindingRows(tree: Tree): { rows: StoredRow[]; malformed: MalformedLine[] } {
  const file = findingsPath(tree);
  const ledger = readLedger(tree.files, file);
  if (ledger.malformed.length > 0) refuseConflictedData(file, tree.files.text(file));
  const malformed = ledger.malformed.map((line) => ({ file, line, problem: 'it is not a JSON object' }));
  const rows: StoredRow[] = [];
  for (const { line, row } of ledger.rows) {
    try {
      rows.push({ row: parseRow(row), ts: asText(row.ts) ?? '', line });
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      malformed.push({ file, line, problem: error.message });
    }
  }
  return { rows, malformed };
}

export function appendFindingRows(tree: EditableTree, rows: readonly Row[], ts: string): void {
  const stamped = rows.map(({ kind, ...rest }) => ({ v: VERSION, kind, ts, ...rest }));
  appendRows(tree.files, findingsPath(tree), stamped);
}

class BadRow extends Error {}

function required(row: DataRecord, key: string): string {
  const text = asText(row[key])?.trim();
  if (!text) throw new BadRow(`it has no "${key}"`);
  return text;
}

function oneOf<T extends string>(row: DataRecord, key: string, words: readonly T[]): T {
  const written = required(row, key).toLowerCase();
  const word = words.find((candidate) => candidate === written);
  if (!word) throw new BadRow(`its "${key}" is none of ${words.join(', ')}`);
  return word;
}

function originOf(row: DataRecord): Origin {
  const phase = required(row, 'phase');
  if (!leadingPhaseId(phase)) throw new BadRow('its "phase" is not a phase number');
  return {
    phase,
    phase_slug: asText(row.phase_slug),
    milestone: asText(row.milestone) ?? null,
    agent: required(row, 'agent'),
  };
}

function parseRow(row: DataRecord): Row {
  if ((asNumber(row.v) ?? VERSION) > VERSION) throw new BadRow('a newer PAN wrote it');
  const kind = oneOf(row, 'kind', ['finding', 'verdict', 'disposition', 'proof'] as const);
  const fingerprint = asText(row.fingerprint);
  if (kind === 'verdict') {
    return {
      kind,
      ...originOf(row),
      verdict_id: required(row, 'verdict_id'),
      record_sig: asText(row.record_sig) ?? '',
      verdict: asText(row.verdict) ?? '',
      outcome: oneOf(row, 'outcome', OUTCOMES),
      attempt: asNumber(row.attempt) ?? 1,
      finding_ids: asTexts(row.finding_ids),
      reopened: asTexts(row.reopened),
      unaddressed: asTexts(row.unaddressed),
      plans_sha: asText(row.plans_sha),
      fingerprint,
      stamp: asRecord(row.stamp),
    };
  }
  const id = required(row, 'id');
  if (kind === 'proof') return { kind, id, command: required(row, 'command'), fingerprint };
  if (kind === 'finding') {
    return {
      kind,
      id,
      verdict_id: asText(row.verdict_id) ?? '',
      ...originOf(row),
      class: oneOf(row, 'class', FINDING_CLASSES),
      severity: oneOf(row, 'severity', SEVERITIES),
      where: asText(row.where) || null,
      summary: required(row, 'summary'),
    };
  }
  const disposition = oneOf(row, 'disposition', DISPOSITIONS);
  const reason = disposition === 'fixed' ? (asText(row.reason) ?? '') : required(row, 'reason');
  return { kind, id, disposition, reason, auto: row.auto === true, file_sha: asText(row.file_sha) };
}
