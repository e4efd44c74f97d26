// Words the approved notes for a conversation, and remembers which pinned ones it has heard.
import { unlessDamaged } from '../error';
import { openingNotes, pinnedNotes } from '../features/knowledge/notes/delivery';
import { isPinned, readNotes } from '../features/knowledge/notes/ledger';
import type { ProjectCall } from './hook';
import { treeOf } from './project';

const memoKey = (id: string): string => `note-${id}`;

const under = (opening: string, lines: readonly string[] = []): string | undefined =>
  lines.length > 0 ? [opening, ...lines].join('\n') : undefined;

/** A start or a compaction empties the context, so pinned notes are due again too. */
export function atStart(call: ProjectCall): string | undefined {
  const tree = treeOf(call);
  unlessDamaged(() => {
    for (const { id } of readNotes(tree, call.env).notes.filter(isPinned)) call.memo.forget(memoKey(id));
  });
  return under('PAN: notes on this project that the user has approved.', openingNotes(tree, call.env));
}

/** A damaged ledger was reported at the start, and must not silence the guard. */
export function beforeEdit(call: ProjectCall, paths: readonly string[]): string | undefined {
  return under(
    'PAN: notes that the user has approved for what you are editing. If your edit goes against one, mend it.',
    unlessDamaged(() => pinnedNotes(treeOf(call), call.env, paths, (id) => call.memo.isFirst(memoKey(id)))),
  );
}
