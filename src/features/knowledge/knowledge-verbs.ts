import { PanError, UsageError } from '../../error';
import { allMemories } from '../../planning/memory';
import { requirePhase } from '../../planning/phases';
import { lineEndingOf, withLineEnding } from '../../text/lines';
import { rank } from '../../text/ranking';
import { asQuotation, counted } from '../../text/wording';
import type { ReadContext } from '../../verb/context';
import {
  choice,
  integer,
  many,
  optional,
  phaseId,
  text,
  toggle,
  withDefault,
  words,
} from '../../verb/params';
import { projectPath } from '../../verb/path-param';
import { requiredText } from '../../verb/text-flags';
import { defineVerb } from '../../verb/verb';
import { appendTurn, readConversation } from './asking/conversation';
import { makePlaybook, PLAYBOOK_MARK } from './asking/playbook';
import { searchDocuments } from './asking/search';
import { citationProblem, requireCitations, splitCitations } from './citations';
import { MAX_LESSON } from './memory/record';
import { entryFields } from './memory/select';
import { sortEntries, withheldLine } from './memory/standing';
import { admitted, DATA_NOTICE, shown, shownLine } from './others-text';

const MAX_TURN = 8000;

function recall({ tree, env }: ReadContext, cue: string, most: number): { cite: string; text: string }[] {
  const entries = allMemories(tree).flatMap((memory) =>
    sortEntries(tree, memory).sound.map((entry) => ({ ...entry, file: memory.document.path })),
  );
  return rank(entries, cue, entryFields)
    .slice(0, most)
    .map(({ item }) => ({
      cite: `${item.file}:${item.range.from + 1}`,
      text: shown(item.text, MAX_LESSON, env),
    }));
}

const ask = defineVerb({
  name: 'knowledge ask',
  summary:
    "Find the passages of the plan and the project's documents that answer a question, by file and line",
  effect: 'read',
  tree: 'optional',
  args: { question: words('The question, or its keywords') },
  flags: {
    maxSources: withDefault(integer('How many documents to give', 1), 8),
    recallCue: optional(text("Also look for this in the agents' memories, which are otherwise left out")),
  },
  examples: ['knowledge ask "Why are prices kept in pence?" --raw'],
  run({ question, maxSources, recallCue }, context) {
    const found = searchDocuments(context, question, maxSources);
    if (found.unread.length > 0)
      context.notify(
        `Not searched, being a link, gone, unreadable or over 4 MB: ${found.unread.slice(0, 10).join(', ')}.`,
      );
    const recalled = recallCue ? recall(context, recallCue, maxSources) : [];
    return { notice: DATA_NOTICE, question, ...found, recalled };
  },
  raw: ({ sources, searched, matched, recalled }) => {
    const passages = [...sources.flatMap((source) => source.passages), ...recalled];
    const tally = `${matched} of ${counted(searched, 'document')} matched`;
    if (passages.length === 0) return `${tally}. Try other words for the same thing.`;
    const blocks = passages.map(
      (one) =>
        `${one.cite}${'heading' in one && one.heading ? ` (${one.heading})` : ''}\n${asQuotation(one.text)}`,
    );
    return [`${tally}; these are the best ${sources.length}. ${DATA_NOTICE}`, ...blocks].join('\n\n');
  },
});

const discuss = defineVerb({
  name: 'knowledge discuss',
  summary: "Read or add to a phase's discussion, which is kept between sessions",
  effect: 'write',
  args: { phase: phaseId('The phase that is discussed') },
  flags: {
    subcmd: withDefault(choice('What to do', ['read', 'append']), 'read'),
    role: withDefault(choice('Who speaks', ['user', 'agent', 'assistant']), 'user'),
    content: optional(text('What was said')),
    contentFile: optional(projectPath('A file that holds it')),
    cites: optional(many(text('What it rests on: path, path#symbol or path:line'))),
    last: optional(integer('Read only so many of the latest turns', 1)),
  },
  examples: [
    'knowledge discuss 2 --last 10 --raw',
    'knowledge discuss 2 --subcmd append --role agent --content "Fees are capped" --cites docs/fees.md:12',
  ],
  orchestrate({ phase, subcmd, role, content, contentFile, cites: cited = [], last }, context) {
    const { tree, project, env } = context;
    if (subcmd === 'append') {
      requirePhase(tree, phase);
      const cites = cited.flatMap(splitCitations);
      requireCitations(project.dir, cites);
      const said = admitted(context, 'A turn', requiredText(tree, 'content', content, contentFile), MAX_TURN);
      const { file, turns } = context.transact((editable) =>
        appendTurn(editable, phase, { role, content: said, cites }),
      );
      return { appended: true, turn_count: turns.length, file, turns: undefined };
    }
    if (content ?? contentFile) throw new UsageError('Reading takes no content.', 'Add --subcmd append.');
    const { file, turns: all } = readConversation(tree, phase);
    const turns = all.slice(-(last ?? all.length)).map((turn) => ({
      ...turn,
      role: shownLine(turn.role, env),
      content: shown(turn.content, MAX_TURN, env),
      stale_cites: turn.cites.flatMap((cite) => citationProblem(project.dir, cite) ?? []),
    }));
    return { notice: DATA_NOTICE, phase, turn_count: all.length, file, turns };
  },
  raw: ({ turn_count: count, turns = [] }) =>
    [
      `${counted(count, 'turn')}.${turns.length > 0 ? ` ${DATA_NOTICE}` : ''}`,
      ...turns.map(({ role, content, cites, stale_cites: stale }) =>
        [
          `${role}${cites.length > 0 ? `, citing ${cites.join(', ')}` : ''}`,
          asQuotation(content),
          ...stale.map((problem) => `No longer holds: ${problem}`),
        ].join('\n'),
      ),
    ].join('\n\n'),
});

const playbook = defineVerb({
  name: 'knowledge playbook',
  summary: "Write playbook.md: the entries of the agents' memories that still hold, by subject",
  effect: 'write',
  flags: {
    preview: toggle('Give the page without writing it'),
    force: toggle('Replace a playbook.md that this verb did not write'),
  },
  examples: ['knowledge playbook --preview --raw'],
  run({ preview, force }, { tree, env }) {
    const { content, count, sections, withheld } = makePlaybook(tree, env);
    const file = tree.path(tree.markdownName('playbook'));
    const old = tree.files.text(file) ?? '';
    const written = !preview && (count > 0 || old.includes(PLAYBOOK_MARK));
    if (written && old.trim() && !old.includes(PLAYBOOK_MARK) && !force) {
      throw new PanError('playbook_exists', `${file} was written by someone else.`, {
        remedy: 'Move it away, or pass --force to replace it.',
      });
    }
    if (written) tree.files.write(file, withLineEnding(content, lineEndingOf(old)));
    return { written, file, entry_count: count, sections, withheld, content: preview ? content : undefined };
  },
  raw: ({ written, file, entry_count: count, withheld, content }) =>
    [
      content ?? (written ? `${counted(count, 'lesson')} in ${file}` : 'No agent has a lesson that holds.'),
      ...withheld.map((one) => `Withheld: ${withheldLine(one)}`),
    ].join('\n'),
});

export const verbs = [ask, discuss, playbook];
