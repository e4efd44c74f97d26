import { join } from 'node:path';
import { timestamp, today } from '../../platform/clock';
import type { Draft } from '../../store/draft';
import { transactElsewhere } from '../../store/elsewhere';
import { jsonFileText } from '../../text/data';
import { oneLine } from '../../text/lines';
import { withPlace } from '../../text/located';
import { counted, estimateTokens } from '../../text/wording';
import type { OutsideContext } from '../../verb/context';
import { choice, many, oneWord, optional, type Param, text } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { requireCitations, splitCitations } from './citations';
import { relevanceTo } from './topics/choose';
import { promote, unpromote } from './topics/promotion';
import { allTopics, isOwnCheckout, LEARNINGS, writableShelf } from './topics/shelves';
import { PATTERN_ID, roleOf, SCOPES } from './topics/topic-file';

const INDEX_VERSION = 1;
const INDEXED_ROLES = ['planner', 'executor', 'reviewer', 'verifier'];

const patternId = oneWord('text', "The pattern's id", 'letters, digits and hyphens, such as P-101', (word) =>
  new RegExp(`^${PATTERN_ID}$`).test(word) ? word : undefined,
);
const topicName = oneWord(
  'text',
  "The topic's name",
  'a name of letters, digits and hyphens, with no path',
  (word) => (/^(?!readme$)[a-z\d][\w-]{0,59}$/i.test(word) ? word.toLowerCase() : undefined),
);
const scope = choice(
  '`universal` reaches every project; `internal` is about PAN itself, and never ships',
  SCOPES,
);

function commaList(summary: string): Param<string[]> {
  const items = optional(many(text(`${summary}, apart or joined by commas`)));
  return {
    ...items,
    parse: (given, site) => (items.parse(given, site) ?? []).map(oneLine).flatMap(splitCitations),
  };
}

function onShelf<T extends object>(context: OutsideContext, label: string, change: (files: Draft) => T): T {
  const store = { projectDir: writableShelf(context.project), treeDir: LEARNINGS, notify: context.notify };
  return transactElsewhere(store, { label, dryRun: context.dryRun }, change);
}

const promoteVerb = defineVerb({
  name: 'learn promote',
  summary: 'Keep a lesson as a pattern, which briefs then carry where the work calls for it',
  effect: 'write',
  tree: 'optional',
  flags: {
    pattern: patternId,
    scope,
    topic: topicName,
    summary: text('The lesson in a few words'),
    rule: text('What to do, and why'),
    evidence: optional(text('Where the lesson came from')),
    sourceExperiments: commaList('The experiments that showed it'),
    cites: commaList('What it rests on in this project, as path or path#symbol'),
    cues: commaList('Words that call for the topic'),
    agents: commaList('The roles that the topic matters to, if not all'),
  },
  examples: [
    'learn promote --pattern P-101 --scope universal --topic queues --summary "Ack after the commit" --rule "A message that is acknowledged first is lost in a crash." --cues queue,worker',
  ],
  orchestrate({ pattern: id, evidence, sourceExperiments, cites, summary, rule, ...topic }, context) {
    const { project } = context;
    requireCitations(project.dir, cites);
    const pattern = {
      id,
      summary,
      rule,
      origin: evidence ?? `Promoted on ${today()}, with no evidence given.`,
      sourceExperiments,
      cites,
      project: cites.length > 0 && !isOwnCheckout(project) ? project.dir : undefined,
    };
    return onShelf(context, `learn promote ${id}`, (files) => ({
      ...promote(files, project, { ...topic, agents: topic.agents.map(roleOf), pattern }),
      pattern_id: id,
      scope: topic.scope,
      topic: topic.topic,
    }));
  },
});

const unpromoteVerb = defineVerb({
  name: 'learn unpromote',
  summary: 'Remove a pattern that you promoted',
  effect: 'destructive',
  tree: 'optional',
  flags: { pattern: patternId, scope: optional(scope), topic: optional(topicName) },
  examples: ['learn unpromote --pattern P-101'],
  orchestrate: (wanted, context) =>
    onShelf(context, `learn unpromote ${wanted.pattern}`, (files) =>
      unpromote(files, context.project, wanted),
    ),
});

const buildIndex = defineVerb({
  name: 'learn build-index',
  summary: 'Write an index of the topics, for scripts; PAN itself always reads the topic files',
  effect: 'write',
  tree: 'optional',
  examples: ['learn build-index'],
  orchestrate: (_, context) =>
    onShelf(context, 'learn build-index', (files) => {
      const found = allTopics(context.project, files);
      const topics = found.map((topic) => ({
        name: topic.name,
        scope: topic.scope,
        file: topic.file,
        patterns: topic.patterns.map(({ id }) => id),
        size_tokens_est: estimateTokens(topic.document.source),
        agent_relevance: Object.fromEntries(INDEXED_ROLES.map((role) => [role, relevanceTo(role, topic)])),
      }));
      const path = `${LEARNINGS}/index.json`;
      files.write(path, jsonFileText({ v: INDEX_VERSION, generated_at: timestamp(), topics }));
      return {
        written_to: join(files.projectDir, path),
        topics: topics.length,
        problems: found.flatMap(({ problems }) => problems),
      };
    }),
  raw: ({ topics, written_to, problems }) =>
    [`${counted(topics, 'topic')} in ${written_to}`, ...problems.map(withPlace)].join('\n'),
});

export const verbs = [promoteVerb, unpromoteVerb, buildIndex];
