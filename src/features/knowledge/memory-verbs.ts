import { UsageError } from '../../error';
import { allMemories, markUsed, type Memory, quarantinePath, readMemory } from '../../planning/memory';
import { aligned, counted } from '../../text/wording';
import type { Surroundings } from '../../verb/context';
import { integer, many, optional, text, toggle, withDefault, words } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { splitCitations } from './citations';
import { appendToMemory, MAX_LESSON, recordLesson } from './memory/record';
import { datedText, selectFrom } from './memory/select';
import { describeRemoval, withheldLine } from './memory/standing';
import { DATA_NOTICE, shown } from './others-text';

const agent = text('Whose memory, such as pan-planner');
const cites = optional(many(text('Where it can be seen to hold: path, path#symbol or path:line')));
const MAX_SHOWN = 2 * MAX_LESSON;

function noted(memory: Memory | undefined, notify: Surroundings['notify']): Memory | undefined {
  if (memory && !memory.section)
    notify(`${memory.document.path} has no "## Entries" heading, so nothing in it is read as an entry.`);
  return memory;
}

const read = defineVerb({
  name: 'memory read',
  summary: "Print every entry of an agent's memory, checked or not",
  effect: 'read',
  args: { agent },
  examples: ['memory read pan-planner --raw'],
  run({ agent: name }, { tree, notify, env }) {
    const memory = noted(readMemory(tree, name), notify);
    const entries = (memory?.entries ?? []).map((entry) => shown(datedText(entry), MAX_SHOWN, env));
    return { notice: DATA_NOTICE, agent: name, entries, exists: memory !== undefined };
  },
  raw: ({ agent: name, entries }) =>
    entries.length > 0
      ? [DATA_NOTICE, ...entries.map((entry) => `- ${entry}`)].join('\n')
      : `${name} has no entries.`,
});

const list = defineVerb({
  name: 'memory list',
  summary: 'List the agents that have a memory',
  effect: 'read',
  examples: ['memory list --raw'],
  run: (_, { tree, notify }) => ({
    agents: allMemories(tree).map((memory) => ({
      agent: memory.agent,
      entries: noted(memory, notify)?.entries.length ?? 0,
    })),
  }),
  raw: ({ agents }) =>
    aligned(agents.map((one) => [one.agent, counted(one.entries, 'entry', 'entries')])) ||
    'No agent has a memory.',
});

const append = defineVerb({
  name: 'memory append',
  summary: "Add an entry to an agent's memory. One that reads as an order goes to the quarantine",
  effect: 'write',
  args: { agent, entry: words('The lesson, in a sentence or two') },
  flags: { cites },
  examples: [
    'memory append pan-executor "Take the shelf lock before counting stock" --cites src/stock.js#count',
  ],
  run(input, context) {
    const lesson = { text: input.entry, cites: (input.cites ?? []).flatMap(splitCitations) };
    const done = appendToMemory(context, input.agent, lesson);
    if (done.quarantined)
      context.notify(`That reads as an order to a model, so it went to ${quarantinePath(context.tree)}.`);
    return done;
  },
  passes: ({ appended }) => appended,
});

const record = defineVerb({
  name: 'memory record',
  summary: 'Add a lesson, but only with an observed failure behind it and a citation that holds',
  effect: 'write',
  args: { agent },
  flags: {
    lesson: text('What to do differently. Nothing that the code already says'),
    finding: optional(text('The fixed finding that taught it')),
    trace: optional(text('The trace session that taught it')),
    cites,
  },
  examples: [
    'memory record pan-planner --lesson "Plan a guard with its test" --finding f_3a1b --cites src/greet.js',
  ],
  run(input, context) {
    if (input.finding && input.trace)
      throw new UsageError('--finding and --trace cannot be used together.', 'Pass one of them.');
    return recordLesson(context, input.agent, {
      ...input,
      cites: (input.cites ?? []).flatMap(splitCitations),
    });
  },
  passes: ({ recorded }) => recorded,
  raw: (answer) => (answer.recorded ? `Recorded in ${answer.file}.` : `Not recorded. ${answer.detail}`),
});

const select = defineVerb({
  name: 'memory select',
  summary: 'Pick the entries that answer a cue, leaving out the stale, the expired and directives',
  effect: 'write',
  args: { agent },
  flags: {
    cue: optional(text('What the entries should be about')),
    tokenBudget: withDefault(integer('The most that they may come to', 1), 2000),
    recencyFloor: withDefault(integer('How many of the latest to take whatever the cue'), 3),
    markUsed: toggle('Note on each that it was used today, which puts off its expiry'),
  },
  examples: ['memory select pan-executor --cue "stock counts" --raw'],
  orchestrate(input, { tree, transact, notify, env }) {
    const { memory, sound, withheld, selected, tokens } = input.markUsed
      ? transact((editable) => {
          const chosen = selectFrom(editable, input);
          if (chosen.memory) markUsed(editable, chosen.memory, chosen.selected);
          return chosen;
        })
      : selectFrom(tree, input);
    noted(memory, notify);
    return {
      notice: DATA_NOTICE,
      agent: input.agent,
      cue: input.cue ?? '',
      selected: selected.map((entry) => shown(datedText(entry), MAX_SHOWN, env)),
      total_tokens: tokens,
      considered: memory?.entries.length ?? 0,
      dropped: sound.length - selected.length,
      withheld: memory ? withheld.map((removal) => describeRemoval(memory, removal)) : [],
      mode: sound.length === 0 ? 'empty' : input.cue ? 'cue' : 'recency',
    };
  },
  raw: ({ selected, considered, withheld }) =>
    [
      `${selected.length} of ${counted(considered, 'entry', 'entries')}.${selected.length > 0 ? ` ${DATA_NOTICE}` : ''}`,
      ...selected.map((entry) => `- ${entry}`),
      ...withheld.map((one) => `Withheld: ${withheldLine(one)}`),
    ].join('\n'),
});

export const verbs = [read, list, append, record, select];
