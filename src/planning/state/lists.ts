// The decisions and blockers that state.md gathers.
import type { Edit } from '../../text/edits';
import { oneLine } from '../../text/lines';
import { type ListItem, listItems, outerItems, wholeItemText } from '../../text/list-items';
import { appendBlock, findSection, ownRange, type Section } from '../../text/markdown';
import { tablesIn } from '../../text/tables';
import type { State } from './state';

export interface Decision {
  readonly phase: string | undefined;
  readonly summary: string;
  readonly rationale: string | undefined;
}

/** The first title is the one that a new section gets. */
export const LIST_TITLES = {
  decisions: ['Decisions', 'Key Decisions', 'Decisions Made', 'Recent Decisions'],
  blockers: [
    'Blockers/Concerns',
    'Blockers',
    'Concerns',
    'Blockers / Concerns',
    'Blockers and Concerns',
    'Blockers & Concerns',
  ],
} as const;

export type ListName = keyof typeof LIST_TITLES;

/** What an empty section says. Earlier tools left a stray "yet." behind. */
export const PLACEHOLDER =
  /^[\s*_(-]{0,6}(?:none(?: yet| currently)?|no (?:blockers|decisions)(?: yet)?|yet)\.?[*_)]{0,3}\.?\s*$/i;
/** A sentence that says the same. It is no entry, but it is someone's text, so a new entry does not replace it. */
const SAYS_NONE =
  /^[\s*_(]{0,6}no (?:active |open |current |known )?blockers\b(?![^]*\b(?:but|except|apart|other than)\b)/i;
const isNoEntry = (text: string): boolean => PLACEHOLDER.test(text) || SAYS_NONE.test(text);

export function findListSection(state: State, list: ListName): Section | undefined {
  return findSection(state, ...LIST_TITLES[list]);
}

export function listEntries(state: State, list: ListName): { item: ListItem; text: string }[] {
  const section = findListSection(state, list);
  const items = section ? outerItems(listItems(state, ownRange(state, section))) : [];
  return items
    .filter(({ text }) => !isNoEntry(text))
    .map((item) => ({ item, text: wholeItemText(state, item).replace(/^\\(?=.)/, '') }));
}

/** Text that starts with a box, a fence or a heading, or that reads "None", would not be taken for an entry. */
export function entryText(text: string): string {
  const line = oneLine(text);
  return isNoEntry(line) || /^(?:\[.?\]|```|~~~|#{1,6} |<!--|\\)/.test(line) ? `\\${line}` : line;
}

export function listedDecision(text: string): Decision {
  const [opening = '', phase] = /^\[(?:Phase )?([^\]]{1,80})\]:?\s*/i.exec(text) ?? [];
  const [summary = '', ...rationale] = text.slice(opening.length).split(' — ');
  return { phase, summary, rationale: rationale.join(' — ') || undefined };
}

export function readDecisions(state: State): Decision[] {
  const listed = listEntries(state, 'decisions').map(({ text }) => listedDecision(text));
  const table = findSection(state, 'Decisions Made');
  const rows = table ? tablesIn(state, table).flatMap((found) => found.rows) : [];
  const tabled = rows.map(({ cells: [phase, summary, rationale] }) => ({
    phase: phase?.text,
    summary: summary?.text ?? '',
    rationale: rationale?.text,
  }));
  return [...tabled, ...listed];
}

export function renderDecision({ phase = '?', summary, rationale }: Decision): string {
  return `[Phase ${phase}]: ${summary}${rationale ? ` — ${rationale}` : ''}`;
}

/** Adds a section under "Accumulated Context", or at the end of a state that has none. */
export function newSectionEdit(state: State, title: string, body: string): Edit {
  const parent = findSection(state, 'Accumulated Context');
  return appendBlock(state, parent ?? state, `${'#'.repeat((parent?.level ?? 1) + 1)} ${title}\n\n${body}`);
}
