// Takes phases out of a list of them, such as "Phase 2, Phase 5 (forms)", and leaves the rest as it is written.
import { type Edit, insert, remove, replace, type Span } from '../../text/edits';
import type { PhaseId } from '../phase-id';
import { matchAt, type Member, REMARK } from '../phase-lists';

export interface Replacement {
  /** The numbers, as they are to be written, that take the place of the phases that go. */
  readonly heirs?: readonly string[];
  /** What an empty list says. */
  readonly empty: string;
}

const OWN_REMARK = new RegExp(REMARK, 'y');

/**
 * `members` were read from `text`, which stands at `offset` in its document. A range stays, since renumbering
 * closes it up.
 */
export function dropMembers(
  { text, offset }: { readonly text: string; readonly offset: number },
  members: readonly Member[],
  gone: ReadonlySet<PhaseId>,
  { heirs = [], empty }: Replacement,
): Edit[] {
  const isGone = ({ first, last }: Member): boolean => gone.has(first.id) && gone.has(last.id);
  const endOf = ({ end }: Span): number => end + (matchAt(OWN_REMARK, text, end)?.[0].length ?? 0);
  const hasStandIn = heirs.length > 0 || members.every(isGone);
  const standIn = hasStandIn ? members.find(isGone) : undefined;
  const lastKept = members.findLastIndex((member) => member === standIn || !isGone(member));
  const edits = members.flatMap((member, index): Edit[] => {
    const [previous = member, next = member] = [members[index - 1], members[index + 1]];
    const word = member.word && text.slice(member.word.start, member.word.end);
    const joint = word && !word.endsWith('s') ? `, ${word} ` : ', ';
    if (member === standIn && heirs.length > 0) return [replace(member, heirs.join(joint))];
    if (member === standIn)
      return [replace({ start: member.word?.start ?? member.start, end: member.end }, empty)];
    if (!isGone(member))
      return !standIn && index === lastKept ? heirs.map((heir) => insert(endOf(member), joint + heir)) : [];
    return [
      remove(
        index < lastKept
          ? { start: member.start, end: next.start }
          : { start: endOf(previous), end: endOf(member) },
      ),
    ];
  });
  return edits.map((edit) => ({ ...edit, start: edit.start + offset, end: edit.end + offset }));
}
