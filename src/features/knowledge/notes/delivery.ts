// The text in which approved notes reach a model. A note travels whole or not at all, and what stays behind is named.
import { spell, terminalCall } from '../../../content/spelling';
import { orDamage, PanError } from '../../../error';
import type { Tree } from '../../../planning/tree';
import type { Environment } from '../../../platform/environment';
import { clipped } from '../../../text/columns';
import { counted } from '../../../text/wording';
import { redact } from '../../repo/redaction';
import { characterCount } from '../others-text';
import { isPinned, LIMITS, type Note, readNotes } from './ledger';
import { checked, type CheckedNote, isPinnedTo } from './standing';

/** In characters. Hosts cut a hook's text at about 10,000. */
export const MAX_DELIVERY = 6500;
/** For the opening, and the lines that say what is missing. */
const RESERVED = 1500;
const MAX_LISTING = 300;

const listing = (names: readonly string[]): string => clipped([...new Set(names)].join(', '), MAX_LISTING);

function noteLine({ text, paths, results }: CheckedNote, env: Environment): string {
  const unknown = results.filter(({ result }) => result === 'unknown').map(({ check }) => check);
  const scope = paths.length > 0 ? `For ${listing(paths)}: ` : '';
  return `- ${scope}${redact(text, env)}${unknown.length > 0 ? ` (Could not be checked: ${listing(unknown)}.)` : ''}`;
}

/** A merge can leave more general notes than an approval would have let in. */
function linesFor(tree: Tree, env: Environment, wanted: readonly Note[]): string[] {
  const notes = wanted.map((note) => checked(tree.root.projectDir, note));
  const [lines, leftOut] = [[] as string[], [] as string[]];
  const room = { all: MAX_DELIVERY - RESERVED, general: LIMITS.general as number };
  for (const note of notes.filter(({ failure }) => !failure)) {
    const line = noteLine(note, env);
    const [all, general] = [characterCount(line) + 1, isPinned(note) ? 0 : characterCount(note.text)];
    if (all > room.all || general > room.general) {
      leftOut.push(note.id);
      continue;
    }
    lines.push(line);
    room.all -= all;
    room.general -= general;
  }
  const withheld = notes.filter(({ failure }) => failure).map(({ id }) => id);
  if (leftOut.length > 0)
    lines.push(spell(`No room for ${listing(leftOut)}. Read each with \`pan-tools notes list <id> --raw\`.`));
  if (withheld.length > 0)
    lines.push(
      spell(
        `Withheld, since their grounds no longer hold: ${listing(withheld)}. The user can see why with \`pan-tools notes check\`.`,
      ),
    );
  return lines;
}

/** For a session's start and a brief: the general notes, those pinned to `paths`, and where the others wait. */
export function openingNotes(tree: Tree, env: Environment, paths: readonly string[] = []): string[] {
  const read = orDamage(() => readNotes(tree, env));
  if (read instanceof PanError) return [`The notes cannot be read, so tell the user: ${read.message}`];
  const approved = read.notes.filter(({ status }) => status === 'approved');
  const wanted = [
    ...approved.filter((note) => !isPinned(note)),
    ...approved.filter((note) => isPinnedTo(note, paths)),
  ];
  const elsewhere = approved.filter((note) => !wanted.includes(note)).flatMap((note) => note.paths);
  const unconfirmed = read.notes.filter(({ status }) => status === 'unconfirmed').length;
  const remarks = [
    elsewhere.length > 0 &&
      `Notes are pinned to ${listing(elsewhere)}. Before you plan or make a change there, run ${spell('`pan-tools notes list --path <file> --raw`')}.`,
    unconfirmed > 0 &&
      `Not given: ${counted(unconfirmed, 'note')} that this user has yet to confirm with \`${terminalCall('notes approve')}\`.`,
    read.problems.length > 0 && spell('Part of the notes is damaged; `pan-tools notes check` says where.'),
  ];
  return [...linesFor(tree, env, wanted), ...remarks.filter((remark) => remark !== false)];
}

/** `isNew` says whether this conversation has yet to hear of a note. */
export function pinnedNotes(
  tree: Tree,
  env: Environment,
  paths: readonly string[],
  isNew: (id: string) => boolean,
): string[] {
  const wanted = readNotes(tree, env).notes.filter(
    (note) => note.status === 'approved' && isPinnedTo(note, paths) && isNew(note.id),
  );
  return linesFor(tree, env, wanted);
}
