// A dependency graph in SVG. It is laid out for three widths, and the stylesheet shows the one that fits.
import { clipped, wrapped } from '../text/columns';
import type { Tone } from './components';
import { layOut } from './graph-layout';
import { cornerOf, type Grid, routeAcross, routeDown } from './graph-routes';
import { address, type Html, html, type Target } from './html';

export interface GraphNode {
  readonly id: string;
  readonly title: string;
  readonly detail: string;
  readonly tone: Tone;
  /** Drawn with a stronger outline: where the work is. */
  readonly isCurrent?: boolean;
  readonly target?: Target | undefined;
}

export interface GraphEdge {
  readonly from: string;
  readonly to: string;
  readonly look?: 'dashed' | 'warn' | 'bad' | undefined;
}

interface Size {
  readonly name: string;
  readonly width: number;
  readonly columns: number;
}

const SIZES: readonly Size[] = [
  { name: 'wide', width: 1160, columns: 5 },
  { name: 'medium', width: 700, columns: 3 },
  { name: 'narrow', width: 345, columns: 1 },
];
const MARGIN = 20;
const GAP = 40;
const MAX_BOX_WIDTH = 290;
const LINE_HEIGHT = 17;
/** SVG cannot fit text to a box, so it is fitted by the width of a broad letter. */
const LETTER_WIDTH = { title: 7.5, detail: 6.1 };

export function graph(label: string, nodes: readonly GraphNode[], edges: readonly GraphEdge[]): Html {
  const drawings = SIZES.map((size) => drawing(label, size, nodes, edges));
  return html`<div class="graph">${drawings}</div>`;
}

function titleLines(title: string, boxWidth: number): string[] {
  const room = Math.floor((boxWidth - 32) / LETTER_WIDTH.title);
  const [first = '', ...rest] = wrapped(clipped(title, 3 * room), room);
  return rest.length > 0 ? [first, clipped(rest.join(' '), room)] : [first];
}

function gridFor({ width, columns }: Size, columnsUsed: number, nodes: readonly GraphNode[]): Grid {
  const left = columns === 1 ? 2 * MARGIN : MARGIN;
  const boxWidth = Math.min(MAX_BOX_WIDTH, Math.floor((width - left - MARGIN + GAP) / columnsUsed) - GAP);
  const needsTwoLines = nodes.some(({ title }) => titleLines(title, boxWidth).length > 1);
  const boxHeight = needsTwoLines ? 68 : 52;
  return {
    left,
    top: MARGIN,
    boxWidth,
    boxHeight,
    across: boxWidth + GAP,
    down: boxHeight + (columns === 1 ? 16 : 26),
  };
}

function drawing(label: string, size: Size, nodes: readonly GraphNode[], edges: readonly GraphEdge[]): Html {
  const needs = new Map(nodes.map(({ id }): [string, string[]] => [id, []]));
  for (const { from, to } of edges) needs.get(to)?.push(from);
  const cells = layOut(
    [...needs].map(([id, before]) => ({ id, needs: before })),
    size.columns,
  );
  const taken = [...cells.values()];
  const count = (axis: 'row' | 'column'): number =>
    taken.reduce((most, cell) => Math.max(most, cell[axis] + 1), 1);
  const grid = gridFor(size, count('column'), nodes);
  const route = size.columns === 1 ? routeDown : routeAcross;
  const lines = edges.map(({ from, to, look }) => {
    const [start, end] = [cells.get(from), cells.get(to)];
    return start && end && html`<path class="edge ${look}" d="${route(start, end, grid, taken)}"/>`;
  });
  const boxes = nodes.map((node) => {
    const cell = cells.get(node.id);
    return cell && box(node, cornerOf(cell, grid), grid);
  });
  const height = (count('row') - 1) * grid.down + grid.boxHeight + 2 * MARGIN;
  return html`<svg class="${size.name}" viewBox="0 0 ${size.width} ${height}" role="group" aria-label="${label}">${lines}${boxes}</svg>`;
}

function box(
  { title, detail, tone, isCurrent, target }: GraphNode,
  [x, y]: [number, number],
  grid: Grid,
): Html {
  const { boxWidth, boxHeight } = grid;
  const parts = titleLines(title, boxWidth);
  // The text is centred, whether the title takes one line or two.
  const top = (boxHeight - parts.length * LINE_HEIGHT) / 2 + 4.5;
  const lines = parts.map(
    (line, index) => html`<text x="26" y="${top + index * LINE_HEIGHT}">${line}</text>`,
  );
  const under = html`<text x="26" y="${top + parts.length * LINE_HEIGHT}">${clipped(detail, Math.floor((boxWidth - 32) / LETTER_WIDTH.detail))}</text>`;
  const outline = html`<rect width="${boxWidth}" height="${boxHeight}" rx="9"/><circle cx="15" cy="${top - 4}" r="4"/>`;
  const shape = html`<g class="node ${tone}${isCurrent && ' current'}" transform="translate(${x} ${y})"><title>${title}: ${detail}</title>${outline}${lines}${under}</g>`;
  return target ? html`<a href="${address(target)}">${shape}</a>` : shape;
}
