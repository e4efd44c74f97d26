import { spell } from '../../content/spelling';
import { PanError } from '../../error';
import {
  allMemories,
  archivePath,
  type Memory,
  memoryPath,
  moveOut,
  readMemory,
} from '../../planning/memory';
import type { Tree } from '../../planning/tree';
import { counted, estimateTokens } from '../../text/wording';
import { integer, optional, text, toggle, withDefault } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { ledgerLines } from '../telemetry/cost/ledger';
import { promptTokens } from '../../hosts/records/tokens';
import { KEPT_DECISIONS, optimizeMemory } from './memory/optimize';
import { datedText } from './memory/select';
import {
  describeRemoval,
  EXPIRY_DAYS,
  lapsedIn,
  MAX_ENTRIES,
  overCap,
  withheldLine,
} from './memory/standing';

const apply = toggle('Make the changes; without it they are only shown');
const UNAPPLIED = 'Nothing was changed. Add --apply.';
/** In tokens: past these, nobody reads the whole of it any more. */
const SIZES = { warning: 8000, critical: 32_000 };

function requireMemory(tree: Tree, agent: string): Memory {
  const memory = readMemory(tree, agent);
  if (memory) return memory;
  throw new PanError('memory_not_found', `There is no ${memoryPath(tree, agent)}.`, {
    remedy: 'Run "pan-tools memory list" for the agents that have a memory.',
  });
}

function medianPromptTokens(tree: Tree): number | undefined {
  const sizes: number[] = [];
  for (const { kind, row } of ledgerLines(tree))
    if (kind === 'counted' && row.requests > 0)
      sizes.push(Math.round(promptTokens(row.tokens) / row.requests));
  return sizes.sort((a, b) => a - b)[sizes.length >> 1];
}

const compact = defineVerb({
  name: 'memory compact',
  summary: "Keep an agent's latest entries, and move the rest to its archive",
  effect: 'write',
  args: { agent: text('Whose memory'), max: withDefault(integer('How many stay', 1), MAX_ENTRIES) },
  examples: ['memory compact pan-executor 100'],
  run({ agent, max }, { tree }) {
    const memory = requireMemory(tree, agent);
    const oldest = overCap(memory.entries, max);
    moveOut(tree, memory, oldest);
    const kept = memory.entries.length - oldest.length;
    return { compacted: true, kept, removed: oldest.length, archive: archivePath(tree, agent) };
  },
});

const prune = defineVerb({
  name: 'memory prune',
  summary: 'Archive the entries whose citations no longer hold, or that have long gone unused',
  effect: 'write',
  args: { agent: optional(text("Whose memory. Without it, everyone's")) },
  flags: { days: withDefault(integer('How long an entry may go unused'), EXPIRY_DAYS), apply },
  examples: ['memory prune --raw', 'memory prune pan-planner --days 30 --apply'],
  previews: (input) => !input.apply,
  run(input, { tree }) {
    const memories = input.agent ? [requireMemory(tree, input.agent)] : allMemories(tree);
    const entries = memories.flatMap((memory) => {
      const lapsed = lapsedIn(tree, memory, input.days);
      moveOut(tree, memory, lapsed);
      return lapsed.map((removal) => describeRemoval(memory, removal));
    });
    return { apply: input.apply, pruned: entries.length, entries };
  },
  raw: (answer) =>
    [
      `${counted(answer.pruned, 'entry', 'entries')} ${answer.apply ? 'archived' : 'to archive'}`,
      ...answer.entries.map(withheldLine),
      ...(answer.apply || answer.pruned === 0 ? [] : [UNAPPLIED]),
    ].join('\n'),
});

const optimize = defineVerb({
  name: 'memory optimize',
  summary: "Archive finished phases' older decisions and repeated entries, and quarantine directives",
  effect: 'write',
  flags: {
    apply,
    keep: withDefault(integer("How many of the state's latest decisions stay", 1), KEPT_DECISIONS),
  },
  examples: ['memory optimize --raw', 'memory optimize --keep 20 --apply'],
  previews: (input) => !input.apply,
  run: (input, { tree }) => ({ apply: input.apply, ...optimizeMemory(tree, input.keep) }),
  raw: (answer) =>
    answer.archived + answer.quarantined === 0
      ? 'There is nothing to move.'
      : [
          `${counted(answer.state.archived, 'decision')} to ${answer.state.history}`,
          ...answer.agents.map(
            (one) =>
              `${one.agent}: ${one.kept} kept, ${one.archived} to the archive, ${one.quarantined} to the quarantine`,
          ),
          ...(answer.apply ? [] : [UNAPPLIED]),
        ].join('\n'),
});

const budget = defineVerb({
  name: 'memory budget',
  summary: "Weigh the agents' memories, beside the median prompt of the cost ledger",
  effect: 'read',
  examples: ['memory budget'],
  run(_, { tree }) {
    const memories = allMemories(tree);
    const tokens = estimateTokens(memories.flatMap(({ entries }) => entries.map(datedText)).join('\n'));
    const median = medianPromptTokens(tree);
    const status = tokens > SIZES.critical ? 'critical' : tokens > SIZES.warning ? 'warning' : 'ok';
    const advice = status === 'ok' ? '' : spell(' Run "pan-tools memory prune" to keep it readable.');
    return {
      memory_tokens: tokens,
      agents: memories.length,
      median_prompt_tokens: median ?? null,
      fraction: median ? Number((tokens / median).toFixed(3)) : null,
      status,
      advisory: `Agent memory holds about ${tokens} tokens. No agent is given it, so it adds nothing to a prompt.${advice}`,
    };
  },
  passes: ({ status }) => status === 'ok',
  raw: ({ advisory }) => advisory,
});

export const verbs = [compact, prune, optimize, budget];
