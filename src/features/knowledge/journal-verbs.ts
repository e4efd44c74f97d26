// journal.jsonl: what happened, for whoever comes to look. It only grows, so it is appended to and streamed.
import { join } from 'node:path';
import { workJournalPath } from '../../planning/shared-ledgers';
import { timestamp } from '../../platform/clock';
import { appendLines, linesOfFile } from '../../platform/long-files';
import { asList, tryJsonRecord } from '../../text/data';
import { oneLine } from '../../text/lines';
import { cueKeywords, rank, shownScore } from '../../text/ranking';
import { asQuotation, counted } from '../../text/wording';
import type { ReadContext } from '../../verb/context';
import { choice, integer, many, oneWord, optional, text, withDefault, words } from '../../verb/params';
import { insideProject, projectPath } from '../../verb/path-param';
import { defineVerb } from '../../verb/verb';
import { admitted, DATA_NOTICE, MAX_NAME, shown, shownLine, unreadLines, whileItFits } from './others-text';

interface Entry {
  readonly line: number;
  readonly ts: string;
  readonly kind: string;
  readonly by: string | null;
  readonly text: string;
  readonly files: readonly string[];
}

const FORMAT_VERSION = 1;
const MAX_ENTRY = 2000;
const KINDS = ['change', 'decision', 'dead-end', 'blocker', 'note'] as const;

const day = oneWord('text', 'Only from this day on', 'a date, such as 2027-03-01', (word) =>
  /^\d{4}-\d\d-\d\d$/.test(word) && !Number.isNaN(Date.parse(word)) ? word : undefined,
);

/** It is written without a transaction, so nothing else would stop a link that leads elsewhere. */
function journalFile({ project, tree: { root } }: ReadContext): string {
  return join(project.dir, insideProject(workJournalPath(root), { dir: project.dir, root }));
}

function* entriesIn(
  file: string,
  unread: number[],
  isWanted = (_line: number): boolean => true,
): Generator<Entry> {
  let line = 0;
  for (const bytes of linesOfFile(file)) {
    if (!isWanted(++line)) continue;
    // Trimming also takes a byte-order mark.
    const written = bytes.toString().trim();
    if (!written) continue;
    const { v, ts, kind, by, text: said, files } = tryJsonRecord(written) ?? {};
    if (
      v === FORMAT_VERSION &&
      typeof ts === 'string' &&
      typeof kind === 'string' &&
      typeof said === 'string'
    )
      yield {
        line,
        ts,
        kind,
        by: typeof by === 'string' ? by : null,
        text: said,
        files: asList(files).filter((path) => typeof path === 'string'),
      };
    else unread.push(line);
  }
}

/** A second pass over the few that are shown costs less than keeping every entry that matched. */
function entriesOn(file: string, lines: readonly number[]): Map<number, Entry> {
  const wanted = new Set(lines);
  return new Map(
    Array.from(
      entriesIn(file, [], (line) => wanted.has(line)),
      (entry) => [entry.line, entry],
    ),
  );
}

const add = defineVerb({
  name: 'journal add',
  summary: 'Record a change, decision, dead end or blocker that someone will need later',
  effect: 'write',
  args: { text: words(`Up to ${MAX_ENTRY} characters`) },
  flags: {
    kind: withDefault(choice('What it is', KINDS), 'note'),
    files: optional(many(projectPath('The files that it concerns'))),
    by: optional(text('Who writes it')),
  },
  examples: [
    'journal add "Tried the streaming parser: it drops quoted commas" --kind dead-end --files src/import.js',
  ],
  orchestrate({ text: said, kind, files, by }, context) {
    const row = {
      v: FORMAT_VERSION,
      ts: timestamp(),
      kind,
      by: by && oneLine(admitted(context, 'A name', by, MAX_NAME)),
      text: admitted(context, 'A journal entry', said, MAX_ENTRY),
      files,
    };
    const file = journalFile(context);
    if (!context.dryRun) appendLines(file, [JSON.stringify(row)]);
    return { added: !context.dryRun, file: workJournalPath(context.tree.root), entry: row };
  },
  raw: ({ added, file }) => (added ? `Added to ${file}` : 'Nothing was added.'),
});

const search = defineVerb({
  name: 'journal search',
  summary: 'Search the whole journal, or without words give its latest entries',
  effect: 'read',
  args: { query: optional(words('What to look for')) },
  flags: {
    kind: optional(choice('Only of this kind', KINDS)),
    since: optional(day),
    limit: withDefault(integer('How many to give', 1), 10),
  },
  examples: ['journal search streaming parser --raw', 'journal search --kind dead-end --since 2027-03-01'],
  run({ query, kind, since = '', limit }, context) {
    const [file, path] = [journalFile(context), workJournalPath(context.tree.root)];
    const unread: number[] = [];
    let searched = 0;
    let current = '';
    function* candidateLines(): Generator<number> {
      for (const entry of entriesIn(file, unread)) {
        if (entry.ts < since || (kind && entry.kind !== kind)) continue;
        searched++;
        current = `${entry.text} ${entry.files.join(' ')}`;
        yield entry.line;
      }
    }
    const cue = query && cueKeywords(query).size > 0 ? query : undefined;
    if (query && !cue)
      context.notify(`"${query}" holds no word to look for, so these are the latest entries.`);
    const found = cue
      ? rank(candidateLines(), cue, () => [[current, 1]])
      : Array.from(candidateLines(), (item) => ({ item, score: 0 }));
    const best = found.sort((a, b) => b.score - a.score || b.item - a.item).slice(0, limit);
    const byLine = entriesOn(
      file,
      best.map(({ item }) => item),
    );
    const chosen = best.flatMap(({ item: line, score }) => {
      const item = byLine.get(line);
      return item ? { item, score } : [];
    });
    const damage = unreadLines(path, unread);
    if (damage) context.notify(damage);
    const short = (one: string): string => shownLine(one, context.env);
    const entries = whileItFits(chosen, ({ item, score }) => ({
      cite: `${path}:${item.line}`,
      ts: short(item.ts),
      kind: short(item.kind),
      by: item.by && short(item.by),
      text: shown(item.text, MAX_ENTRY, context.env),
      files: item.files.slice(0, 20).map(short),
      score: shownScore(score),
    }));
    return {
      notice: DATA_NOTICE,
      searched,
      matched: found.length,
      entries,
      left_out: found.length - entries.length,
      unread_lines: unread.length,
    };
  },
  raw: ({ entries, matched, searched }) =>
    [
      `${entries.length} of ${counted(matched, 'match', 'matches')} among ${counted(searched, 'entry', 'entries')}.${matched > 0 ? ` ${DATA_NOTICE}` : ''}`,
      ...entries.map(
        (entry) =>
          `${[entry.cite, entry.ts.slice(0, 10), entry.kind, entry.by ?? [], entry.files].flat().join('  ')}\n${asQuotation(entry.text)}`,
      ),
    ].join('\n\n'),
});

export const verbs = [add, search];
