import { reversed } from '../../store/image';
import { changedFiles } from '../../store/journal';
import { diffOf } from '../../store/preview';
import { lastUndoable, type Undoable, undoableTransactions, undoLast } from '../../store/undo';
import { aligned } from '../../text/wording';
import { toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';

interface Described {
  readonly id: number;
  readonly verb: string;
  readonly at: string;
  readonly files: readonly string[];
  readonly left_in_place: readonly string[];
}

function describe({ id, label, at, changes, leftInPlace }: Undoable): Described {
  return { id, verb: label, at, files: changedFiles(changes), left_in_place: leftInPlace };
}

const undo = defineVerb({
  name: 'undo',
  summary: 'Revert the last change that pan-tools made to the files; repeat it to go further back',
  effect: 'destructive',
  flags: { list: toggle('List what can be undone, newest first, and change nothing') },
  examples: ['undo --list', 'undo --dry-run', 'undo'],
  orchestrate(
    { list },
    { store, dryRun },
  ): { transactions: Described[] } | (Described & { undone: boolean; diff?: string }) {
    if (list) return { transactions: undoableTransactions(store).map(describe) };
    if (!dryRun) return { undone: true, ...describe(undoLast(store)) };
    const last = lastUndoable(store);
    return { undone: false, ...describe(last), diff: diffOf(reversed(last.changes)) };
  },
  raw(result) {
    if ('transactions' in result) return aligned(result.transactions.map(({ at, verb }) => [at, verb]));
    return [
      `Undid: ${result.verb}`,
      ...result.left_in_place.map((effect) => `Left in place: ${effect}`),
    ].join('\n');
  },
});

export const verbs = [undo];
