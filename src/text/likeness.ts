// How alike two short texts are, by the words that carry their meaning.

const FILLER_WORDS = new Set(
  'a an and are as at be by can could does for from has have in is it its of on or so that the their there this to was when which will with would'.split(
    ' ',
  ),
);
const MAX_WORD = 40;
const UNSPACED_SCRIPT = /[\u3040-\u30FF\u3400-\u9FFF]/;

/** Its words in order, so that letter case, punctuation and spacing make no difference. */
export function plainWords(text: string): string[] {
  return (
    text
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{N}\p{M}]+/gu) ?? []
  );
}

/** Without filler and endings: "crashes" and "crashed" are one keyword. */
export function keywords(text: string): Set<string> {
  const meaningful = plainWords(text).filter((word) => !FILLER_WORDS.has(word));
  return new Set(meaningful.flatMap((word) => (isUnspaced(word) ? pairsIn(word) : keywordOf(word))));
}

const ENDING = /(?<=^.{3,})(?:ions?|ings?|ie[ds]|ed|es|(?<!s)s|e|(?<![aeiou])y)$/;
const DOUBLED = /(?<=^.{2,}([bgmnprt]))\1$/;

/** A lower-case word without its ending, so always the start of that word. */
export function keywordOf(word: string): string {
  return word.length > MAX_WORD ? word : word.replace(ENDING, '').replace(DOUBLED, '');
}

export function isUnspaced(text: string): boolean {
  return UNSPACED_SCRIPT.test(text);
}

// Chinese and Japanese have no spaces, and pairs of characters stand in for their words.
function pairsIn(run: string): string[] {
  return Array.from({ length: Math.max(run.length - 1, 1) }, (_, index) => run.slice(index, index + 2));
}

export function sharedKeywords(a: ReadonlySet<string>, b: ReadonlySet<string>): string[] {
  const [smaller, larger] = a.size <= b.size ? [a, b] : [b, a];
  return [...smaller].filter((word) => larger.has(word));
}

/** From 0, nothing in common, to 1, the same keywords. */
export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return (2 * sharedKeywords(a, b).length) / (a.size + b.size || 1);
}
