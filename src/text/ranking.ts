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

/** A function that adds to `counts`, at the keyword's place, each mention in a text of one of the `wanted`. */
function mentionCounter(wanted: readonly string[]): (field: RankedField, counts: number[]) => void {
  // A keyword is the start of each word that it stands for, and holds only letters and digits.
  const opening = new RegExp(wanted.toSorted((a, b) => b.length - a.length).join('|'), 'g');
  // The same few words come again and again, and taking off an ending is the dearest step.
  const places = new Map<string, number>();
  const placeOf = (word: string): number => {
    let place = places.get(word);
    if (place === undefined) places.set(word, (place = wanted.indexOf(keywordOf(word))));
    return place;
  };
  return ([written, weight], counts) => {
    const text = written.normalize('NFC').toLowerCase();
    opening.lastIndex = 0;
    for (let found = opening.exec(text); found; found = opening.exec(text)) {
      const place = isUnspaced(found[0]) ? wanted.indexOf(found[0]) : placeOf(wordAt(text, found.index));
      if (place >= 0) counts[place] = (counts[place] ?? 0) + weight;
      opening.lastIndex = found.index + 1;
    }
  };
}

/** Empty in the middle of a word. */
function wordAt(text: string, start: number): string {
  const before = text.charAt(start - 1);
  if (before !== ' ' && WORD_CHARACTER.test(before) && !isUnspaced(before)) return '';
  REST_OF_WORD.lastIndex = start;
  REST_OF_WORD.test(text);
  return text.slice(start, REST_OF_WORD.lastIndex);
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
  const wanted = [...cueKeywords(cue)];
  if (wanted.length === 0) return [];
  const countMentions = mentionCounter(wanted);
  const matches: { item: T; counts: number[]; length: number }[] = [];
  let [total, totalLength] = [0, 0];
  for (const item of items) {
    const counts = wanted.map(() => 0);
    let length = 0;
    for (const field of fieldsOf(item)) {
      countMentions(field, counts);
      length += field[0].length;
    }
    total++;
    totalLength += length;
    if (counts.some((count) => count > 0)) matches.push({ item, counts, length });
  }

  const rarities = wanted.map((_, place) => {
    const held = matches.reduce((sum, { counts }) => sum + (counts[place] ? 1 : 0), 0);
    return Math.log(1 + (total - held + 0.5) / (held + 0.5));
  });
  return matches
    .map(({ item, counts, length }) => {
      const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length * total) / totalLength);
      const score = counts.reduce(
        (sum, count, place) => sum + ((rarities[place] ?? 0) * count * (SATURATION + 1)) / (count + damping),
        0,
      );
      return { item, score, matched: wanted.filter((_, place) => counts[place]) };
    })
    .sort((a, b) => b.score - a.score);
}

/** A score as an answer gives it. */
export function shownScore(score: number): number {
  return Number(score.toPrecision(3));
}

const SHARE_OF_BEST = 0.5;

/** Without those that score far below the first. */
export function nearBest<T>(ranked: readonly Ranked<T>[]): Ranked<T>[] {
  return ranked.filter(({ score }) => score >= SHARE_OF_BEST * (ranked[0]?.score ?? 0));
}
