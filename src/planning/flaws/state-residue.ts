// What earlier tools left behind in state.md.
import { insert, remove, replace } from '../../text/edits';
import { readFrontmatter } from '../../text/frontmatter';
import { findFrontmatterBlock } from '../../text/frontmatter-block';
import { setFrontmatter } from '../../text/frontmatter-edit';
import { type Line, withLineEnding } from '../../text/lines';
import { findSection, insertAfter, ownRange, plainLabel, proseLines } from '../../text/markdown';
import { renderTable, tablesIn } from '../../text/tables';
import { counted } from '../../text/wording';
import { deriveFrontmatter } from '../state/derived';
import { METRIC_COLUMNS } from '../state/edit';
import { findListSection } from '../state/lists';
import { readState, type State } from '../state/state';
import type { Tree } from '../tree';
import { at, type Flaw } from './flaw';

const METRIC_ROW = /^\| Phase [\w.-]+ P[\w.-]+ \|[^|]*\|[^|]*\|[^|]*\|\s*$/;

const wholeLine = ({ start, next }: Line): { start: number; end: number } => ({ start, end: next });

/** The top block is the newest. A key of the user's that only an older block has moves up into it. */
export function stackedFrontmatter(tree: Tree): Flaw[] {
  const state = readState(tree);
  const close = state?.frontmatter.block?.close;
  const last = state?.lines[state.from - 1];
  if (!state || !close || !last || last === close) return [];
  const taken = new Set(Object.keys({ ...deriveFrontmatter(tree, state), ...state.frontmatter.data }));
  let head = state.source.slice(0, close.end);
  let isLegible = true;
  for (let from = close.index + 1; from < state.from;) {
    const block = findFrontmatterBlock(state.lines, from);
    from = (block?.close?.index ?? state.from) + 1;
    const { data, problems } = readFrontmatter(state.source.slice(block?.open.start, block?.close?.end));
    isLegible &&= problems.length === 0;
    for (const [key, value] of Object.entries(data)) {
      if (!taken.has(key) && value !== undefined) head = setFrontmatter(head, [key], value);
      taken.add(key);
    }
  }
  return [
    {
      ...at(state, findFrontmatterBlock(state.lines, close.index + 1)?.open),
      problem: 'An older frontmatter block is stacked under the first.',
      remedy: 'Remove the older block.',
      edits: isLegible ? [replace({ start: 0, end: last.end }, head)] : undefined,
    },
  ];
}

export function strayMetricRows(tree: Tree): Flaw[] {
  const state = readState(tree);
  const section = state && findSection(state, 'Performance Metrics');
  if (!state || !section) return [];
  const tables = tablesIn(state, section);
  const inTables = new Set(tables.flatMap(({ rows }) => rows.map(({ line }) => line)));
  const strays = proseLines(state, section).filter(
    (line) => !inTables.has(line) && METRIC_ROW.test(line.text),
  );
  const [first] = strays;
  if (!first) return [];
  const rows = strays.map(({ text }) => text).join('\n');
  const home = tables.findLast(({ columns }) => columns.length === METRIC_COLUMNS.length);
  const gap = state.kinds[first.index - 1] === 'blank' ? '' : '\n';
  const newTable = `${gap}${renderTable(METRIC_COLUMNS, [])}\n${rows}\n`;
  const gathered = home
    ? insertAfter(state, home.lastLine, rows)
    : insert(first.start, withLineEnding(newTable, state.lineEnding));
  return [
    {
      ...at(state, first),
      problem: `The metrics table has ${counted(strays.length, 'row')} outside it.`,
      remedy: 'Move them into the table.',
      edits: [gathered, ...strays.map((line) => remove(wholeLine(line)))],
    },
  ];
}

/** All that is left of "None yet." where a tool removed the first word. */
export function strayYet(tree: Tree): Flaw[] {
  const state = readState(tree);
  if (!state) return [];
  return (['blockers', 'decisions'] as const).flatMap((list) => {
    const section = findListSection(state, list);
    const lines = section ? proseLines(state, ownRange(state, section)) : [];
    // Under other text, the word may end a wrapped sentence.
    const [first] = lines;
    if (first?.text.trim() !== 'yet.') return [];
    return {
      ...at(state, first),
      problem: 'A stray "yet." is left of "None yet.".',
      remedy: 'Remove that line.',
      edits: [lines.length === 1 ? replace(first, 'None yet.') : remove(wholeLine(first))],
    };
  });
}

/** The earlier PAN's repair wrote a state with none of the sections that the state verbs write to. */
export function isSkeleton({ sections }: State): boolean {
  const titles = sections.flatMap(({ level, title }) => (level > 1 ? plainLabel(title) : []));
  return titles.filter((title) => title !== 'project reference').join() === 'position,session log';
}
