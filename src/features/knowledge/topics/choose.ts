// Which topics a piece of work calls for.
import { unlessDamaged } from '../../../error';
import type { Place } from '../../../platform/environment';
import { exists } from '../../../platform/files';
import { groupBy } from '../../../text/groups';
import { keywords } from '../../../text/likeness';
import type { Located } from '../../../text/located';
import { cueKeywords, nearBest, rank, type RankedField } from '../../../text/ranking';
import { shellWord } from '../../../text/shell-words';
import { estimateTokens } from '../../../text/wording';
import { citationProblem } from '../citations';
import { allTopics, isOwnCheckout, patternsIn, type ShelvedPattern, type Topic } from './shelves';
import { isSameId, type Pattern, revisionOf, roleOf, type TopicText } from './topic-file';

export const RELEVANCES = ['low', 'medium', 'high'] as const;
export type Relevance = (typeof RELEVANCES)[number];

/** The files of one name, with only the patterns that still stand. */
export interface Subject extends TopicText {
  readonly name: string;
  readonly files: readonly Topic[];
  readonly patterns: readonly Pattern[];
  readonly tokens: number;
}

export interface Library {
  readonly subjects: readonly Subject[];
  /** Patterns whose citations no longer hold. */
  readonly withheld: readonly { readonly pattern: string; readonly reason: string }[];
  readonly problems: readonly Located[];
}

const ABOUT_WEIGHT = 4;
/** Of a topic's own words, how many a cue must share if it has none of the topic's cues. */
const LEAST_SHARED_WORDS = 2;

export const showCommand = (subjects: readonly Subject[]): string =>
  `pan-tools learn show ${subjects.map(({ name }) => shellWord(name)).join(' ')}`;

export const ruleLine = ({ id, summary, rule }: Pattern): string =>
  `- ${summary.replace(/\.$/, '')} (${id}). ${rule}`;

/** Where the cited project is not on this machine or cannot be read, nobody can say, and that is not a failure. */
export function brokenCitation({ topic, pattern }: ShelvedPattern): string | undefined {
  const dir = pattern.project ?? topic.shelf;
  return pattern.cites
    .map((cite) => unlessDamaged(() => (exists(dir) ? citationProblem(dir, cite) : undefined)))
    .find(Boolean);
}

export function readLibrary(project: Place): Library {
  const topics = allTopics(project).filter(({ scope }) => scope === 'universal' || isOwnCheckout(project));
  const all = patternsIn(topics);
  const revisions = groupBy(all, ({ pattern }) => revisionOf(pattern.id).base);
  const current = all.filter(({ pattern }) => {
    const { base, revision } = revisionOf(pattern.id);
    const isRevised = revisions.get(base)?.some((other) => revisionOf(other.pattern.id).revision > revision);
    return !isRevised && !all.some((other) => isSameId(other.pattern.id, pattern.supersededBy ?? ''));
  });
  const broken = new Map(current.map((shelved) => [shelved.pattern, brokenCitation(shelved)]));
  const subjects = [...groupBy(topics, ({ name }) => name)].flatMap(([name, files]) => {
    const patterns = files
      .flatMap((file) => file.patterns)
      .filter((one) => broken.has(one) && !broken.get(one));
    if (patterns.length === 0) return [];
    return {
      name,
      files,
      patterns,
      summary: files.findLast(({ summary }) => summary)?.summary,
      cues: files.flatMap(({ cues }) => cues),
      agents: files.flatMap(({ agents }) => agents),
      tokens: estimateTokens(patterns.map(ruleLine).join('\n')),
    };
  });
  return {
    subjects,
    withheld: [...broken].flatMap(([{ id }, reason]) => (reason ? { pattern: id, reason } : [])),
    problems: topics.flatMap(({ problems }) => problems),
  };
}

export function relevanceTo(agent: string, { agents }: TopicText): Relevance {
  if (agents.length === 0) return 'medium';
  return agents.includes(roleOf(agent)) ? 'high' : 'low';
}

function subjectFields({ name, summary = '', cues, patterns }: Subject): RankedField[] {
  return [[[name, summary, ...cues].join(' '), ABOUT_WEIGHT], ...patterns.flatMap(patternFields)];
}

export function patternFields({ summary, rule }: Pattern): RankedField[] {
  return [
    [summary, 2],
    [rule, 1],
  ];
}

/**
 * Any long cue shares some word with any topic, so a score is not enough. A topic with cues needs one of them
 * whole. A pattern that was promoted without any needs its topic's name, or several of its own words.
 */
function isCalledFor({ name, files }: Subject, wanted: ReadonlySet<string>): boolean {
  const isPresent = (phrase: string): boolean => {
    const words = [...keywords(phrase)];
    return words.length > 0 && words.every((word) => wanted.has(word));
  };
  const sharesWords = ({ summary, rule }: Pattern): boolean =>
    [...keywords(`${summary} ${rule}`)].filter((word) => wanted.has(word)).length >= LEAST_SHARED_WORDS;
  return (
    isPresent(name) ||
    files.some(({ cues, patterns }) => (cues.length > 0 ? cues.some(isPresent) : patterns.some(sharesWords)))
  );
}

/** The best first. */
export function subjectsForCue(
  subjects: readonly Subject[],
  cue: string,
): { item: Subject; score: number }[] {
  const wanted = cueKeywords(cue);
  const ranked = rank(subjects, cue, subjectFields).filter(({ item }) => isCalledFor(item, wanted));
  return nearBest(ranked);
}
