// Merges three versions of a document block by block. Where the sides disagree, the preferred one is taken:
// the caller merges once for each side, and marks the differences as conflicts.
import { mergeThreeWays } from '../../text/merge';
import {
  compareTexts,
  interleaved,
  mapVersions,
  mergeOrder,
  prevailing,
  type Side,
  type Versions,
} from '../../text/three-way';
import type { Block } from './blocks';
import { type Version, withEditsRecognised } from './rewording';

/** What a format knows beyond markdown. */
export interface Rules {
  /** Settles a part of a line that both sides changed, if that takes no guess. */
  readonly settle?: (part: Versions<string>, block: Block) => string | undefined;
  /** Whether the first number in this block's line can change apart from its words. */
  readonly isNumbered?: (block: Block) => boolean;
  /** Whether this entry comes and goes, and is never edited. */
  readonly isTransient?: (block: Block) => boolean;
}

interface Merging extends Rules {
  readonly preferred: Side;
}

type Siblings = Versions<readonly Version[]>;

const ITEM_PARTS = /^(\s*(?:[-*+]|\d+[.)])\s+)(\[.\]|)(.*?)( \(completed [^()]*\)|)(\n)$/;
const ORDERED = /^(\s*)(\d+)(?=[.)]\s)/;

export function mergeBlocks(blocks: Versions<readonly Block[]>, merging: Merging): string {
  const editable = blocks.base.filter((block) => !merging.isTransient?.(block));
  const siblings = {
    base: blocks.base,
    ours: withEditsRecognised(editable, blocks.ours, blocks.theirs),
    theirs: withEditsRecognised(editable, blocks.theirs, blocks.ours),
  };
  const byKey = mapVersions<readonly Version[], Map<string, Version>>(
    siblings,
    (list) => new Map(list.map((block) => [block.key, block])),
  );
  const blockOf = (key = ''): Block[] => [byKey.ours.get(key) ?? byKey.theirs.get(key) ?? []].flat();
  const order = mergeOrder(
    mapVersions(siblings, (list) => list.map(({ key }) => key)),
    merging.preferred,
    (ours, theirs, anchor) =>
      joinRuns(ours.flatMap(blockOf), theirs.flatMap(blockOf), blockOf(anchor)[0]).map(({ key }) => key),
  );
  const merged = order.flatMap((key) => {
    const text = mergeBlock(
      mapVersions(byKey, (known) => known.get(key)),
      merging,
    );
    return text === undefined ? [] : blockOf(key).map((block) => ({ ...block, text }));
  });
  return render(withoutStalePlaceholder(merged, siblings), siblings);
}

/** Undefined if the block is gone. */
function mergeBlock(versions: Versions<Version | undefined>, merging: Merging): string | undefined {
  const { ours, theirs } = versions;
  const texts = mapVersions(versions, (block) => block?.text);
  const side = prevailing(texts);
  if (side) return texts[side];
  if (!ours || !theirs || ours.isReplacement || theirs.isReplacement) return texts[merging.preferred];
  const heads = mapVersions(versions, (block) => block?.head ?? '');
  const children = mapVersions(versions, (block) => block?.children ?? []);
  return mergeHead(heads, ours, merging) + mergeBlocks(children, merging);
}

function mergeHead(heads: Versions<string>, block: Block, merging: Merging): string {
  const side = prevailing(heads);
  if (side) return heads[side];
  const fallback = heads[merging.preferred];
  if (block.kind === 'prose') return mergeThreeWays(heads.base, heads.ours, heads.theirs) ?? fallback;
  const parts = mapVersions(heads, (head) => (head ? partsOf(head, block, merging) : []));
  if (parts.ours.length !== parts.theirs.length || (heads.base && parts.base.length !== parts.ours.length))
    return fallback;
  const mergePart = (_: string, index: number): string => {
    const part = mapVersions(parts, (all) => all[index] ?? '');
    // Padding is no change: an editor may have lined a table up.
    const winner = prevailing(part) ?? prevailing(mapVersions(part, (text) => text.trim()));
    return winner ? part[winner] : (merging.settle?.(part, block) ?? part[merging.preferred]);
  };
  return parts.ours.map(mergePart).join('');
}

/** The parts of a line that mean something apart: cells, a box, a number. Words are never mixed. */
function partsOf(head: string, block: Block, { isNumbered }: Rules): string[] {
  const [parts, named] =
    block.kind === 'row'
      ? [head.split(/(?<=(?<!\\)\|)|(?=(?<!\\)\|)/), 1]
      : block.kind === 'item'
        ? [ITEM_PARTS.exec(head)?.slice(1) ?? [head], 2]
        : [[head], 0];
  const split = (part: string): string[] => /^(\D*)([\w.]*)(.*)$/s.exec(part)?.slice(1) ?? [part];
  return parts.flatMap((part, index) => (index === named && isNumbered?.(block) ? split(part) : part));
}

const isEntry = ({ kind }: Block): boolean => kind === 'item' || kind === 'row';

/** Entries and sections that both sides added at one place are sorted together. Prose stays in one piece. */
function joinRuns(ours: readonly Block[], theirs: readonly Block[], anchor: Block | undefined): Block[] {
  if (ours.length === 0 || theirs.length === 0) return [...ours, ...theirs];
  const piecesOf = (run: readonly Block[]): Block[][] => {
    const pieces: Block[][] = [];
    for (const block of run) {
      const opener = pieces.at(-1)?.[0];
      const continues =
        opener && !isEntry(opener) && opener.kind !== 'placeholder' && opener.level + block.level === 0;
      if (continues) pieces.at(-1)?.push(block);
      else pieces.push([block]);
    }
    return pieces;
  };
  // Whatever follows a heading falls under it, so headings go last, and the deepest first.
  const sortKey = ([block]: readonly Block[]): string => {
    const rank =
      !block || (isEntry(block) && block.kind === anchor?.kind) ? 0 : block.level ? 9 - block.level : 1;
    const words = block?.head.replace(/^\W*(?:x\]\W*)?/i, '') ?? '';
    return rank + words.replaceAll(/\d+/g, (digits) => digits.padStart(9, '0'));
  };
  return interleaved(piecesOf(ours), piecesOf(theirs), (a, b) => compareTexts(sortKey(a), sortKey(b))).flat();
}

/** One side emptied a list and wrote "None", while the other added to it. */
function withoutStalePlaceholder(merged: readonly Block[], { ours, theirs }: Siblings): readonly Block[] {
  const wasAlone = ({ key }: Block): boolean => {
    const holders = [ours, theirs].filter((side) => side.some((block) => block.key === key));
    return !holders.flat().some(isEntry);
  };
  return merged.some(isEntry)
    ? merged.filter((block) => block.kind !== 'placeholder' || !wasAlone(block))
    : merged;
}

function render(blocks: readonly Block[], siblings: Siblings): string {
  const gaps = mapVersions(siblings, (list) => {
    const known = new Map<string, string>();
    list.forEach((block, index) => {
      for (const name of pairNames(list[index - 1], block)) known.set(name, block.gap);
    });
    return known;
  });
  let previous: Block | undefined;
  let count = 0;
  const rendered = blocks.map((block) => {
    const candidates = pairNames(previous, block).map((name) => {
      const gap = mapVersions(gaps, (known) => known.get(name));
      return gap[prevailing(gap) ?? 'ours'] ?? gap.ours ?? gap.theirs;
    });
    const usual = previous?.kind === block.kind && isEntry(block) ? '' : block.gap || '\n';
    // Two sides that each add a step give it the same number.
    const written = Number(ORDERED.exec(block.text)?.[2] ?? 0);
    count = written > 1 && written <= count ? count + 1 : written;
    previous = block;
    const text = count === written ? block.text : block.text.replace(ORDERED, `$1${count}`);
    return (candidates.find((gap) => gap !== undefined) ?? usual) + text;
  });
  return rendered.join('');
}

/** The gap between two blocks is the one that a version has between these very two, or between two like them. */
function pairNames(previous: Block | undefined, block: Block): string[] {
  return [`${previous?.key}\n${block.key}`, `${previous?.kind}\n${block.kind}`];
}
