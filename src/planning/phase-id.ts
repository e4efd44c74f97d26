// The one parser and the one ordering of phase numbers: 3, 03, 2.1, 12A, 3.1c.2, D2.

/** Without padding and with capital letters, so that two ids of one phase are equal strings. */
export type PhaseId = string & { readonly brand: 'PhaseId' };

/** For building patterns that are matched without regard to case. A leading "v" makes a version. */
export const PHASE_NUMBER = String.raw`[a-uw-z]?\d{1,9}[a-z]?(?:\.\d{1,9}[a-z]?){0,8}`;

const WHOLE_NUMBER = new RegExp(`^${PHASE_NUMBER}$`, 'i');
const LEADING_NUMBER = new RegExp(
  String.raw`^[\s\x60*_[(]*(?:phase[\s-]*)?(${PHASE_NUMBER})(?![a-z\d])`,
  'i',
);
const PLAIN_NUMBER = /^\d{1,9}$/;
/** A few characters must not be able to name any number of phases. */
export const MAX_RANGE = 1000;

const isDigit = (character = ''): boolean => character >= '0' && character <= '9';

/** The id of a number that is already known to match PHASE_NUMBER. */
export function toPhaseId(number: string): PhaseId {
  if (PLAIN_NUMBER.test(number)) return String(Number(number)) as PhaseId;
  return number.toUpperCase().replace(/(?<!\d)0+(?=\d)/g, '') as PhaseId;
}

export function parsePhaseId(text: string): PhaseId | undefined {
  return WHOLE_NUMBER.test(text) ? toPhaseId(text) : undefined;
}

/** The number, as written, that a value starts with: "3 of 8", "Phase 03" and "03-search" all give one. */
export function leadingPhaseNumber(text: string): string | undefined {
  return PLAIN_NUMBER.test(text) ? text : LEADING_NUMBER.exec(text)?.[1];
}

export function leadingPhaseId(text: string): PhaseId | undefined {
  const number = leadingPhaseNumber(text);
  return number === undefined ? undefined : toPhaseId(number);
}

/** As folders and files spell it: 02.1. */
export function padPhase(number: string): string {
  return isDigit(number[0]) && !isDigit(number[1]) ? `0${number}` : number;
}

/** The whole number that an id starts with: 2 for 2, 2.1 and 2A. An id such as D2 has none. */
export function wholePart(id: PhaseId): number | undefined {
  return isDigit(id[0]) ? Number.parseInt(id, 10) : undefined;
}

/** `id` with the zeros that `model`, another number as written, has before it. */
export function spelledLike(id: string, model: string): string {
  const width = /^0\d+/.exec(model)?.[0].length ?? 0;
  return id.replace(/^\d+/, (digits) => digits.padStart(width, '0'));
}

/** 2, 2.1, 2.2, 2.10, 2A, 3. */
export function comparePhaseIds(a: PhaseId, b: PhaseId): number {
  const wholeDifference = Number.parseInt(a, 10) - Number.parseInt(b, 10);
  if (wholeDifference) return wholeDifference;
  const [first, second] = [sortKey(a), sortKey(b)];
  return first < second ? -1 : Number(first > second);
}

/** Of `candidates`, the one whose phase comes last before `id`. */
export function lastBefore<T>(
  id: PhaseId,
  candidates: readonly T[],
  idOf: (candidate: T) => PhaseId,
): T | undefined {
  return candidates
    .filter((candidate) => comparePhaseIds(idOf(candidate), id) < 0)
    .sort((a, b) => comparePhaseIds(idOf(a), idOf(b)))
    .at(-1);
}

// A dot sorts before any letter, so padding the digits is all that it takes.
function sortKey(id: PhaseId): string {
  return id.replace(/\d+/g, (digits) => digits.padStart(9, '0'));
}

/** Both ends, and the whole numbers between them. */
export function expandPhaseRange(first: PhaseId, last: PhaseId): PhaseId[] {
  const [from, to] = [Number.parseInt(first, 10), Number.parseInt(last, 10)];
  const ids = [first];
  for (let whole = from + 1; whole <= Math.min(to, from + MAX_RANGE); whole++)
    ids.push(String(whole) as PhaseId);
  return ids.at(-1) === last ? ids : [...ids, last];
}

/** Ideas are parked under 999.1, 999.2 and so on. */
export function isBacklogId(id: PhaseId): boolean {
  return id.startsWith('999.');
}
