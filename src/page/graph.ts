// A dependency graph in SVG. It is laid out for three widths, and the stylesheet shows the one that fits.
import { clipped } from '../text/columns';
import type { Tone } from './components';
import { type Cell, layOut } from './graph-layout';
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
  readonly gap: number;
}

const SIZES: readonly Size[] = [
  { name: 'wide', width: 1140, columns: 5, gap: 40 },
  { name: 'medium', width: 680, columns: 3, gap: 36 },
  { name: 'narrow', width: 330, columns: 2, gap: 22 },
];
const NODE_HEIGHT = 52;
const ROW_HEIGHT = 76;
const MARGIN = 14;
/** SVG cannot cut text to fit, so it is cut by the width of an average letter. */
const LETTER_WIDTH = { title: 7.1, detail: 6.1 };

export function graph(label: string, nodes: readonly GraphNode[], edges: readonly GraphEdge[]): Html {
  const needs = new Map(nodes.map(({ id }): [string, string[]] => [id, []]));
  for (const { from, to } of edges) needs.get(to)?.push(from);
  const vertices = [...needs].map(([id, before]) => ({ id, needs: before }));
  const drawings = SIZES.map((size) => drawing(label, size, nodes, edges, layOut(vertices, size.columns)));
  return html`<div class="graph">${drawings}</div>`;
}

function drawing(
  label: string,
  size: Size,
  nodes: readonly GraphNode[],
  edges: readonly GraphEdge[],
  cells: ReadonlyMap<string, Cell>,
): Html {
  const step = Math.floor((size.width - 2 * MARGIN + size.gap) / size.columns);
  const grid = { step, gap: size.gap, nodeWidth: step - size.gap };
  const rows = [...cells.values()].reduce((most, { row }) => Math.max(most, row + 1), 1);
  const lines = edges.map(({ from, to, look }) => {
    const [start, end] = [cells.get(from), cells.get(to)];
    return start && end && html`<path class="edge ${look}" d="${route(start, end, grid)}"/>`;
  });
  const boxes = nodes.map((node) => {
    const cell = cells.get(node.id);
    return cell && box(node, cell, grid);
  });
  const height = (rows - 1) * ROW_HEIGHT + NODE_HEIGHT + 2 * MARGIN;
  return html`<svg class="${size.name}" viewBox="0 0 ${size.width} ${height}" role="group" aria-label="${label}">${lines}${boxes}</svg>`;
}

interface Grid {
  readonly step: number;
  readonly gap: number;
  readonly nodeWidth: number;
}

const leftOf = ({ column }: Cell, { step }: Grid): number => MARGIN + column * step;
const topOf = ({ row }: Cell): number => MARGIN + row * ROW_HEIGHT;

function box({ title, detail, tone, isCurrent, target }: GraphNode, cell: Cell, grid: Grid): Html {
  const fitted = (text: string, letter: number): string =>
    clipped(text, Math.floor((grid.nodeWidth - 32) / letter));
  const shape = html`<g class="node ${tone}${isCurrent && ' current'}" transform="translate(${leftOf(cell, grid)} ${topOf(cell)})"><title>${title}: ${detail}</title><rect width="${grid.nodeWidth}" height="${NODE_HEIGHT}" rx="9"/><circle cx="15" cy="18" r="4"/><text x="26" y="22">${fitted(title, LETTER_WIDTH.title)}</text><text x="26" y="39">${fitted(detail, LETTER_WIDTH.detail)}</text></g>`;
  return target ? html`<a href="${address(target)}">${shape}</a>` : shape;
}

/** Neighbours are joined by a curve. Any other line keeps to the gaps, so that it never runs under a box. */
function route(start: Cell, end: Cell, grid: Grid): string {
  const [x1, y1] = [leftOf(start, grid) + grid.nodeWidth, topOf(start) + NODE_HEIGHT / 2];
  const [x2, y2] = [leftOf(end, grid) - 1, topOf(end) + NODE_HEIGHT / 2];
  const head = 'm-5-4 5 4-5 4';
  if (start.band === end.band && end.column === start.column + 1) {
    const middle = Math.round((x1 + x2) / 2);
    return `M${x1} ${y1}C${middle} ${y1} ${middle - 4} ${y2} ${x2 - 4} ${y2}h4${head}`;
  }
  const lane = topOf(end) - (ROW_HEIGHT - NODE_HEIGHT) / 2;
  const [out, into] = [x1 + 11, x2 - 12];
  const [down, across] = [Math.sign(lane - y1) * 6, Math.sign(into - out) * 6];
  return [
    `M${x1} ${y1}H${out - 6}q6 0 6 ${down}`,
    `V${lane - down}q0 ${down} ${across} ${down}`,
    `H${into - across}q${across} 0 ${across} 6`,
    `V${y2 - 6}q0 6 6 6H${x2}${head}`,
  ].join('');
}
