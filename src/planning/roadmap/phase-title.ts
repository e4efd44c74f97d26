// The one reader of "Phase 3: Search", wherever it stands: in a heading, a checklist or a table.
import { oneLine } from '../../text/lines';
import { expandPhaseRange, PHASE_NUMBER, type PhaseId, toPhaseId } from '../phase-id';
import { PHASE_WORD } from '../phase-lists';
import { DASH, DATE, type Marker, markersIn, STATUS_WORD, SYMBOL } from './markers';

export interface PhaseTitle {
  readonly id: PhaseId;
  /** As written, and where in the text that was read. */
  readonly number: string;
  readonly numberOffset: number;
  /** "Phase", in the roadmap's language. */
  readonly word: string;
  readonly name: string;
  readonly markers: readonly Marker[];
}

const ENDS_IN_PHASE_WORD = new RegExp(`${PHASE_WORD}$`, 'i');
const DECORATION = String.raw`(?:${SYMBOL}|[\s*_~]|\[[ xX]\]|\[){0,12}`;
const SEPARATOR = String.raw`\s?[:：]|\s${DASH}(?=\s)|[–—]|[.)](?=\s)|\s(?=\(|${SYMBOL})|$`;
const TITLE = new RegExp(
  String.raw`^(${DECORATION}${PHASE_WORD}\s{0,3})(${PHASE_NUMBER})(\*\*|~~)?( \([^()]{1,30}\)(?=:))?(?:${SEPARATOR})`,
  'i',
);
// The forms that PAN itself writes, with the same groups. The full patterns take a millisecond each to compile.
const PLAIN_TITLE = /^((?:\*\*)?Phase )(\d{1,9}):/;
const PLAIN_CELL = /^()(\d{1,9})\.(?= )/;
const RANGE = new RegExp(
  String.raw`^${DECORATION}(?:${PHASE_WORD}\s)?(${PHASE_NUMBER})[-–](${PHASE_NUMBER})(?:\*\*)?(?:${SEPARATOR})`,
  'i',
);
const CELL = new RegExp(
  String.raw`^(${DECORATION}(?:${PHASE_WORD}\s)?)(${PHASE_NUMBER})(?:\*\*)?(?:${SEPARATOR}|\s)`,
  'i',
);

const REMARK = String.raw`\([^()]*\)`;
const TAIL = new RegExp(
  String.raw`(?:${[
    String.raw`(?:\s${DASH})?\s?(?:${SYMBOL}|\[[ xX]\])(?:\s?${STATUS_WORD})?(?:\s${DATE})?(?:\s?${REMARK})?`,
    String.raw`\s${DASH}\s${STATUS_WORD}(?:\s${DATE})?(?:\s?${REMARK})?`,
    String.raw`\s?\((?:${STATUS_WORD}(?:[,;:]|\s[\d—–-]|\son\s|(?=\)))|${DATE}|\d+(?:/[\d?]+)? plans?)[^()]*\)`,
  ].join('|')})$`,
  'i',
);
/** Most names are plain words, and are spared the search for a tail. */
const MAY_HAVE_TAIL = /[^\w ]/;
/** "(BACKLOG)" anywhere in a checklist line, or "- deferred" as all of its description. */
const STATED_AFTER_NAME = new RegExp(
  String.raw`\((backlog|deferred|dropped)\)|^[*~]{0,2}\s${DASH}\s(deferred|dropped|cancell?ed)(?:\s?$|\s?[(,;:]|\sto\s)`,
  'i',
);
const MAY_STATE = /backlog|deferred|dropped|cancel/i;
const MAX_TAIL = 160;
const DESCRIPTION = new RegExp(String.raw`\s\(\d+(?:/[\d?]+)? plans?\b|\s${DASH}\s${STATUS_WORD}\b`, 'i');
const ANY_DASH = new RegExp(String.raw`\s${DASH}\s`);

/** A heading's title. "Phase 3 Notes" and "Phase Details" are not phases. */
export function parseHeadingTitle(text: string): PhaseTitle | undefined {
  const match = matchTitle(text);
  if (!match || opensRange(match)) return undefined;
  const rest = text.slice(match[0].length);
  const wrapped = match[1] === 'Phase ' ? undefined : /^\W*(\*\*|~~)/.exec(match[1] ?? '')?.[1];
  return titleOf(match, wrapped && !match[3] ? rest.replace(wrapped, '') : rest, '');
}

/** A checklist line's text, where a description may follow the name. */
export function parseItemTitle(text: string): PhaseTitle | undefined {
  const match = matchTitle(text);
  if (!match || opensRange(match)) return undefined;
  const afterNumber = text.slice(match[0].length);
  const closesAtOnce = afterNumber.startsWith('**') && /^\*\*\s/.test(afterNumber);
  const rest = closesAtOnce ? afterNumber.slice(2) : afterNumber;
  const wrapped = match[3] || closesAtOnce ? undefined : openingMark(match[1] ?? '');
  const closing = wrapped ? rest.indexOf(wrapped === '[' ? ']' : wrapped) : -1;
  const cut = closing < 0 ? ((DESCRIPTION.exec(rest) ?? ANY_DASH.exec(rest))?.index ?? rest.length) : closing;
  return titleOf(match, rest.slice(0, cut), rest.slice(cut));
}

function openingMark(opening: string): string | undefined {
  return opening.startsWith('**') ? '**' : /\*\*|~~|\[(?![ xX]\])/.exec(opening)?.[0];
}

/** A table's first cell: "3. Search", "Phase 3" or just "3". */
export function parseCellTitle(text: string): PhaseTitle | undefined {
  const match = PLAIN_CELL.exec(text) ?? CELL.exec(text);
  if (!match || opensRange(match)) return undefined;
  const rest = text.slice(match[0].length);
  return titleOf(match, rest.endsWith('**') ? rest.slice(0, -2) : rest, '');
}

/** The members of "Phase 3-6: …", or of a cell "3-6". */
export function parsePhaseRange(text: string): PhaseId[] | undefined {
  const [, first, last] = RANGE.exec(text) ?? [];
  return first && last ? expandPhaseRange(toPhaseId(first), toPhaseId(last)) : undefined;
}

function matchTitle(text: string): RegExpExecArray | null {
  return PLAIN_TITLE.exec(text) ?? (/\d/.test(text) ? TITLE.exec(text) : null);
}

function opensRange({ 1: opening = '', 2: number = '', input }: RegExpExecArray): boolean {
  const following = input[opening.length + number.length];
  return (following === '-' || following === '–') && parsePhaseRange(input) !== undefined;
}

function titleOf(match: RegExpExecArray, written: string, after: string): PhaseTitle {
  const { 1: opening = '', 2: number = '', 4: remark = '' } = match;
  const { name, tail } = splitName(written.trim());
  const word = opening.endsWith('Phase ')
    ? 'Phase'
    : opening && ENDS_IN_PHASE_WORD.exec(opening.trimEnd())?.[0];
  const decoration = opening.trimEnd().slice(0, word ? -word.length : undefined);
  const markers = markersIn((decoration === '**' ? '' : decoration.trim()) + remark + tail);
  if (opening.includes('~~')) markers.push('dropped');
  const stated = after && MAY_STATE.test(after) && STATED_AFTER_NAME.exec(after);
  if (stated) markers.push(...markersIn(stated[1] ?? stated[2] ?? ''));
  return {
    id: toPhaseId(number),
    number,
    numberOffset: opening.length,
    word: word || 'Phase',
    name: unescapeName(name),
    markers,
  };
}

function splitName(written: string): { name: string; tail: string } {
  let name = written;
  while (MAY_HAVE_TAIL.test(name) && written.length - name.length < MAX_TAIL) {
    const found = TAIL.exec(name.slice(-MAX_TAIL));
    if (!found) break;
    name = name.slice(0, -found[0].length).trimEnd();
  }
  return { name, tail: written.slice(name.length) };
}

export const entity = (char: string): string => `&#${char.codePointAt(0)};`;

/** A user's name for a phase, written so that no part of it reads as a status or ends the emphasis around it. */
export function escapeName(name: string): string {
  const text = oneLine(name).replace(/&(?=#\d)|\*(?=\*|$)|(?<=\*)\*|~(?=~)|#$/g, entity);
  return splitName(text).tail ? text.replace(/.$/u, entity) : text;
}

export function unescapeName(name: string): string {
  if (!name.includes('&#')) return name;
  return name.replace(/&#(\d{1,6});/g, (_, code: string) => String.fromCodePoint(Number(code)));
}
