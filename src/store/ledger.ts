// Append-only files of one JSON object a line.
import { type DataRecord, tryJsonRecord } from '../text/data';
import { lineEndingOf, splitLines } from '../text/lines';
import type { Draft } from './draft';
import type { FileView } from './view';

export interface Ledger {
  /** Each with its line, counted from 1. */
  readonly rows: readonly { readonly line: number; readonly row: DataRecord }[];
  /** The lines that hold no JSON object. They are reported and never dropped. */
  readonly malformed: readonly number[];
}

export function readLedger(files: FileView, path: string): Ledger {
  const rows: { line: number; row: DataRecord }[] = [];
  const malformed: number[] = [];
  for (const { text, index } of splitLines(files.text(path) ?? '')) {
    if (!text.trim()) continue;
    const row = tryJsonRecord(text);
    if (row) rows.push({ line: index + 1, row });
    else malformed.push(index + 1);
  }
  return { rows, malformed };
}

/** A torn last line is closed first, so that it cannot spoil the new rows. */
export function appendRows(draft: Draft, path: string, rows: readonly object[]): void {
  if (rows.length === 0) return;
  const text = draft.text(path) ?? '';
  const ending = lineEndingOf(text);
  const closing = text === '' || text.endsWith('\n') ? '' : ending;
  draft.write(path, text + closing + rows.map((row) => JSON.stringify(row) + ending).join(''));
}
