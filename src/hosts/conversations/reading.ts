// What the hosts' stores have in common.
import { fileFacts } from '../../platform/files';
import { linesOfFile } from '../../platform/long-files';
import { asList, asRecord, type Data, type DataRecord } from '../../text/data';
import { type Records, rowIn, wordsIn } from '../records/records';
import type { Conversations, Entry, Role } from './conversation';

/** The first prompt comes after the host's instructions, but not long after. */
const OPENING_ROWS = 40;

/** The text in a string, or in a list of strings and blocks. */
export function textIn(content: Data | undefined): string {
  return asList(content)
    .flatMap((block) => wordsIn(block) ?? wordsIn(asRecord(block).text) ?? [])
    .join('\n');
}

export const said = (kind: Role | 'summary', text: string | undefined): Entry[] =>
  text?.trim() ? [{ kind, text }] : [];

export const leftOut = (kind: 'reasoning' | 'image', things: readonly unknown[]): Entry[] =>
  things.map(() => ({ kind }));

export function exitCodeIn(text: string, report: RegExp): number | undefined {
  const code = report.exec(text)?.[1];
  return code === undefined ? undefined : Number(code);
}

/** `list` and `read`, for a host that keeps each conversation as a file of JSON rows. */
export function inTranscripts(
  records: Records,
  entriesOf: (rows: readonly DataRecord[]) => Entry[],
): Pick<Conversations, 'list' | 'read'> {
  function entriesIn(file: string, maxRows: number): Entry[] {
    const rows: DataRecord[] = [];
    const torn: Entry[] = [];
    for (const line of linesOfFile(file)) {
      const row = rowIn(line);
      if (row) rows.push(row);
      else if (line.toString().trim()) torn.push({ kind: 'unreadable' });
      if (rows.length >= maxRows) break;
    }
    return [...entriesOf(rows), ...torn];
  }
  return {
    list: (place, warn) =>
      records.sessionsIn(place, undefined, warn).map(({ id, dir, files: [file = ''] }) => {
        const { size = 0, modifiedMs = 0 } = fileFacts(file) ?? {};
        const [title = ''] = entriesIn(file, OPENING_ROWS).flatMap((entry) =>
          entry.kind === 'user' ? entry.text : [],
        );
        return { id, dir, file, title, bytes: size, updatedAt: modifiedMs };
      }),
    read: ({ file = '' }) => entriesIn(file, Infinity),
  };
}
