import { PanError } from '../../error';
import { withPlace } from '../../text/located';
import { shownScore } from '../../text/ranking';
import { aligned, counted } from '../../text/wording';
import { choice, integer, many, optional, text, textOrEmpty, toggle, withDefault } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { withinBudget } from './budget';
import {
  readLibrary,
  RELEVANCES,
  relevanceTo,
  ruleLine,
  type Subject,
  subjectsForCue,
} from './topics/choose';
import { lintTopics } from './topics/lint';
import { allTopics, patternsIn } from './topics/shelves';
import { type Scope, SCOPES } from './topics/topic-file';

const subjectText = ({ name, patterns }: Subject): string =>
  `## ${name}\n\n${patterns.map(ruleLine).join('\n')}`;

/** A cue that matches nothing is no reason to read the whole shelf. */
const MOST_UNCALLED_FOR = 3;

const topicsFor = defineVerb({
  name: 'learn topics-for',
  summary: 'Choose the topics that a piece of work calls for, within a budget',
  effect: 'read',
  tree: 'optional',
  flags: {
    agent: text('The role that will read them, such as planner'),
    cue: optional(textOrEmpty("The work's goal and its files. If nothing matches, the role alone decides")),
    tokenBudget: withDefault(integer('The most tokens to choose'), 5000),
    minRelevance: withDefault(choice('How much a topic must matter to the role', RELEVANCES), 'medium'),
  },
  examples: ['learn topics-for --agent executor --cue "Import orders from CSV; src/import.ts" --raw'],
  run({ agent, cue = '', tokenBudget, minRelevance }, { project }) {
    const { subjects, withheld, problems } = readLibrary(project);
    const level = (subject: Subject): number => RELEVANCES.indexOf(relevanceTo(agent, subject));
    const matched = subjectsForCue(subjects, cue);
    const byRole = subjects.toSorted((a, b) => level(b) - level(a)).map((item) => ({ item, score: 0 }));
    const candidates = (matched.length > 0 ? matched : byRole).filter(
      ({ item }) => level(item) >= RELEVANCES.indexOf(minRelevance),
    );
    const offered = matched.length === 0 && cue.trim() ? candidates.slice(0, MOST_UNCALLED_FOR) : candidates;
    const { kept, dropped: tooLong, tokens } = withinBudget(offered, tokenBudget, ({ item }) => item.tokens);
    const dropped = [...tooLong, ...candidates.slice(offered.length)];
    const described = ({
      item,
      score,
    }: (typeof kept)[number]): { name: string } & Record<string, unknown> => ({
      name: item.name,
      scope: item.files[0]?.scope,
      file: item.files[0]?.file,
      relevance: relevanceTo(agent, item),
      score: shownScore(score),
      tokens: item.tokens,
      patterns: item.patterns.map(({ id }) => id),
    });
    return {
      agent,
      mode: matched.length > 0 ? 'cue' : 'role',
      token_budget: tokenBudget,
      selected: kept.map(described),
      dropped: dropped.map(described),
      total_tokens: tokens,
      withheld,
      problems,
      content: kept.map(({ item }) => subjectText(item)).join('\n\n'),
    };
  },
  json: (result) => ({ ...result, content: undefined }),
  raw: ({ content, dropped, withheld, problems }) =>
    [
      content || 'No topic was chosen.',
      ...(dropped.length > 0 ? [`Over the budget: ${dropped.map(({ name }) => name).join(', ')}.`] : []),
      ...withheld.map(({ pattern, reason }) => `${pattern} is withheld, because ${reason}.`),
      ...problems.map(withPlace),
    ].join('\n\n'),
});

const show = defineVerb({
  name: 'learn show',
  summary: "Print topics' rules",
  effect: 'read',
  tree: 'optional',
  args: { topics: many(text('The name of a topic; several may be given')) },
  examples: ['learn show money dates-and-times'],
  printsText: true,
  run({ topics }, { project }) {
    const { subjects } = readLibrary(project);
    const texts = topics.map((wanted) => {
      const subject = subjects.find(({ name }) => name === wanted.toLowerCase());
      if (subject) return subjectText(subject);
      throw new PanError('topic_not_found', `There is no topic "${wanted}" with a rule that stands.`, {
        remedy: `Name one of: ${subjects.map(({ name }) => name).join(', ')}. "pan-tools learn lint" reports a damaged one.`,
      });
    });
    return { topics, content: texts.join('\n\n') };
  },
  raw: ({ content }) => content,
});

interface Listed {
  readonly id: string;
  readonly topic: string;
  readonly summary: string;
  readonly file: string;
  readonly source_experiments: readonly string[];
  readonly superseded_by: string | null;
}

const listPromoted = defineVerb({
  name: 'learn list-promoted',
  summary: 'List every pattern: your own, then those that ship',
  effect: 'read',
  tree: 'optional',
  examples: ['learn list-promoted --raw'],
  run(_, { project }) {
    const topics = allTopics(project);
    const inScope = (scope: Scope): Listed[] =>
      patternsIn(topics.filter((topic) => topic.scope === scope)).map(({ topic, pattern }) => ({
        id: pattern.id,
        topic: topic.name,
        summary: pattern.summary,
        file: topic.file,
        source_experiments: pattern.sourceExperiments,
        superseded_by: pattern.supersededBy ?? null,
      }));
    const [universal, internal] = [inScope('universal'), inScope('internal')];
    const problems = topics.flatMap((topic) => topic.problems);
    return { universal, internal, total: universal.length + internal.length, problems };
  },
  raw: (result) =>
    [
      aligned(
        SCOPES.flatMap((scope) =>
          result[scope].map(({ id, topic, summary }) => [id, `${scope}/${topic}`, summary]),
        ),
      ),
      ...result.problems.map(withPlace),
    ].join('\n'),
});

const lint = defineVerb({
  name: 'learn lint',
  summary: 'Check the topics for damage, repeated ids, dangling references and stale citations',
  effect: 'read',
  tree: 'optional',
  flags: { scope: optional(choice('Only this scope', SCOPES)), strict: toggle('Fail on warnings too') },
  examples: ['learn lint --strict --raw'],
  alwaysGates: true,
  run({ scope, strict }, { project }) {
    const topics = allTopics(project);
    const violations = lintTopics(topics, scope);
    const errors = violations.filter(({ severity }) => severity === 'error').length;
    const warnings = violations.length - errors;
    const status = errors > 0 || (strict && warnings > 0) ? 'fail' : 'pass';
    const patterns = patternsIn(topics.filter((topic) => topic.scope === (scope ?? topic.scope))).length;
    return { violations, summary: { status, patterns, errors, warnings } };
  },
  passes: ({ summary }) => summary.status === 'pass',
  raw: ({ violations, summary }) =>
    [
      ...violations.map((violation) => `${violation.code} ${withPlace(violation)}`),
      `${counted(summary.patterns, 'pattern')}: ${counted(summary.errors, 'error')}, ${counted(summary.warnings, 'warning')}`,
    ].join('\n'),
});

export const verbs = [topicsFor, show, listPromoted, lint];
