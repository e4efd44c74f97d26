// memory/distill-patterns.md: what became of each finding, so that one that comes back is known.
import type { EditableTree, Tree } from '../../../planning/tree';
import { today } from '../../../platform/clock';
import { lineEndingOf, oneLine, withLineEnding } from '../../../text/lines';

type Fate = 'seen' | 'resolved' | 'kept';

export interface Remembered {
  readonly id: string;
  readonly fate: Fate;
  readonly note: string;
}

const OPENING = '---\npan_distill_version: 1\n---\n\n# Bloat that was found, and what became of it\n\n';
const ENTRY = /^[-*] [\d-]+: (seen|resolved|kept) (bloat-\w+) ?(.*)/gm;

export const memoryPath = (tree: Tree): string => tree.path('memory', 'distill-patterns.md');

/** The latest entry of each. */
export function readMemory(tree: Tree): Map<string, Remembered> {
  const entries = (tree.files.text(memoryPath(tree)) ?? '').matchAll(ENTRY);
  return new Map(
    Array.from(entries, ([, fate, id = '', note = '']) => [id, { id, fate: fate as Fate, note }]),
  );
}

export function remember(tree: EditableTree, entries: readonly Remembered[]): void {
  if (entries.length === 0) return;
  const source = tree.files.text(memoryPath(tree)) || OPENING;
  const lines = entries.map(({ id, fate, note }) => `- ${today()}: ${fate} ${id} ${oneLine(note)}\n`);
  const added = `${source.endsWith('\n') ? '' : '\n'}${lines.join('')}`;
  tree.files.write(memoryPath(tree), source + withLineEnding(added, lineEndingOf(source)));
}
