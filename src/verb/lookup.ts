// Finds the verb that a command line names.
import { UsageError } from '../error';
import { closest, didYouMean } from '../text/suggest';
import { flagName, GLOBAL_FLAGS } from './signature';
import type { Verb } from './verb';

export interface VerbSource {
  /** The verbs whose name or alias starts with `word`, a module at a time. */
  startingWith(word: string): Iterable<readonly Verb[]>;
  all(): readonly Verb[];
}

const MAX_NAME_WORDS = 3;
const namesOf = (verb: Verb): string[] => [verb.name, ...(verb.aliases ?? [])];

/** Splits a command line into its leading plain words and the rest. Global flags may come first. */
export function leadingWords(argv: readonly string[]): { words: string[]; rest: (used: number) => string[] } {
  const takes = new Map(Object.entries(GLOBAL_FLAGS).map(([key, param]) => [flagName(key), param.takes]));
  const indexes: number[] = [];
  for (let index = 0; index < argv.length && indexes.length < MAX_NAME_WORDS; index++) {
    const word = argv[index] ?? '';
    if (!word.startsWith('-')) indexes.push(index);
    else if (takes.get(word) === 'one') index++;
    else if (indexes.length > 0 && !takes.has(word.split('=')[0] ?? '')) break;
  }
  return {
    words: indexes.map((index) => argv[index] ?? ''),
    rest: (used) => argv.filter((_, index) => !indexes.slice(0, used).includes(index)),
  };
}

/** The verb with the longest name that the line starts with, and the words left for its parameters. */
export function findVerb(source: VerbSource, argv: readonly string[]): { verb: Verb; rest: string[] } {
  const { words, rest } = leadingWords(argv);
  let best: { verb: Verb; used: number } | undefined;
  for (const verbs of source.startingWith(words[0] ?? '')) {
    for (const verb of verbs) {
      for (const parts of namesOf(verb).map((name) => name.split(' '))) {
        if (parts.length > (best?.used ?? 0) && parts.every((part, index) => part === words[index]))
          best = { verb, used: parts.length };
      }
    }
    // A group's short name, such as `state`, may be the start of a longer one in a later module.
    if (best && (best.used > 1 || words.length === 1)) break;
  }
  const isUnknownSubverb =
    best && best.used < words.length && !best.verb.args && words[best.used] !== undefined;
  if (!best || (isUnknownSubverb && groupOf(source, words.slice(0, best.used)).length > 1))
    throw unknownVerb(source, words);
  return { verb: best.verb, rest: rest(best.used) };
}

/** The verbs whose names start with `words`. */
export function groupOf(source: VerbSource, words: readonly string[]): Verb[] {
  const prefix = `${words.join(' ')} `;
  return [...source.startingWith(words[0] ?? '')]
    .flat()
    .filter((verb) => namesOf(verb).some((name) => `${name} `.startsWith(prefix)));
}

function unknownVerb(source: VerbSource, words: readonly string[]): UsageError {
  const [first, second] = words;
  if (first === undefined) return new UsageError('No verb was given.', 'Run "pan-tools help" for the list.');
  const group = groupOf(source, [first]).map(({ name }) => name);
  const available =
    group.length > 0 ? `Available: ${group.join(', ')}.` : 'Run "pan-tools help" for the list.';
  if (group.length > 0 && second === undefined)
    return new UsageError(`"${first}" needs a second word.`, available);
  const names = source.all().flatMap(namesOf);
  const typed = group.length > 0 ? `${first} ${second}` : first;
  const endingSo = names.filter((name) => name.split(' ').includes(typed)).slice(0, 3);
  const suggestion =
    (second &&
      closest(
        `${first} ${second}`,
        names.filter((name) => name.includes(' ')),
      )) ??
    (endingSo.join('" or "') || undefined) ??
    closest(typed, names);
  return new UsageError(`Unknown verb "${typed}".${didYouMean(suggestion, '"')}`, available);
}
