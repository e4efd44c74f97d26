// The entries that answer a cue, within a budget.
import { type Memory, type MemoryEntry, readMemory, type Removal } from '../../../planning/memory';
import type { Tree } from '../../../planning/tree';
import { rank, type RankedField } from '../../../text/ranking';
import { estimateTokens } from '../../../text/wording';
import { withinBudget } from '../budget';
import { sortEntries } from './standing';

export const entryFields = ({ text, cites }: MemoryEntry): RankedField[] => [
  [text, 1],
  [cites.join(' '), 1],
];

export const datedText = ({ date, text }: MemoryEntry): string => (date ? `${date}: ${text}` : text);

export interface Wish {
  readonly agent: string;
  readonly cue: string | undefined;
  readonly tokenBudget: number;
  /** So many of the latest entries are offered first, whatever the cue. */
  readonly recencyFloor: number;
}

export interface Selection {
  readonly memory: Memory | undefined;
  readonly sound: readonly MemoryEntry[];
  readonly withheld: readonly Removal[];
  /** In the order of the file. */
  readonly selected: readonly MemoryEntry[];
  readonly tokens: number;
}

/** Without a cue, the latest that fit. */
export function selectFrom(tree: Tree, { agent, cue, tokenBudget, recencyFloor }: Wish): Selection {
  const memory = readMemory(tree, agent);
  const { sound = [], withheld = [] } = memory ? sortEntries(tree, memory) : {};
  const latestFirst = sound.toReversed();
  const wanted = cue
    ? [...latestFirst.slice(0, recencyFloor), ...rank(latestFirst, cue, entryFields).map(({ item }) => item)]
    : latestFirst;
  const { kept, tokens } = withinBudget([...new Set(wanted)], tokenBudget, (entry) =>
    estimateTokens(datedText(entry)),
  );
  return { memory, sound, withheld, selected: sound.filter((entry) => kept.includes(entry)), tokens };
}
