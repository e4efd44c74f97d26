// The one reader of phases as text names them: "Phase 3", "Phases 1–4 and 7", "phase: 03", "2 (forms), 5".
import type { Span } from '../text/edits';
import {
  comparePhaseIds,
  expandPhaseRange,
  MAX_RANGE,
  PHASE_NUMBER,
  type PhaseId,
  toPhaseId,
} from './phase-id';

export interface WrittenNumber extends Span {
  readonly id: PhaseId;
  readonly number: string;
}

/** One phase, or a range. Its span runs from its first number to its last. */
export interface Member extends Span {
  readonly first: WrittenNumber;
  readonly last: WrittenNumber;
  /** The word "Phase" or "Phases" that stands right before it. */
  readonly word: Span | undefined;
}

/** Tells "Phase 10-12", the plan, from "Phase 10-12", the three phases. */
export type PlanTest = (phase: PhaseId, plan: string) => boolean;

export const PHASE_WORD =
  '(?:phases?|fases?|fasen?|faz|fas|faza|étapes?|etapas?|фаза|этап|阶段|階段|フェーズ|단계|페이즈)';

/** Follows a mention of a phase that is gone, so that it is never taken for the phase that has its number now. */
export const REMOVED_MARK = ' (removed)';

const BEFORE_NUMBER = {
  prose: String.raw` {0,3}[*\x60#]{0,2}`,
  label: String.raw`(?:_number)?[*"]{0,2}:[*]{0,2} {1,3}["'\x60*]{0,2}`,
  hyphen: '-',
};
const WORD_BEFORE_NUMBER = new RegExp(
  `(?<![a-z\\d])(${PHASE_WORD})(${Object.values(BEFORE_NUMBER).join('|')})(?=[a-z]?\\d)`,
  'gi',
);
const NUMBER = new RegExp(String.raw`${PHASE_NUMBER}(?![\w%]|\.\d)`, 'iy');
const RANGE_MARK = String.raw`[-–]|\.\.| (?:through|thru|to) `;
const LIST_MARK = String.raw`,? (?:and|or) |[,;] ?| ?(?:[&+/→]|->) ?`;
/** What may follow a member in parentheses. */
export const REMARK = String.raw`(?: ?\((?:[^()]|\([^()]{0,100}\)){0,500}\))?`;
const JOINT = new RegExp(
  String.raw`\*{0,2}${REMARK}(?:(${RANGE_MARK})|( [-–] )|(${LIST_MARK}))\*{0,2}(?:(${PHASE_WORD}) )?`,
  'iy',
);
const UNIT =
  'plans?|tasks?|tests?|files?|lines?|items?|waves?|commits?|req\\w*|criteria|times|ms|s|sec\\w*|min\\w*|h|hours?|days?|weeks?|months?|px|[kmg]b';
/** What follows a number that is a quantity or a date. */
const QUANTITY = new RegExp(String.raw`\+(?! ?\d)|:\d|-\d\d-\d\d|(?:/\d+)? (?:of \d|(?:${UNIT})\b)`, 'iy');
const PLAIN_WORD = /\/\d| (?!and |or |to |through )[a-z]/iy;
const MARKED_REMOVED = /[\w.-]{0,80} \(removed\)/y;
/** "Plans in Phase: 3" and "each phase 2 times" count something. */
const COUNTING = { label: /(?:in|per|this)[ _]$/i, prose: /(?:this|each|per|every) $/i };

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function isQuantity(text: string, numberEnd: number): boolean {
  return matchAt(QUANTITY, text, numberEnd) !== null;
}

export function isMarkedRemoved(text: string, numberEnd: number): boolean {
  return matchAt(MARKED_REMOVED, text, numberEnd) !== null;
}

export function numberAt(text: string, start: number): WrittenNumber | undefined {
  const number = matchAt(NUMBER, text, start)?.[0];
  return number ? { id: toPhaseId(number), number, start, end: start + number.length } : undefined;
}

export function single(number: WrittenNumber, word?: Span): Member {
  return { start: number.start, end: number.end, first: number, last: number, word };
}

/** The list whose first number is at `start`. After "Phases", or with no word at all, more numbers are expected. */
function listAt(text: string, start: number, word: Span | undefined, isPlan?: PlanTest): Member[] {
  const opening = numberAt(text, start);
  const isPlural = word !== undefined && /[sn]/i.test(text.charAt(word.end - 1));
  if (!opening || ((isPlural || !word) && isQuantity(text, opening.end))) return [];
  const members: Member[] = [];
  let member = single(opening, word);
  for (let joint = matchAt(JOINT, text, member.end); joint; joint = matchAt(JOINT, text, member.end)) {
    const [whole, rangeMark, spacedDash, listMark = '', ownWord] = joint;
    const next = numberAt(text, member.end + whole.length);
    if (!next || /^\d/.test(next.id) !== /^\d/.test(opening.id)) break;
    const wantsMore = isPlural || !word;
    const isUnsure = !wantsMore && listMark.startsWith(',') && matchAt(PLAIN_WORD, text, next.end);
    if (!ownWord && (isQuantity(text, next.end) || isUnsure)) break;
    if (listMark) {
      members.push(member);
      member = single(
        next,
        ownWord ? { start: next.start - 1 - ownWord.length, end: next.start - 1 } : undefined,
      );
      continue;
    }
    const isPlanId = rangeMark === '-' && !isPlural && isPlan?.(member.last.id, next.number);
    const ascends = member.first === member.last && comparePhaseIds(member.last.id, next.id) < 0;
    if (!ascends || isPlanId || (spacedDash && !isPlural)) break;
    member = { ...member, end: next.end, last: next };
  }
  return [...members, member];
}

/** Whether the word and the number are part of something else: a count, a file's name, a branch's. */
function isLookAlike(text: string, at: number, word: string, between: string): boolean {
  const before = text.slice(Math.max(at - 6, 0), at);
  if (between.includes(':')) return /s$/i.test(word) || COUNTING.label.test(before);
  if (between.includes(' ') || word.charCodeAt(0) > 0x2000) return COUNTING.prose.test(before);
  // A link to a heading is spelled like a file's name.
  if (before.endsWith('(#')) return false;
  const after = numberAt(text, at + word.length + between.length)?.end ?? 0;
  return between === '' || /[\w/.-]$/.test(before) || /^(?:[-/]|\.\w)/.test(text.slice(after, after + 2));
}

export interface ListOptions {
  /** The text is a field or a cell that holds phases, so it may start with a bare number. */
  readonly bare?: boolean;
  readonly isPlan?: PlanTest;
}

/** Every phase and range that a line names, in order. */
export function membersIn(written: string, { bare, isPlan }: ListOptions = {}): Member[] {
  const text = written.replaceAll('\u00A0', ' ');
  const members: Member[] = [];
  const seen = new Set<number>();
  const read = (start: number, word?: Span): void => {
    for (const member of seen.has(start) ? [] : listAt(text, start, word, isPlan)) {
      seen.add(member.first.start).add(member.last.start);
      if (!isMarkedRemoved(text, member.end)) members.push(member);
    }
  };
  if (bare) read(/^[\s*`[]{0,4}/.exec(text)?.[0].length ?? 0);
  for (let found = matchAt(WORD_BEFORE_NUMBER, text, 0); found; found = WORD_BEFORE_NUMBER.exec(text)) {
    const [whole, word = '', between = ''] = found;
    if (!isLookAlike(text, found.index, word, between))
      read(found.index + whole.length, { start: found.index, end: found.index + word.length });
  }
  return members.sort((a, b) => a.start - b.start);
}

const ONE_PHASE = /^Phase (\d{1,9})$/;
const MAX_NAMED = 20_000;

/** `text` with spaces for whatever stands in parentheses. */
function withoutRemarks(text: string): string {
  let depth = 0;
  return text.replace(/[()]|[^()]+/g, (part) => {
    depth = Math.max(depth + Number(part === '(') - Number(part === ')'), 0);
    return depth > 0 ? ' '.repeat(part.length) : part;
  });
}

const ASIDE = /\. {1,2}(?!Phase)[A-Z]|\b(?:parallel|independent|alongside)/;

/** The members of a field or a cell. A remark or a further sentence may name a phase without listing it. */
export function listedIn(text: string): Member[] {
  const members = membersIn(text, { bare: true });
  if (members.length < 2 && !text.includes('(')) return members;
  const own = withoutRemarks(text);
  const listed = members.filter(({ start }) => own[start] !== ' ');
  const from = listed[0]?.end ?? 0;
  const aside = own.slice(from).search(ASIDE);
  return aside < 0 ? listed : listed.filter(({ start }) => start < from + aside);
}

/** The phases that a field or a cell lists, with every member of each range. */
export function phasesNamedIn(text: string): PhaseId[] {
  // By far the commonest value, in a field that every phase and every requirement has.
  const only = ONE_PHASE.exec(text)?.[1];
  if (only) return [toPhaseId(only)];
  const ids = new Set<PhaseId>();
  let count = 0;
  for (const { first, last } of listedIn(text)) {
    const range =
      first === last || count > MAX_NAMED ? [first.id, last.id] : expandPhaseRange(first.id, last.id);
    count += range.length;
    for (const id of range) ids.add(id);
  }
  return [...ids];
}

/** "Phase 3", or "Phases 1-4, 7". A whole number stands for its decimals too, unless `every` one is asked for. */
export function renderPhaseList(ids: readonly PhaseId[], which: 'wholes' | 'every' = 'wholes'): string {
  const all = new Set<string>(which === 'wholes' ? ids : []);
  const own = [...new Set(ids)].filter((id) => !id.includes('.') || !all.has(id.slice(0, id.indexOf('.'))));
  const runs: PhaseId[][] = [];
  for (const id of own.sort(comparePhaseIds)) {
    const run = runs.at(-1);
    if (run && run.length < MAX_RANGE && /^\d+$/.test(id) && run.at(-1) === String(Number(id) - 1))
      run.push(id);
    else runs.push([id]);
  }
  const written = runs.map((run) => (run.length > 1 ? `${run[0]}-${run.at(-1)}` : run.join()));
  return `${own.length > 1 ? 'Phases' : 'Phase'} ${written.join(', ')}`;
}
