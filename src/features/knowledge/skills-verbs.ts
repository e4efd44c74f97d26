import { spell } from '../../content/spelling';
import { PanError } from '../../error';
import { shownScore } from '../../text/ranking';
import { aligned, estimateTokens } from '../../text/wording';
import { integer, optional, text, withDefault } from '../../verb/params';
import { projectPath } from '../../verb/path-param';
import { requiredText } from '../../verb/text-flags';
import { defineVerb } from '../../verb/verb';
import { withinBudget } from './budget';
import { draftTasks, skillsForTask } from './skills/alignment';
import { readCatalogue, type Skill } from './skills/catalogue';

type Entry = Omit<Skill, 'keywords'>;

const entryOf = ({ kind, name, description, use, tokens }: Skill): Entry => ({
  kind,
  name,
  description,
  use: spell(`\`${use}\``).slice(1, -1),
  tokens,
});
const hint = ({ name, description, use }: Entry): string => `- ${name}: ${description} (${use})`;
const skippedLines = (skipped: readonly string[]): string[] => skipped.map((reason) => `Skipped: ${reason}`);

const index = defineVerb({
  name: 'skills index',
  summary: "List the project's skills, the topics of learnings, and PAN's commands, references and templates",
  effect: 'read',
  tree: 'optional',
  examples: ['skills index --raw'],
  run(_, context) {
    const { skills, skipped } = readCatalogue(context);
    return { entries: skills.map(entryOf), total: skills.length, skipped };
  },
  raw: ({ entries, skipped }) =>
    [
      aligned(entries.map(({ kind, name, description }) => [kind, name, description])),
      ...skippedLines(skipped),
    ].join('\n'),
});

const align = defineVerb({
  name: 'skills align',
  summary: 'Find, for each task of a draft plan, what already says how to do it',
  effect: 'read',
  tree: 'optional',
  flags: {
    draft: optional(text('The tasks: a plan, a list, or one a line')),
    draftFile: optional(projectPath('A file that holds them')),
    top: withDefault(integer('The most matches for one task', 1), 3),
    tokenBudget: withDefault(integer('The most tokens of vocabulary'), 1500),
  },
  examples: ['skills align --draft "Import orders from CSV" --raw'],
  run({ draft, draftFile, top, tokenBudget }, context) {
    const written = draftTasks(requiredText(context.tree, 'draft', draft, draftFile));
    if (written.length === 0)
      throw new PanError('no_tasks', 'The draft holds no task.', { remedy: 'List one task a line.' });
    const { skills, skipped } = readCatalogue(context);
    const tasks = written.map((task) => ({ task, matches: skillsForTask(skills, task, top) }));
    const bestFirst = tasks.flatMap(({ matches }) => matches).sort((a, b) => b.score - a.score);
    const entries = [...new Set(bestFirst.map(({ item }) => item))].map(entryOf);
    const { kept, dropped } = withinBudget(entries, tokenBudget, (entry) => estimateTokens(hint(entry)));
    const matched = tasks.filter(({ matches }) => matches.length > 0).length;
    return {
      tasks: tasks.map(({ task, matches }) => ({
        task,
        matches: matches.map(({ item: { kind, name }, score }) => ({ kind, name, score: shownScore(score) })),
      })),
      coverage: { matched, total: tasks.length, ratio: shownScore(matched / tasks.length) },
      vocabulary: kept,
      dropped: dropped.map(({ kind, name }) => ({ kind, name })),
      skipped,
    };
  },
  raw: ({ tasks, vocabulary, dropped, skipped }) =>
    [
      ...tasks.map(
        ({ task, matches }) => `${task} -> ${matches.map(({ name }) => name).join(', ') || 'nothing'}`,
      ),
      '',
      ...vocabulary.map(hint),
      ...(dropped.length > 0 ? [`Over the budget: ${dropped.map(({ name }) => name).join(', ')}`] : []),
      ...skippedLines(skipped),
    ].join('\n'),
});

export const verbs = [index, align];
