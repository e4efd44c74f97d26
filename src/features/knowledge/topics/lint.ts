// Whether the patterns agree with each other and with what they cite.
import { join } from 'node:path';
import { listFolder } from '../../../platform/files';
import { brokenCitation } from './choose';
import { patternsIn, type ShelvedPattern, type Topic } from './shelves';
import { isSameId, revisionOf, type Scope } from './topic-file';

export interface Violation {
  readonly code: string;
  readonly severity: 'error' | 'warning';
  readonly pattern_id: string | null;
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

interface Rule extends Pick<Violation, 'code' | 'severity'> {
  readonly find: (own: ShelvedPattern, all: readonly ShelvedPattern[]) => string[];
}

/** Only this shape counts as a reference to a pattern that is not there, or SHA-256 would. */
const USUAL_ID = /^P-(?:[A-Z]+-)*\d+(?:-r\d+)?$/;
const OUR_TERMS = /\.planning\b|\/pan:[\w-]+|\bpan-[a-z][\w-]*|\bPAN\b|\bmust_haves\b/g;

const wordsOf = (...texts: (string | undefined)[]): Set<string> =>
  new Set(texts.join(' ').match(/\w(?:[\w.-]*\w)?/g));
const mentions = ({ pattern }: ShelvedPattern): Set<string> =>
  wordsOf(pattern.summary, pattern.rule, pattern.origin, pattern.supersededBy);

const RULES: readonly Rule[] = [
  {
    code: 'L-001',
    severity: 'error',
    find(own, all) {
      const first = all.find(({ pattern }) => isSameId(pattern.id, own.pattern.id));
      return first && first !== own ? [`${first.topic.file} has a pattern with this id too`] : [];
    },
  },
  {
    code: 'L-002',
    severity: 'error',
    find: (own, all) =>
      [...mentions(own)]
        .filter((word) => USUAL_ID.test(word) || word === own.pattern.supersededBy)
        .filter((id) => !all.some(({ pattern }) => isSameId(pattern.id, id)))
        .map((id) => `It names ${id}, and there is no such pattern`),
  },
  {
    code: 'L-003',
    severity: 'warning',
    find: (own) =>
      own.pattern.sourceExperiments.length > 0
        ? []
        : listFolder(join(own.topic.shelf, 'experiments'))
            .filter(({ name, kind }) => kind === 'folder' && mentions(own).has(name))
            .map(({ name }) => `It speaks of the experiment ${name}, but lists no source experiments`),
  },
  {
    code: 'L-004',
    severity: 'warning',
    find: ({ topic, pattern }) =>
      [...new Set(topic.scope === 'universal' ? pattern.rule.match(OUR_TERMS) : [])].map(
        (term) => `A universal rule should hold in any project, and this one speaks of ${term}`,
      ),
  },
  {
    code: 'L-005',
    severity: 'warning',
    find({ topic, pattern }, all) {
      const own = revisionOf(pattern.id);
      const later = all.find((other) => {
        const { base, revision } = revisionOf(other.pattern.id);
        return other.topic.shelf === topic.shelf && base === own.base && revision > own.revision;
      });
      return later && !pattern.supersededBy
        ? [`${later.pattern.id} revises it, but it has no "**Superseded by:**" line`]
        : [];
    },
  },
  {
    code: 'L-006',
    severity: 'error',
    find: (own, all) =>
      all
        .filter(({ topic }) => own.topic.scope === 'universal' && topic.scope === 'internal')
        .filter(({ pattern }) => mentions(own).has(pattern.id))
        .map(({ pattern }) => `It names the internal pattern ${pattern.id}, which its readers never get`),
  },
  {
    code: 'L-007',
    severity: 'warning',
    find(own) {
      const problem = brokenCitation(own);
      return problem ? [`It is withheld from briefs, because ${problem}`] : [];
    },
  },
];

/** References are looked up in every scope, whichever is being checked. */
export function lintTopics(topics: readonly Topic[], scope: Scope | undefined): Violation[] {
  const isChecked = (topic: Topic): boolean => topic.scope === (scope ?? topic.scope);
  // The shipped ones go first, so that a repeated id is reported where the user can mend it.
  const all = patternsIn(topics.toReversed());
  const unreadable = topics
    .filter(isChecked)
    .flatMap(({ problems }) => problems)
    .map((problem): Violation => ({ code: 'L-000', severity: 'error', pattern_id: null, ...problem }));
  const broken = RULES.flatMap(({ code, severity, find }) =>
    all
      .filter(({ topic }) => isChecked(topic))
      .flatMap((own) =>
        find(own, all).map((message) => ({
          code,
          severity,
          pattern_id: own.pattern.id,
          file: own.topic.file,
          line: own.pattern.section.heading.index + 1,
          message,
        })),
      ),
  );
  return [...unreadable, ...broken];
}
