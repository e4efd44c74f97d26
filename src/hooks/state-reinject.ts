// Gives the model its bearings after a compaction, and delivers the notes that other hooks had to hold back.
// At a start and after a compaction it also gives the approved notes.
import { type Hook, noteOf, type ProjectCall } from './hook';
import { notesAtStart } from './notes';
import { runHook } from './run';

function wasCompacted({ event, memo }: ProjectCall): boolean {
  if (event.moment === 'compaction') return true;
  const compaction = event.lastCompaction?.();
  return compaction !== undefined && memo.isFirst(`compaction-${compaction}`);
}

function position(call: ProjectCall): string | undefined {
  // oxlint-disable-next-line typescript/no-require-imports -- on two hosts this hook follows every tool call
  return (require('./position') as typeof import('./position')).positionNote(call);
}

export const hook: Hook = {
  name: 'state-reinject',
  inProject(call) {
    const compacted = wasCompacted(call);
    const isFresh = compacted || call.event.moment === 'start';
    return noteOf(
      call.memo.release(),
      compacted ? position(call) : undefined,
      isFresh ? notesAtStart(call) : undefined,
    );
  },
};

export const main = (): Promise<void> => runHook(hook);
