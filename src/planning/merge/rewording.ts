// Recognises a block that was edited, where its wording is all that it is known by.
import { diffLines } from '../../text/diff';
import { keywords, likeness } from '../../text/likeness';
import type { Block } from './blocks';

export interface Version extends Block {
  /** It stands where the base's block stood and says something else, so no other change carries over to it. */
  readonly isReplacement?: boolean;
}

const ALIKE = 0.6;
/** Keeps the search for a reworded block linear. */
const MAX_COMPARED = 50;

/** `side`, with each edited block under the key that it has in `base`. `other` is the opposite side. */
export function withEditsRecognised(
  base: readonly Block[],
  side: readonly Block[],
  other: readonly Block[],
): Version[] {
  const keysOf = (blocks: readonly Block[]): string[] => blocks.map(({ key }) => key);
  const [inBase, inSide, inOther] = [new Set(keysOf(base)), new Set(keysOf(side)), new Set(keysOf(other))];
  const canPair = ({ isLoose, kind }: Block): boolean => isLoose && kind !== 'placeholder';
  const edited = new Map<Block, Version>();
  for (const { from, to, newFrom, newTo } of diffLines(keysOf(base), keysOf(side))) {
    const gone = base.slice(from, to).filter((block) => canPair(block) && !inSide.has(block.key));
    const added = side
      .slice(newFrom, newTo)
      .filter((block) => canPair(block) && !inBase.has(block.key) && !inOther.has(block.key));
    const unmatched = gone.filter((old) => {
      const match = likest(old, added.slice(0, MAX_COMPARED));
      if (match) edited.set(match, { ...match, key: old.key });
      if (match) added.splice(added.indexOf(match), 1);
      return !match;
    });
    for (const old of unmatched) {
      const place = added.findIndex(({ kind }) => kind === old.kind);
      const [match] = place < 0 ? [] : added.splice(place, 1);
      if (match) edited.set(match, { ...match, key: old.key, isReplacement: true });
    }
  }
  return side.map((block) => edited.get(block) ?? block);
}

function likest(old: Block, candidates: readonly Block[]): Block | undefined {
  const words = keywords(old.text);
  return candidates
    .filter(({ kind }) => kind === old.kind)
    .map((block) => ({ block, score: likeness(words, keywords(block.text)) }))
    .filter(({ score }) => score >= ALIKE)
    .sort((a, b) => b.score - a.score)[0]?.block;
}
