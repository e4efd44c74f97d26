import { type Edit, replace, type Span } from './edits';
import { type Line, oneLine } from './lines';
import { insertAfter, type LineRange, type Markdown, plainLabel } from './markdown';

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
  const rowLine = (index: number): Line | undefined => {
    const line = index < range.to && document.kinds[index] === 'prose' ? document.lines[index] : undefined;
    return line?.text.includes('|') ? line : undefined;
  };
  const tables: Table[] = [];
  for (let index = range.from; index < range.to; index++) {
    const headerLine = rowLine(index);
    const divider = headerLine && rowLine(index + 1);
    if (!headerLine || !divider || !isDivider(divider.text)) continue;
    const rows: Row[] = [];
    index += 2;
    for (let line = rowLine(index); line; line = rowLine(++index)) rows.push(parseRow(line));
    const header = parseRow(headerLine);
    const columns = header.cells.map((cell) => plainLabel(cell.text));
    tables.push({ header, columns, rows, lastLine: rows.at(-1)?.line ?? divider });
  }
  return tables;
}

export function parseRow(line: Line): Row {
  const cells: Cell[] = [];
  let offset = line.start;
  const hasEscapes = line.text.includes('\\');
  for (const piece of line.text.split(hasEscapes ? /(?<!\\)\|/ : '|')) {
    const text = piece.trim();
    const start = offset + (text ? piece.indexOf(text.charAt(0)) : Math.min(1, piece.length));
    cells.push({ start, end: start + text.length, text: hasEscapes ? text.replaceAll('\\|', '|') : text });
    offset += piece.length + 1;
  }
  // The outer pipes are optional, and make no cells.
  if (cells[0]?.text === '') cells.shift();
  if (cells.at(-1)?.text === '') cells.pop();
  return { line, cells };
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
