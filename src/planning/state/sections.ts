// Changes to whole sections of state.md, and to its table of quick tasks.
import { containedText } from '../../text/contained';
import { type Edit, replace } from '../../text/edits';
import { oneLine, withLineEnding } from '../../text/lines';
import { parseListItem } from '../../text/list-items';
import { appendBlock, findSection, insertAfter, ownRange, type Section } from '../../text/markdown';
import { appendRow, renderRow, renderTable, tablesIn } from '../../text/tables';
import type { StateChange } from './edit';
import { LIST_TITLES, newSectionEdit, PLACEHOLDER } from './lists';
import type { State } from './state';

export interface QuickTask {
  readonly number: string;
  readonly description: string;
  readonly date: string;
  readonly commit: string | undefined;
  readonly status: string | undefined;
  readonly directory: string | undefined;
}

const QUICK_TASKS = 'Quick Tasks Completed';
const QUICK_COLUMNS: readonly (readonly [title: string, keyof QuickTask, RegExp])[] = [
  ['#', 'number', /^(?:#|id|no\.?|num(?:ber)?)$/],
  ['Description', 'description', /^(?:description|task|title|summary|name)/],
  ['Date', 'date', /^(?:date|completed)/],
  ['Commit', 'commit', /^commit/],
  ['Status', 'status', /^status/],
  ['Directory', 'directory', /^(?:dir|folder|path)/],
];

/** By its title, or by another that means the same list. */
export function findStateSection(state: State, title: string): Section | undefined {
  const isTitle = (other: string): boolean => other.toLowerCase() === title.toLowerCase();
  const synonyms = Object.values(LIST_TITLES).find((titles) => titles.some(isTitle)) ?? [];
  return findSection(state, title, ...synonyms);
}

/** Sets what stands between a heading and the next one, or adds to it. A section that is not there is made. */
export function withSectionText(title: string, text: string, mode: 'replace' | 'append'): StateChange {
  return (state) => {
    const section = findStateSection(state, title);
    if (!section) return [appendBlock(state, state, `## ${oneLine(title)}\n\n${containedText(text)}`)];
    return [blockIn(state, section, containedText(text), mode)];
  };
}

function blockIn(state: State, section: Section, block: string, mode: 'replace' | 'append'): Edit {
  const range = ownRange(state, section);
  const filled = state.lines.slice(range.from, range.to).filter(({ text }) => text.trim());
  const [first, last] = [filled[0], filled.at(-1)];
  if (!first || !last) return appendBlock(state, range, block);
  if (mode === 'replace' || filled.every(({ text }) => PLACEHOLDER.test(text)))
    return replace({ start: first.start, end: last.end }, withLineEnding(block, state.lineEnding));
  const continuesList = parseListItem(last) && /^[-*+] /.test(block);
  return continuesList ? insertAfter(state, last, block) : appendBlock(state, range, block);
}

/** The numbers in the table of quick tasks. */
export function quickTaskNumbers(state: State): string[] {
  const section = findSection(state, QUICK_TASKS, 'Quick Tasks');
  const rows = section ? tablesIn(state, section).flatMap((table) => table.rows) : [];
  return rows.map(({ cells }) => cells[0]?.text ?? '');
}

/** Fills the columns that the table has, in its order. Recording a number again replaces its row. */
export function withQuickTask(task: QuickTask): StateChange {
  return (state) => {
    const section = findSection(state, QUICK_TASKS, 'Quick Tasks');
    const table = section && tablesIn(state, section).at(-1);
    const keys = table?.columns.map((column) => QUICK_COLUMNS.find(([, , title]) => title.test(column))?.[1]);
    if (table && keys?.includes('description')) {
      const isSame = (written = ''): boolean => written.replace(/^0+(?=.)/, '') === task.number;
      const old = table.rows.find(({ cells }) => isSame(cells[keys.indexOf('number')]?.text));
      const cells = keys.map((key, index) => (key && task[key]) ?? old?.cells[index]?.text ?? '-');
      return [old ? replace(old.line, renderRow(cells)) : appendRow(state, table, cells)];
    }
    const fresh = renderTable(
      QUICK_COLUMNS.map(([title]) => title),
      [QUICK_COLUMNS.map(([, key]) => task[key] ?? '-')],
    );
    if (section) return [blockIn(state, section, fresh, 'append')];
    return [newSectionEdit(state, QUICK_TASKS, fresh)];
  };
}
