// Every change to state.md goes through `editState`, which keeps the frontmatter in step with the body.
import { PanError } from '../../error';
import { today } from '../../platform/clock';
import { type Edit, remove, replace } from '../../text/edits';
import { renderField, setField } from '../../text/fields';
import { itemRange, type ListItem } from '../../text/list-items';
import { appendBlock, findSection, insertAfter, ownRange, proseLines, spanOf } from '../../text/markdown';
import { appendRow, renderRow, renderTable, tablesIn } from '../../text/tables';
import { leadingPhaseId } from '../phase-id';
import { progressBar } from '../progress';
import type { EditableTree } from '../tree';
import {
  entryText,
  findListSection,
  LIST_TITLES,
  listEntries,
  type ListName,
  newSectionEdit,
  PLACEHOLDER,
} from './lists';
import { refreshFrontmatter } from './refresh';
import { COUNT_AND_NAME, DATE_AND_DESCRIPTION, findStateField, requireState, type State } from './state';

export type StateChange = (state: State) => readonly Edit[];

/** Applies each change to a fresh reading, so that two may touch the same section. */
export function editState(tree: EditableTree, ...changes: StateChange[]): void {
  const { path, source, isJson } = requireState(tree);
  if (isJson) {
    throw new PanError(
      'state_not_markdown',
      `${path} holds JSON, which PAN would damage by editing it as markdown.`,
      {
        remedy: 'Rename that file, then run "pan-tools state init".',
      },
    );
  }
  for (const change of changes) {
    const state = requireState(tree);
    tree.edit(state, change(state));
  }
  refreshFrontmatter(tree, source);
}

/** Sets a field if the file has it. */
export function withField(name: string, value: string | ((old: string) => string)): StateChange {
  return (state) => {
    const field = findStateField(state, name);
    return field ? [setField(field, typeof value === 'string' ? value : value(field.value))] : [];
  };
}

/** Sets a field, adding it to `sectionTitle` in the file's own style if it is not there. */
export function withNewOrOldField(name: string, value: string, sectionTitle: string): StateChange {
  return (state) => {
    if (findStateField(state, name)) return withField(name, value)(state);
    const section = findSection(state, sectionTitle);
    const line = renderField(name, value, state.fields[0]?.style);
    if (!section) return [appendBlock(state, state, `## ${sectionTitle}\n\n${line}`)];
    const last = state.fields.findLast(
      (field) => field.line.index >= section.from && field.line.index < section.to,
    );
    return [last ? insertAfter(state, last.line, line) : appendBlock(state, ownRange(state, section), line)];
  };
}

/**
 * Moves to a phase, whether its number, name and total have a field each or share one line. A total that is one
 * of `totals` stays, since people count in several ways; any other becomes the first.
 */
export function withPhase(number: string, name: string, totals: readonly number[]): StateChange[] {
  const totalFor = (old: string | undefined): string =>
    String(totals.find((total) => total === Number(old)) ?? totals[0]);
  const onOneLine = (old: string): string => {
    const [position = '', oldNumber = '', of, total, nameOpening] = COUNT_AND_NAME.exec(old) ?? [];
    const staysHere = leadingPhaseId(oldNumber) === leadingPhaseId(number);
    const remark = staysHere && position ? old.slice(position.length) : '';
    return `${number}${of ? of + totalFor(total) : ''}${nameOpening ? ` (${name})` : ''}${remark}`;
  };
  return [
    withField('current phase', onOneLine),
    withField('current phase name', name),
    withField('total phases', totalFor),
  ];
}

/** `plan` is undefined for a phase whose execution has not started. */
export function withPlan(plan: number | undefined, totalPlans: number): StateChange[] {
  const written: StateChange = (state) => {
    const total = findStateField(state, 'total plans in phase') ? '' : ` of ${totalPlans}`;
    const remark = (old: string): string => (old.endsWith(' in current phase') ? ' in current phase' : '');
    return withField('current plan', (old) =>
      plan === undefined ? 'Not started' : `${plan}${total}${remark(old)}`,
    )(state);
  };
  return [written, withField('total plans in phase', String(totalPlans))];
}

export function withActivity(description?: string): StateChange[] {
  const dated: StateChange = (state) =>
    withField('last activity', (old) => {
      const [, , dash = '—', before] = DATE_AND_DESCRIPTION.exec(old) ?? [];
      const text = findStateField(state, 'last activity description') ? undefined : (description ?? before);
      return text ? `${today()} ${dash} ${text}` : today();
    })(state);
  return description === undefined ? [dated] : [dated, withField('last activity description', description)];
}

const BAR = String.raw`\[?[█▓▒░■□#=>. -]{3,200}\]?`;
const PERCENT = String.raw`~?\b\d{1,3}(?:\.\d+)?\s?%`;
const OPENING_FIGURE = new RegExp(String.raw`^(?:${BAR}\s?(?:${PERCENT})?|${PERCENT})`);
const LATER_FIGURE = new RegExp(String.raw`(\[[█▓▒░■□#=>. -]{3,200}\]\s?)?${PERCENT}`);

/** Keeps the words before and after the figure. */
export function withProgress(percent: number): StateChange {
  return withField('progress', (old) =>
    OPENING_FIGURE.test(old) || !LATER_FIGURE.test(old)
      ? `${progressBar(percent)} ${old.replace(OPENING_FIGURE, '').trim()}`
      : old.replace(LATER_FIGURE, (_, bar: string | undefined) =>
          bar ? progressBar(percent) : `${percent}%`,
        ),
  );
}

export function withListEntry(list: ListName, text: string): StateChange {
  return (state) => {
    const section = findListSection(state, list);
    const last = listEntries(state, list).at(-1)?.item;
    const line = `${' '.repeat(last?.indent ?? 0)}${/^[-*+]$/.test(last?.bullet ?? '') ? last?.bullet : '-'} ${entryText(text)}`;
    if (!section) {
      return [newSectionEdit(state, LIST_TITLES[list][0], line)];
    }
    const lastLine = last && state.lines[itemRange(state, last).to - 1];
    if (lastLine) return [insertAfter(state, lastLine, line)];
    const placeholder = proseLines(state, ownRange(state, section)).find((candidate) =>
      PLACEHOLDER.test(candidate.text),
    );
    return [placeholder ? replace(placeholder, line) : appendBlock(state, ownRange(state, section), line)];
  };
}

/** A list that loses all its entries says "None". */
export function withoutListItems(list: ListName, items: readonly ListItem[]): StateChange {
  return (state) => {
    const leavesNone = listEntries(state, list).length === items.length;
    return items.map((item, index) => {
      const range = itemRange(state, item);
      const whole = { start: item.line.start, end: state.lines[range.to - 1]?.end ?? item.line.end };
      return leavesNone && index === 0 ? replace(whole, 'None') : remove(spanOf(state, range));
    });
  };
}

export const METRIC_COLUMNS = ['Phase', 'Plans', 'Total', 'Avg/Plan'];

export interface Metric {
  readonly phase: string;
  readonly plan: string;
  readonly duration: string;
  readonly tasks: number | undefined;
  readonly files: number | undefined;
}

/** Recording the same plan again replaces its row. */
export function withMetricRow({ phase, plan, duration, tasks, files }: Metric): StateChange {
  const cells = [`Phase ${phase} P${plan}`, duration, `${tasks ?? '-'} tasks`, `${files ?? '-'} files`];
  return (state) => {
    const section = findSection(state, 'Performance Metrics');
    const table =
      section && tablesIn(state, section).findLast(({ columns }) => columns.length === METRIC_COLUMNS.length);
    const fresh = renderTable(METRIC_COLUMNS, [cells]);
    if (!table)
      return [
        section
          ? appendBlock(state, section, fresh)
          : appendBlock(state, state, `## Performance Metrics\n\n${fresh}`),
      ];
    const old = table.rows.find(
      (row) => row.cells[0]?.text === cells[0] || row.cells.every(({ text }) => /^-?$/.test(text)),
    );
    return [old ? replace(old.line, renderRow(cells)) : appendRow(state, table, cells)];
  };
}
