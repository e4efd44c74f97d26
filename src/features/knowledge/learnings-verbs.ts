import { spell } from '../../content/spelling';
import { PanError, UsageError } from '../../error';
import { appendLearnings, type LearningText, readLearnings, renderLearning } from '../../planning/learnings';
import { DAY_MS, nowMs, today } from '../../platform/clock';
import { remove } from '../../text/edits';
import { plainWords } from '../../text/likeness';
import { spanOf, textOf } from '../../text/markdown';
import { aligned, counted } from '../../text/wording';
import { integer, many, optional, text } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { learningsInPapers } from './extraction';

const keyOf = ({ title }: LearningText): string => plainWords(title).join(' ');

const extract = defineVerb({
  name: 'learnings extract',
  summary: 'Add to learnings.md what summaries, mended findings and error patterns show',
  effect: 'write',
  examples: ['learnings extract --raw'],
  run(_, { tree }) {
    const { entries } = readLearnings(tree);
    // What was pruned stays pruned, and keeps its number.
    const known = [...entries, ...readLearnings(tree, 'learnings-archive').entries];
    const seen = new Set(known.map(keyOf));
    const fresh = learningsInPapers(tree).filter(
      (found) => !seen.has(keyOf(found)) && seen.add(keyOf(found)),
    );
    const last = known.reduce((most, { id }) => Math.max(most, Number(id.slice('LEARN-'.length))), 0);
    appendLearnings(
      tree,
      'learnings',
      fresh.map((found, index) => renderLearning(last + index + 1, found, today())),
    );
    return { extracted: fresh.length, total: entries.length + fresh.length };
  },
  raw: ({ extracted, total }) => `${counted(extracted, 'new learning')}, ${total} in all`,
});

const list = defineVerb({
  name: 'learnings list',
  summary: "List this project's learnings",
  effect: 'read',
  examples: ['learnings list --raw'],
  run(_, { tree }) {
    const learnings = readLearnings(tree).entries.map(({ id, type, title, detail, files, date = null }) => ({
      id,
      type,
      title,
      detail,
      files,
      date,
    }));
    return { learnings, count: learnings.length };
  },
  raw: ({ learnings }) =>
    aligned(learnings.map(({ id, type, title }) => [id, type, title])) ||
    spell('No learnings yet. "pan-tools learnings extract" looks for some.'),
});

const prune = defineVerb({
  name: 'learnings prune',
  summary: 'Move learnings to learnings-archive.md, by age or by id',
  effect: 'write',
  flags: {
    days: optional(integer('Those older than this. One without a date stays')),
    id: optional(many(text('Those with these ids'))),
  },
  examples: ['learnings prune --days 90', 'learnings prune --id LEARN-003'],
  run({ days, id = [] }, { tree }) {
    if (days === undefined && id.length === 0)
      throw new UsageError('It is not clear which learnings are meant.', 'Pass --days or --id.');
    const { document, entries } = readLearnings(tree);
    const ids = id.flatMap((word) => word.toUpperCase().split(',')).filter(Boolean);
    const missing = ids.find((wanted) => !entries.some((entry) => entry.id === wanted));
    if (missing) {
      throw new PanError('learning_not_found', `There is no learning ${missing}.`, {
        remedy: 'Run "pan-tools learnings list --raw" to see them.',
      });
    }
    const isOld = (date = ''): boolean =>
      days !== undefined && nowMs() - Date.parse(date) >= (days + 1) * DAY_MS;
    const going = entries.filter((entry) => ids.includes(entry.id) || isOld(entry.date));
    if (document) {
      // Each ends where the next begins, at whatever level, so that none takes another with it.
      const ranges = going.map(({ section }) => ({
        from: section.heading.index,
        to: Math.min(
          section.to,
          entries.find((next) => next.section.from > section.from)?.section.heading.index ?? Infinity,
        ),
      }));
      appendLearnings(
        tree,
        'learnings-archive',
        ranges.map((range) => textOf(document, range)),
      );
      tree.edit(
        document,
        ranges.map((range) => remove(spanOf(document, range))),
      );
    }
    return {
      pruned: going.length,
      remaining: entries.length - going.length,
      ids: going.map((entry) => entry.id),
    };
  },
  raw: ({ pruned, remaining }) => `${pruned} archived, ${remaining} left`,
});

export const verbs = [extract, list, prune];
