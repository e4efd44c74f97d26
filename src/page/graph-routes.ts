// The line from one box of a graph to another, as an SVG path. It never runs under a box.
import type { Cell } from './graph-layout';

export interface Grid {
  readonly left: number;
  readonly top: number;
  readonly boxWidth: number;
  readonly boxHeight: number;
  /** From one box to the next. */
  readonly across: number;
  readonly down: number;
}

export function cornerOf({ column, row }: Cell, { left, top, across, down }: Grid): [x: number, y: number] {
  return [left + column * across, top + row * down];
}

const HEAD = { right: 'm-5-4 5 4-5 4', down: 'm-4-5 4 5 4-5' };

export function routeAcross(start: Cell, end: Cell, grid: Grid, cells: readonly Cell[]): string {
  const [[startLeft, startTop], [endLeft, endTop]] = [cornerOf(start, grid), cornerOf(end, grid)];
  const [x1, y1] = [startLeft + grid.boxWidth, startTop + grid.boxHeight / 2];
  const [x2, y2] = [endLeft - 1, endTop + grid.boxHeight / 2];
  const gap = grid.across - grid.boxWidth;
  const isInTheWay = ({ row, column }: Cell): boolean =>
    row === start.row && column > start.column && column < end.column;
  if (start.band === end.band && end.column > start.column && !cells.some(isInTheWay)) {
    const middle = x2 - gap / 2;
    return `M${x1} ${y1}H${x2 - gap + 1}C${middle} ${y1} ${middle - 4} ${y2} ${x2 - 4} ${y2}h4${HEAD.right}`;
  }
  // Lines from different boxes keep a little apart, or one could not be followed.
  const offset = ((start.row + start.column) % 3) * 4;
  const lane = endTop - (grid.down - grid.boxHeight) / 2 - 4 + offset;
  const [out, into] = [x1 + 7 + offset, x2 - 12 - (end.row % 2) * 4];
  const [dy, dx] = [Math.sign(lane - y1) * 6, Math.sign(into - out) * 6];
  return [
    `M${x1} ${y1}H${out - 6}q6 0 6 ${dy}`,
    `V${lane - dy}q0 ${dy} ${dx} ${dy}`,
    `H${into - dx}q${dx} 0 ${dx} 6`,
    `V${y2 - 6}q0 6 6 6H${x2}${HEAD.right}`,
  ].join('');
}

/** For a single column. A line that passes other boxes bows out to the left, and further the more it passes. */
export function routeDown(start: Cell, end: Cell, grid: Grid): string {
  const [[x, startTop], [, endTop]] = [cornerOf(start, grid), cornerOf(end, grid)];
  if (end.row === start.row + 1) return `M${x + 15} ${startTop + grid.boxHeight}V${endTop - 1}${HEAD.down}`;
  const bow = x - Math.min(40, 20 + 6 * Math.abs(end.row - start.row));
  const [y1, y2] = [startTop + grid.boxHeight - 14, endTop + 18];
  return `M${x} ${y1}C${bow} ${y1} ${bow} ${y2} ${x - 6} ${y2}h5${HEAD.right}`;
}
