import { type Edit, replace, type Span } from './edits';
import { type Line, oneLine } from './lines';
import { insertAfter, type LineRange, type Markdown, plainLabel, proseHolding } from './markdown';

/** A cell's span is its text, without the padding around it. */
export interface Cell extends Span {
  readonly text: string;
}

export interface Row {
  readonly line: Line;
  readonly cells: readonly Cell[];
}

export interface Table {
  readonly header: Row;
  /** The column titles, in the form that `plainLabel` gives. */
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  readonly lastLine: Line;
}

const isDivider = (text: string): boolean =>
  /^[\s|:-]+$/.test(text) && text.includes('-') && text.includes('|');

export function tablesIn(document: Markdown, range: LineRange = document): Table[] {
  // The lines of a table follow one another, and each holds a pipe.
  const runs: Line[][] = [];
  for (const line of proseHolding(document, '|', range)) {
    const run = runs.at(-1);
    if (run?.at(-1)?.index === line.index - 1) run.push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) => {
    const divider = run.findIndex(({ text }, index) => index > 0 && isDivider(text));
    const [headerLine, lastLine] = [run[divider - 1], run.at(-1)];
    if (!headerLine || !lastLine) return [];
    const header = parseRow(headerLine);
    const columns = header.cells.map((cell) => plainLabel(cell.text));
    return { header, columns, rows: run.slice(divider + 1).map(parseRow), lastLine };
  });
}

export function parseRow(line: Line): Row {
  let offset = line.start;
  const hasEscapes = line.text.includes('\\');
  const cells = line.text.split(hasEscapes ? /(?<!\\)\|/ : '|').map((piece): Cell => {
    const text = piece.trim();
    const start = offset + (text ? piece.indexOf(text) : Math.min(1, piece.length));
    offset += piece.length + 1;
    return { start, end: start + text.length, text: hasEscapes ? text.replaceAll('\\|', '|') : text };
  });
  // The outer pipes are optional, and make no cells.
  return { line, cells: cells.slice(cells[0]?.text ? 0 : 1, cells.at(-1)?.text ? undefined : -1) };
}

/** The index of the first column whose title matches, or -1. */
export function columnIndex(table: Table, title: RegExp): number {
  return table.columns.findIndex((column) => title.test(column));
}

const cellText = (text: string): string => oneLine(text).replaceAll('|', '\\|');

export function setCell(cell: Cell, text: string): Edit {
  // A backslash at the end would escape the pipe of an unpadded cell.
  return replace(cell, cellText(text) + (text.endsWith('\\') ? ' ' : ''));
}

export function renderRow(cells: readonly string[]): string {
  return `| ${cells.map(cellText).join(' | ')} |`;
}

export function renderTable(columns: readonly string[], rows: readonly (readonly string[])[]): string {
  return [renderRow(columns), `|${'---|'.repeat(columns.length)}`, ...rows.map(renderRow)].join('\n');
}

export function appendRow(document: Markdown, table: Table, cells: readonly string[]): Edit {
  return insertAfter(document, table.lastLine, renderRow(cells));
}
