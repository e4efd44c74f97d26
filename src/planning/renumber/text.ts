// Applies a renumbering to one document. Every edit is worked out from the old text, so no number moves twice.
import { type Edit, insert, remove, replace } from '../../text/edits';
import type { Line } from '../../text/lines';
import type { Markdown } from '../../text/markdown';
import { comparePhaseIds, type PhaseId } from '../phase-id';
import { matchAt, REMOVED_MARK, type WrittenNumber } from '../phase-lists';
import { findMentions, type Mention } from './mentions';
import { type Fate, type Renumbering, respelled } from './renumbering';

export interface RenumberedText {
  readonly edits: readonly Edit[];
  /** The lines that still speak of a removed phase. */
  readonly dangling: readonly Line[];
}

const REST_OF_NAME = /(?:-[\w-]*(?:\.[\w-]+)*)?/y;
const VERSION_BEFORE = /\bv\d[\d.]*(?:'s)? $/i;

/** `isHistory` says which lines are about a shipped milestone. */
export function renumberText(
  document: Markdown,
  renumbering: Renumbering,
  isHistory: (line: Line) => boolean = () => false,
): RenumberedText {
  const edits: Edit[] = [];
  const dangling = new Set<Line>();
  for (const mention of findMentions(document, renumbering)) {
    const { line, text, offset, word } = mention;
    const opening = word?.start ?? mention.start;
    const isOld = isHistory(line) || VERSION_BEFORE.test(text.slice(Math.max(opening - 16, 0), opening));
    const fateOf = (id: PhaseId): Fate | undefined =>
      isOld && renumbering.shipped.has(id) ? undefined : renumbering.fates.get(id);
    const own = mentionEdits(mention, renumbering, fateOf);
    if (!own) dangling.add(line);
    for (const edit of own ?? markRemoved(mention))
      edits.push({ ...edit, start: edit.start + offset, end: edit.end + offset });
  }
  return { edits, dangling: [...dangling] };
}

/** Undefined if nothing is left of what the mention names. A range closes up around a removed end. */
function mentionEdits(
  { first, last, text, word }: Mention,
  { survivors, spelling }: Renumbering,
  fateOf: (id: PhaseId) => Fate | undefined,
): Edit[] | undefined {
  const isGone = (id: PhaseId): boolean => fateOf(id) !== undefined && !fateOf(id)?.to;
  const isInside = (id: PhaseId): boolean =>
    comparePhaseIds(first.id, id) <= 0 && comparePhaseIds(id, last.id) <= 0;
  if (first === last && isGone(first.id)) return undefined;
  const from = isGone(first.id) ? survivors.find(isInside) : first.id;
  const to = isGone(last.id) ? survivors.findLast(isInside) : last.id;
  if (!from || !to) return undefined;

  const model =
    first === last && text[first.end] === '-' && text[first.start - 1] !== '-'
      ? spelling.files
      : spelling.prose;
  const rewrite = (written: WrittenNumber, id: PhaseId): Edit[] => {
    const number = respelled(
      written.number,
      fateOf(id)?.to ?? id,
      /^0\d/.test(first.number) ? first.number : model,
    );
    return number === written.number ? [] : [replace(written, number)];
  };
  if (first === last) return rewrite(first, from);
  if (from !== to) return [...rewrite(first, from), ...rewrite(last, to)];
  const isAlone =
    word && text[word.end - 1] === 's' && !/^(?:,| and) [\d]/.test(text.slice(last.end, last.end + 6));
  return [
    ...(isAlone ? [remove({ start: word.end - 1, end: word.end })] : []),
    ...rewrite(first, from),
    remove({ start: first.end, end: last.end }),
  ];
}

/** A path or a link is left whole: it leads nowhere now, and so cannot be taken for another phase's. */
function markRemoved({ text, start, end }: Mention): Edit[] {
  const nameEnd = end + (matchAt(REST_OF_NAME, text, end)?.[0].length ?? 0);
  const isPath = nameEnd > end && /[/\\-]/.test(text.charAt(start - 1) + text.charAt(nameEnd));
  return isPath ? [] : [insert(nameEnd, REMOVED_MARK)];
}
