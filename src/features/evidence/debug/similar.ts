// Earlier bugs that looked like this one. A word counts for more the fewer sessions have it.
import type { DebugSession } from '../../../planning/debug-session';
import { keywords, sharedKeywords } from '../../../text/likeness';

export interface SimilarCase {
  readonly slug: string;
  readonly path: string;
  /** From 0, no word in common, to 1. */
  readonly score: number;
  readonly trigger: string;
  readonly root_cause: string | null;
  readonly fix: string | null;
}

const LEAST_SCORE = 0.12;
/** Every report of a bug has these. */
const EMPTY_WORDS = keywords(
  'bug error fail failure issue problem wrong broken not no work after but get I we my',
);

/** Among the resolved sessions, the likest first. */
export function similarCases(
  sessions: readonly DebugSession[],
  symptom: string,
  limit: number,
): SimilarCase[] {
  const telling = (text: string): Set<string> =>
    new Set([...keywords(text)].filter((word) => !EMPTY_WORDS.has(word)));
  const wanted = telling(symptom);
  const cases = sessions
    .filter(({ isResolved }) => isResolved)
    .map((session) => ({
      session,
      words: telling([session.trigger, session.symptoms, session.rootCause].join(' ')),
    }));
  const holders = new Map<string, number>();
  for (const word of cases.flatMap(({ words }) => [...words]))
    holders.set(word, (holders.get(word) ?? 0) + 1);
  const weigh = (words: Iterable<string>): number =>
    [...words].reduce((sum, word) => sum + Math.log(1 + cases.length / (holders.get(word) ?? 1)), 0);
  const wantedWeight = weigh(wanted);
  // The cosine, so that neither a long symptom nor a long session is favoured.
  const scoreOf = (words: Set<string>): number =>
    weigh(sharedKeywords(wanted, words)) / (Math.sqrt(wantedWeight * weigh(words)) || 1);
  return cases
    .map(({ session: { slug, path, trigger, rootCause, fix }, words }) => ({
      slug,
      path,
      score: Math.round(100 * scoreOf(words)) / 100,
      trigger,
      root_cause: rootCause ?? null,
      fix: fix ?? null,
    }))
    .filter(({ score }) => score >= LEAST_SCORE)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit);
}

export function caseLine({ trigger, root_cause, fix, path }: SimilarCase): string {
  return `- ${trigger} (${path})\n  Cause: ${root_cause ?? 'not recorded'}\n  Fix: ${fix ?? 'not recorded'}`;
}
