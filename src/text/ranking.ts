// The one lexical ranker: BM25 over weighted fields. It looks only for the cue's words, so it needs no index.
import { isUnspaced, keywordOf, keywords } from './likeness';

/** A text, and how many mentions one mention in it counts for. */
export type RankedField = readonly [text: string, weight: number];

export interface Ranked<T> {
  readonly item: T;
  readonly score: number;
  /** The cue's keywords that it holds. */
  readonly matched: readonly string[];
}

// BM25's usual constants: how soon repeating a word stops helping, and how much length counts against a text.
const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;
const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;
const REST_OF_WORD = /[\p{L}\p{N}\p{M}]*/uy;

/** A name from code, such as `rateLimiter`, is looked for whole and in its parts. */
export function cueKeywords(cue: string): Set<string> {
  return keywords(`${cue} ${cue.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')}`);
}

/** A function that adds to `counts` each mention in a text of one of the `wanted` keywords. */
function mentionCounter(
  wanted: ReadonlySet<string>,
): (field: RankedField, counts: Map<string, number>) => void {
  // A keyword is the start of each word that it stands for, and holds only letters and digits.
  const opening = new RegExp([...wanted].sort((a, b) => b.length - a.length).join('|'), 'g');
  return ([written, weight], counts) => {
    const text = written.normalize('NFC').toLowerCase();
    opening.lastIndex = 0;
    for (let found = opening.exec(text); found; found = opening.exec(text)) {
      const keyword = isUnspaced(found[0]) ? found[0] : keywordAt(text, found.index);
      if (keyword && wanted.has(keyword)) counts.set(keyword, (counts.get(keyword) ?? 0) + weight);
      opening.lastIndex = found.index + 1;
    }
  };
}

/** Undefined in the middle of a word. */
function keywordAt(text: string, start: number): string | undefined {
  const before = text.charAt(start - 1);
  if (WORD_CHARACTER.test(before) && !isUnspaced(before)) return undefined;
  REST_OF_WORD.lastIndex = start;
  return keywordOf(REST_OF_WORD.exec(text)?.[0] ?? '');
}

/**
 * The items that hold any of the cue's keywords, the best first, and equals in the order given. Only those
 * are kept, so `items` may be a stream.
 */
export function rank<T>(
  items: Iterable<T>,
  cue: string,
  fieldsOf: (item: T) => readonly RankedField[],
): Ranked<T>[] {
  const wanted = cueKeywords(cue);
  if (wanted.size === 0) return [];
  const countMentions = mentionCounter(wanted);
  const matches: { item: T; counts: Map<string, number>; length: number }[] = [];
  const holders = new Map<string, number>();
  let [total, totalLength] = [0, 0];
  for (const item of items) {
    const counts = new Map<string, number>();
    let length = 0;
    for (const field of fieldsOf(item)) {
      countMentions(field, counts);
      length += field[0].length;
    }
    total++;
    totalLength += length;
    for (const keyword of counts.keys()) holders.set(keyword, (holders.get(keyword) ?? 0) + 1);
    if (counts.size > 0) matches.push({ item, counts, length });
  }

  const rarity = (held = 0): number => Math.log(1 + (total - held + 0.5) / (held + 0.5));
  return matches
    .map(({ item, counts, length }) => {
      const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length * total) / totalLength);
      let score = 0;
      for (const [keyword, count] of counts)
        score += (rarity(holders.get(keyword)) * count * (SATURATION + 1)) / (count + damping);
      return { item, score, matched: [...counts.keys()] };
    })
    .sort((a, b) => b.score - a.score);
}

/** A score as an answer gives it. */
export function shownScore(score: number): number {
  return Number(score.toPrecision(3));
}
