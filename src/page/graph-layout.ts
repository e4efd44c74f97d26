// Places a dependency graph on a grid. It reads like text: left to right, and on in a new band when the width is used up.
import { groupBy } from '../text/groups';

export interface Vertex {
  readonly id: string;
  /** The ids that come before it. */
  readonly needs: readonly string[];
}

export interface Cell {
  readonly column: number;
  readonly row: number;
  readonly band: number;
}

/** More than this many in one layer spill into the next column, or a graph without edges would be one long file. */
const MAX_STACK = 4;

/** The length of the longest chain that leads to each vertex. A circle is cut at its first member. */
function depths(vertices: readonly Vertex[]): Map<string, number> {
  const known = new Set(vertices.map(({ id }) => id));
  const found = new Map<string, number>();
  let waiting = vertices;
  while (waiting.length > 0) {
    const place = ({ id, needs }: Vertex): unknown =>
      found.set(
        id,
        needs.reduce((most, need) => Math.max(most, (found.get(need) ?? -1) + 1), 0),
      );
    const before = found.size;
    for (const vertex of waiting)
      if (vertex.needs.every((need) => found.has(need) || !known.has(need))) place(vertex);
    if (found.size === before && waiting[0]) place(waiting[0]);
    waiting = waiting.filter(({ id }) => !found.has(id));
  }
  return found;
}

export function layOut(vertices: readonly Vertex[], columns: number): Map<string, Cell> {
  const depth = depths(vertices);
  const layers = [...groupBy(vertices, ({ id }) => depth.get(id) ?? 0)].sort(([a], [b]) => a - b);
  const cells = new Map<string, Cell>();
  let [stacks, top, bottom] = [0, 0, 0];
  // A vertex stays level with what it needs, which keeps lines from crossing.
  const pull = ({ needs }: Vertex): number => {
    const rows = needs.flatMap((need) => cells.get(need)?.row ?? []);
    return rows.reduce((sum, row) => sum + row, 0) / (rows.length || 1);
  };
  for (const [, layer] of layers) {
    const ordered = layer.toSorted((a, b) => pull(a) - pull(b));
    for (let from = 0; from < ordered.length; from += MAX_STACK, stacks++) {
      if (stacks % columns === 0) top = bottom;
      ordered.slice(from, from + MAX_STACK).forEach(({ id }, index) => {
        cells.set(id, { column: stacks % columns, row: top + index, band: Math.floor(stacks / columns) });
        bottom = Math.max(bottom, top + index + 1);
      });
    }
  }
  return cells;
}
