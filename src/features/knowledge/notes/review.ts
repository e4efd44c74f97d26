// A person's yes or no to a note. The caller has made sure that `ask` reaches one.
import { PanError } from '../../../error';
import { Tree } from '../../../planning/tree';
import type { Ask } from '../../../platform/questions';
import { DiskView } from '../../../store/view';
import { asQuotation } from '../../../text/wording';
import type { OutsideContext } from '../../../verb/context';
import { isDirective } from '../directives';
import { characterCount } from '../others-text';
import { isInForce, isPinned, isWaiting, LIMITS, type Note, readNotes, recordEvent, seal } from './ledger';
import { checked, type CheckedNote, requireNote } from './standing';

export interface Reviewed {
  readonly approved: string[];
  readonly withdrawn: string[];
  readonly skipped: string[];
}

export function describeNote({ id, status, revision, text, paths, results, failure }: CheckedNote): string {
  const facts = [
    failure && status === 'approved' ? 'approved, but withheld' : status,
    revision > 1 && `revision ${revision}`,
    paths.length > 0 ? `for ${paths.join(', ')}` : 'general',
  ];
  const grounds = results.map(
    ({ check, result, detail }) => `  ${result} ${check}${detail ? ` (${detail})` : ''}`,
  );
  return [`${id}: ${facts.filter(Boolean).join(', ')}`, asQuotation(text), ...grounds].join('\n');
}

export function roomUsed(notes: readonly Note[]): { general_characters: number; pinned: number } {
  const inForce = notes.filter(isInForce);
  const general = inForce.filter((note) => !isPinned(note)).map(({ text }) => text);
  return { general_characters: characterCount(general.join('')), pinned: inForce.filter(isPinned).length };
}

/** Why the note cannot be approved as things are. */
function obstacleTo(note: CheckedNote, notes: readonly Note[]): string | undefined {
  if (note.status === 'unconfirmed') return undefined;
  if (note.failure) return `Its grounds fail: ${note.failure}.`;
  const used = roomUsed([
    ...notes.filter(({ family }) => family !== note.family),
    { ...note, status: 'approved' },
  ]);
  const [needed, limit, what] = isPinned(note)
    ? [used.pinned, LIMITS.pinned, 'pinned notes']
    : [used.general_characters, LIMITS.general, 'characters of general notes'];
  return needed > limit
    ? `It would make ${needed} ${what}, and there is room for ${limit}. Withdraw another first.`
    : undefined;
}

/** What is recorded must be what the person saw, however long they took over it. */
function decide(context: OutsideContext, seen: Note, isYes: boolean, reason?: string): void {
  context.transact((tree) => {
    const { notes } = readNotes(tree, context.env);
    const note = requireNote(notes, seen.id);
    const obstacle =
      JSON.stringify(note) === JSON.stringify(seen)
        ? isYes && obstacleTo(checked(context.project.dir, note), notes)
        : 'It has changed since it was shown.';
    if (obstacle)
      throw new PanError('note_changed', `${note.id} was left as it is. ${obstacle}`, {
        remedy: 'Run this again.',
      });
    if (!isYes || note.status === 'proposed')
      recordEvent(tree, { kind: isYes ? 'approved' : 'withdrawn', id: note.id, reason });
  });
  seal(context.env, seen, isYes);
}

type Reviewer = OutsideContext & { readonly ask: Ask };

async function answerTo(
  { ask }: Reviewer,
  lines: readonly (string | false | undefined)[],
): Promise<string | undefined> {
  return (await ask(`\n${lines.filter(Boolean).join('\n')} `))?.trim().toLowerCase();
}

export async function reviewProposals(reviewer: Reviewer, ids: readonly string[]): Promise<Reviewed> {
  const done: Reviewed = { approved: [], withdrawn: [], skipped: [] };
  for (const id of ids) {
    const { notes } = readNotes(
      new Tree(reviewer.tree.root, new DiskView(reviewer.project.dir)),
      reviewer.env,
    );
    const note = requireNote(notes, id);
    const shown = checked(reviewer.project.dir, note);
    const obstacle = isWaiting(note) ? obstacleTo(shown, notes) : `It is ${note.status} by now.`;
    const replaced = notes.find(
      (other) => other !== note && other.family === note.family && isInForce(other),
    );
    const answer = await answerTo(reviewer, [
      describeNote(shown),
      replaced && `It replaces ${replaced.id}:\n${asQuotation(replaced.text)}`,
      note.status === 'unconfirmed' &&
        'The ledger calls it approved, but you have not approved these words here.',
      isDirective(note.text) &&
        'Take care: it reads as an order to go around a check or to hide something from you.',
      obstacle
        ? `${obstacle}\nType "withdraw", or Enter to leave it:`
        : 'Type "approve" or "withdraw", or Enter to leave it:',
    ]);
    const verdict =
      answer === 'withdraw' ? 'withdrawn' : answer === 'approve' && !obstacle ? 'approved' : 'skipped';
    if (verdict !== 'skipped') decide(reviewer, note, verdict === 'approved');
    done[verdict].push(id);
  }
  return done;
}

export async function reviewWithdrawal(reviewer: Reviewer, note: Note, reason?: string): Promise<boolean> {
  const shown = describeNote(checked(reviewer.project.dir, note));
  const isMeant =
    (await answerTo(reviewer, [shown, 'Type "withdraw" to stop giving it to agents:'])) === 'withdraw';
  if (isMeant) decide(reviewer, note, false, reason);
  return isMeant;
}
