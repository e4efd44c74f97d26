// What a shell may offer at each point of a command line.
import { SETTINGS } from '../../../planning/config-keys';
import { describeVerb, globalFlags } from '../../../verb/help';
import type { Verb } from '../../../verb/verb';

/**
 * The words to offer, by the verb typed so far: after `pan-tools state`, for a flag at `pan-tools state -`, and
 * for a flag's value at `pan-tools state --cwd`. Where a point has no words, the shell offers files.
 */
export function offersOf(verbs: readonly Verb[]): Map<string, string[]> {
  const offers = new Map<string, string[]>();
  const offer = (point: string, words: readonly string[]): void => {
    const plain = words.filter((word) => /^[\w.:-]+$/.test(word));
    offers.set(point, [...new Set([...(offers.get(point) ?? []), ...plain])]);
  };
  for (const { name, aliases, args, flags } of verbs.map(describeVerb)) {
    for (const spelling of [name, ...aliases]) {
      let point = 'pan-tools';
      for (const word of spelling.split(' ')) {
        offer(point, [word]);
        point += ` ${word}`;
      }
      offer(point, /^config-[gs]et$/.test(name) ? Object.keys(SETTINGS) : (args[0]?.choices ?? []));
      offer(
        `${point} -`,
        flags.map((flag) => flag.name),
      );
      for (const flag of flags) if (flag.takes !== 'none') offer(`${point} ${flag.name}`, flag.choices ?? []);
    }
  }
  return offers;
}

export function globalFlagNames(onlyWithValue = false): string[] {
  return globalFlags().flatMap(({ name, takes }) => (onlyWithValue && takes === 'none' ? [] : name));
}
