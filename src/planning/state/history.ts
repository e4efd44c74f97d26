// What state.md no longer needs, and state-history.md, which keeps it.
import { listItems, outerItems, wholeItemText } from '../../text/list-items';
import { findSection, type LineRange, plainLabel, type Section, textOf } from '../../text/markdown';
import { tablesIn } from '../../text/tables';
import { readDocument } from '../document';
import { withHistory } from '../history-file';
import type { Tree } from '../tree';
import { type Decision, LIST_TITLES, listedDecision } from './lists';
import { findStateField, type State } from './state';

interface Moving {
  /** The lines that would move: a whole section, or the older rows of its tables. */
  readonly ranges: readonly LineRange[];
  /** Those lines as the history would hold them. */
  readonly text: string;
}

export interface StateSection extends Moving {
  readonly title: string;
  readonly bytes: number;
  readonly archivable: boolean;
  readonly reason: string;
}

const FORMAT_VERSION = 1;
const HEADER = `<!-- pan-state-history: ${FORMAT_VERSION} -->
# State history

What \`pan-tools state compact\` and \`memory optimize\` moved out of the state file.`;

/** How many of the latest metric rows and quick tasks stay. */
const KEPT_ROWS = 20;
const GROWING_TABLES = ['Performance Metrics', 'Quick Tasks Completed'];
const LIVE_TITLES = new Set(
  [
    'Project Reference',
    'Current Position',
    'Position',
    'Accumulated Context',
    'Session Continuity',
    ...GROWING_TABLES,
    ...Object.values(LIST_TITLES).flat(),
  ].map(plainLabel),
);
const LIVE_WORDS =
  /\b(?:current|next|open|pending|active|deferred|todos?|blockers?|decisions?|constraints?)\b/;
/** The word has to be the title's verdict: "Phase 2 is not complete" ends with it too. */
const SETTLED_TITLE =
  /^(?:previous|prior|archived?|superseded|historical)\b|(?:^(?:phase|milestone|plan)(?: \S+)? |\(| [-–—] )(?:closure|completed?|closed|shipped|resolved|done)\)?$/;
const POSITION_FIELDS = [
  'current phase',
  'current phase name',
  'current plan',
  'total plans in phase',
  'total phases',
  'milestone',
  'current milestone',
  'status',
  'progress',
  'last activity',
  'paused at',
  'last session',
  'stopped at',
  'resume file',
];
const DATE = /(?<!\d)\d{4}-[01]\d-[0-3]\d(?!\d)/g;
const OPEN_BOX = /^[ \t]*[-*+] \[ \]/m;

const latestDate = (text: string): string | undefined => text.match(DATE)?.sort().at(-1);
const wholeRange = ({ heading, to }: Section): LineRange => ({ from: heading.index, to });

/** Judges each section below the title. Anything dated `cutoff` or later stays, and so does whatever is in doubt. */
export function surveyState(state: State, cutoff: string): StateSection[] {
  const fieldLines = POSITION_FIELDS.flatMap((name) => findStateField(state, name)?.line.index ?? []);
  const liveLines = state.sections.filter(isLive).map(({ heading }) => heading.index);
  const partial = olderRows(state, cutoff);
  const surveyed: StateSection[] = [];
  let [movedUpTo, liveUpTo, nextLive] = [0, 0, 0];
  for (const section of state.sections) {
    if (section.level === 1 || section.heading.index < movedUpTo) continue;
    while ((liveLines[nextLive] ?? Infinity) < section.heading.index) nextLive++;
    const text = textOf(state, wholeRange(section));
    const inUse =
      section.heading.index < liveUpTo ||
      (liveLines[nextLive] ?? Infinity) < section.to ||
      fieldLines.some((index) => index >= section.from && index < section.to);
    const [settled, reason] = inUse ? [false, 'in use'] : judge(section.title, text, cutoff);
    const moving = settled
      ? { ranges: [wholeRange(section)], text }
      : (partial.get(section) ?? { ranges: [], text: '' });
    const archivable = moving.ranges.length > 0;
    if (settled) movedUpTo = section.to;
    // What stands under a live section is part of it, unless that section only groups others.
    if (isLive(section) && plainLabel(section.title) !== 'accumulated context')
      liveUpTo = Math.max(liveUpTo, section.to);
    surveyed.push({
      title: section.title,
      bytes: Buffer.byteLength(text),
      archivable,
      reason: archivable && !settled ? `its rows before the latest ${KEPT_ROWS}` : reason,
      ...moving,
    });
  }
  return surveyed;
}

function isLive({ title }: Section): boolean {
  const label = plainLabel(title);
  return LIVE_TITLES.has(label.split(' (')[0] ?? '') || LIVE_WORDS.test(label);
}

function judge(title: string, text: string, cutoff: string): [settled: boolean, reason: string] {
  const latest = latestDate(text);
  if (OPEN_BOX.test(text)) return [false, 'has an open box'];
  if (latest && latest >= cutoff) return [false, `recent (${latest})`];
  if (SETTLED_TITLE.test(plainLabel(title))) return [true, 'its title says that it is settled'];
  // A date in the body alone may be an aside in notes that still hold.
  const isLog = latestDate(title) !== undefined || /\b(?:log|history|evolution|sessions?)\b/i.test(title);
  return latest && isLog ? [true, `nothing since ${latest}`] : [false, 'not known to be settled'];
}

/** The older rows of the tables that only grow. */
function olderRows(state: State, cutoff: string): Map<Section, Moving> {
  const older = new Map<Section, Moving>();
  for (const section of GROWING_TABLES.flatMap((title) => findSection(state, title) ?? [])) {
    const tables = tablesIn(state, section).flatMap(({ header, rows }) => {
      const old = rows.slice(0, -KEPT_ROWS).filter(({ line }) => (latestDate(line.text) ?? '') < cutoff);
      const heading = textOf(state, { from: header.line.index, to: header.line.index + 2 });
      return old.length > 0 ? { heading, lines: old.map(({ line }) => line) } : [];
    });
    const texts = tables.map(({ heading, lines }) => [heading, ...lines.map(({ text }) => text)].join('\n'));
    older.set(section, {
      ranges: tables.flatMap(({ lines }) => lines.map(({ index }) => ({ from: index, to: index + 1 }))),
      text: [`## ${section.title}`, ...texts].join('\n\n'),
    });
  }
  return older;
}

/** The history's text with the moved parts at its end. */
export function extendedHistory(
  old: string | undefined,
  state: State,
  moved: readonly Pick<StateSection, 'text'>[],
  date: string,
): string {
  const blocks = moved.map(({ text }) => text);
  return withHistory(old, HEADER, [`<!-- moved ${date} -->`, ...blocks], state.lineEnding);
}

export const MOVED_DECISIONS = 'Decisions of finished phases';

export function movedDecisions(tree: Tree): Decision[] {
  const history = readDocument(tree, tree.documentPath('state-history'));
  if (!history) return [];
  return history.sections
    .filter(({ title }) => title === MOVED_DECISIONS)
    .flatMap((section) => outerItems(listItems(history, section)))
    .map((item) => listedDecision(wholeItemText(history, item)));
}
