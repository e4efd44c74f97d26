// An answer laid out for a person at a terminal. A verb says what to show, and the screen decides how.
import { widthOf, wrapped } from './columns';

const INKS = { good: 32, active: 36, warn: 33, bad: 31, quiet: 2, strong: 1 };
export type Ink = keyof typeof INKS;
export type Cell = string | { readonly text: string; readonly ink: Ink | undefined };

export interface Block {
  readonly title?: Cell;
  /** A block without rows is left out, with its title. */
  readonly rows: readonly (readonly Cell[])[];
  readonly indent?: number;
  /** The columns that are set to the right. */
  readonly numbers?: readonly number[];
  /** The columns that a narrow window does without, the least missed first. */
  readonly spare?: readonly number[];
}

export interface View {
  readonly blocks: readonly Block[];
  /** The last line, and a sentence that leads up to it. */
  readonly next?: { readonly command: string | undefined; readonly reason?: string };
}

export interface Screen {
  readonly columns: number;
  readonly colour: boolean;
}

/** A pipe or a file: no escapes, and no line is broken. */
export const PLAIN: Screen = { columns: Infinity, colour: false };

const GAP = 2;
/** Spare columns go before any text is squeezed into less than this. */
const READABLE_WIDTH = 24;
/** A user's text must not move the cursor, recolour the screen or reverse a line. */
const UNPRINTABLE = /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu;

export function inked(ink: Ink | undefined, text: string): Cell {
  return { text, ink };
}

export function lines(...cells: readonly (Cell | false | undefined)[]): Block {
  return { rows: cells.flatMap((cell) => (cell ? [[cell]] : [])) };
}

function linesOf(cell: Cell): string[] {
  const text = typeof cell === 'string' ? cell : cell.text;
  return text.replaceAll('\r\n', '\n').replaceAll('\t', ' ').replace(UNPRINTABLE, '\ufffd').split('\n');
}

function painted(text: string, cell: Cell, { colour }: Screen): string {
  return colour && text && typeof cell !== 'string' && cell.ink
    ? `\x1b[${INKS[cell.ink]}m${text}\x1b[0m`
    : text;
}

/** Zero for a column that is left out. */
function columnWidths({ rows, spare = [] }: Block, room: number): number[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => {
      for (const line of linesOf(cell)) widths[column] = Math.max(widths[column] ?? 0, widthOf(line));
    });
  const fitsWithin = (limit: number): boolean =>
    widths.reduce((sum, width) => sum + (width && Math.min(width, limit) + GAP), -GAP) <= room;
  for (const column of spare) if (!fitsWithin(READABLE_WIDTH)) widths[column] = 0;
  let limit = room;
  while (limit > 1 && !fitsWithin(limit)) limit--;
  return widths.map((width) => Math.min(width, limit));
}

function folded(line: string, width: number): string[] {
  if (widthOf(line) <= width) return [line];
  // What is folded hangs under the start of its text, past any arrow.
  const lead = /^ {0,8}(?:-> )?/.exec(line)?.[0] ?? '';
  return wrapped(line.slice(lead.length), width - lead.length).map(
    (part, index) => (index === 0 ? lead : ' '.repeat(lead.length)) + part,
  );
}

function renderBlock(block: Block, screen: Screen): string[] {
  const { title, rows, indent = title ? GAP : 0, numbers = [] } = block;
  const widths = columnWidths(block, screen.columns - indent);
  const renderRow = (row: readonly Cell[]): string[] => {
    const columns = row.flatMap((cell, column) => {
      const width = widths[column];
      if (!width) return [];
      return { cell, width, parts: linesOf(cell).flatMap((line) => folded(line, width)), column };
    });
    return Array.from({ length: Math.max(...columns.map(({ parts }) => parts.length)) }, (_, line) => {
      const cells = columns.map(({ cell, width, parts, column }) => {
        const text = parts[line] ?? '';
        const [shown, padding] = [
          painted(text, cell, screen),
          ' '.repeat(Math.max(0, width - widthOf(text))),
        ];
        return numbers.includes(column) ? padding + shown : shown + padding;
      });
      return (' '.repeat(indent) + cells.join(' '.repeat(GAP))).trimEnd();
    });
  };
  return [...(title ? renderBlock(lines(title), screen) : []), ...rows.flatMap(renderRow)];
}

export function renderView({ blocks, next }: View, screen: Screen = PLAIN): string {
  const ending = [
    ...renderBlock(lines(next?.reason), screen),
    // A command that is broken across lines cannot be copied.
    ...renderBlock(
      { rows: next?.command ? [[inked('active', next.command)]] : [] },
      { ...screen, columns: Infinity },
    ).map((command) => `Next: ${command}`),
  ];
  return [...blocks.flatMap((block) => (block.rows.length > 0 ? [renderBlock(block, screen)] : [])), ending]
    .flatMap((part) => part.join('\n') || [])
    .join('\n\n');
}
