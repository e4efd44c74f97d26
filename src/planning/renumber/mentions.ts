// Every place where a document names a phase by its number.
import type { Span } from '../../text/edits';
import { parseField } from '../../text/fields';
import type { Line } from '../../text/lines';
import { type Markdown, proseLines } from '../../text/markdown';
import { columnIndex, type Table, tablesIn } from '../../text/tables';
import { toPhaseId } from '../phase-id';
import { type Member, membersIn, PHASE_WORD, type PlanTest, single } from '../phase-lists';
import { TRACE_COLUMNS } from '../requirements';
import { findProgressTables } from '../roadmap/progress-table';
import { DEPENDENCY_LABELS, findPhaseSections } from '../roadmap/sections';
import { chainIn, namesIn } from './references';
import type { Renumbering } from './renumbering';

/** Its spans are counted from the start of `text`, which stands at `offset` in the document. */
export interface Mention extends Member {
  readonly line: Line;
  readonly text: string;
  readonly offset: number;
}

const PHASE_COLUMN = new RegExp(`^(?:${PHASE_WORD}(?: #| number| \\(s\\)|\\(s\\))?|depends on)$`);

/** "Phases" heads a count as often as a list, unless the table is of requirements. */
function phaseCells(table: Table, isProgressTable: boolean): Span[] {
  const isTrace = columnIndex(table, TRACE_COLUMNS.id) >= 0;
  return table.columns.flatMap((title, column) => {
    if (!PHASE_COLUMN.test(title) && !(isProgressTable && column === 0)) return [];
    const cells = table.rows.flatMap((row) => row.cells[column] ?? []);
    return title === 'phases' && !isTrace ? cells.filter(({ text }) => !/^\W*\d+\W*$/.test(text)) : cells;
  });
}

/** The cells in which a bare number is a phase's, by where each starts. */
function bareCells(document: Markdown): Span[] {
  const progress = new Set(findProgressTables(document).map(({ header }) => header.line));
  return tablesIn(document)
    .flatMap((table) => phaseCells(table, progress.has(table.header.line)))
    .sort((a, b) => a.start - b.start);
}

const ORDER = /\b(?:execution|numeric|phase) order\b/i;

/** The lines that give the order of phases. Within a phase, such a line is about its plans or tasks. */
export function ordersOfExecution(document: Markdown): Line[] {
  if (!ORDER.test(document.source)) return [];
  const sections = findPhaseSections(document);
  const inPhase = Array.from(document.lines, () => false);
  for (const { from, to } of sections) inPhase.fill(true, from, to);
  return proseLines(document).filter(({ index, text }) => {
    const opening = `${document.lines[index - 1]?.text.slice(0, 40) ?? ''} ${text.slice(0, 80)}`;
    return ORDER.test(opening) && (/\bphases\b/i.test(opening) || (sections.length > 0 && !inPhase[index]));
  });
}

export function findMentions(document: Markdown, { fates }: Renumbering): Mention[] {
  const isPlan: PlanTest = (phase, plan) =>
    plan.length > 1 && (fates.get(phase)?.plans.has(toPhaseId(plan)) ?? false);
  const cells = bareCells(document);
  const orders = new Set(ordersOfExecution(document));
  const mentions: Mention[] = [];
  const seen = new Set<number>();
  let nextCell = 0;
  for (const line of document.lines.filter(({ text }) => /\d/.test(text))) {
    const add = (members: readonly Member[], text: string, offset: number): void => {
      for (const member of members) {
        if (seen.has(offset + member.first.start) || seen.has(offset + member.last.start)) continue;
        seen.add(offset + member.first.start).add(offset + member.last.start);
        mentions.push({ ...member, line, text, offset });
      }
    };
    const field = parseField(line);
    const bare =
      field && DEPENDENCY_LABELS.includes(field.label) && document.kinds[line.index] === 'prose'
        ? [field.valueSpan]
        : [];
    for (let cell = cells[nextCell]; cell && cell.start <= line.end; cell = cells[++nextCell])
      if (cell.start >= line.start) bare.push(cell);

    add(membersIn(line.text, { isPlan }), line.text, line.start);
    for (const { start, end } of bare) {
      const text = document.source.slice(start, end);
      add(membersIn(text, { isPlan, bare: true }), text, start);
    }
    const numbers = [...namesIn(line.text, fates), ...(orders.has(line) ? chainIn(line.text) : [])];
    add(
      numbers.map((number) => single(number)),
      line.text,
      line.start,
    );
  }
  return mentions;
}
