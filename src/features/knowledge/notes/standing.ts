// Where each note stands: whether its grounds hold, and which paths call for it.
import { PanError } from '../../../error';
import { fits } from '../../../platform/wildcards';
import type { ReadContext } from '../../../verb/context';
import { type CheckResult, runCheck } from './checks';
import { type Note, readNotes } from './ledger';

export interface CheckedNote extends Note {
  readonly results: readonly CheckResult[];
  /** Why its grounds fail, if they do. */
  readonly failure: string | undefined;
}

export function notesOf({ tree, env, notify }: Pick<ReadContext, 'tree' | 'env' | 'notify'>): Note[] {
  const { notes, problems } = readNotes(tree, env);
  for (const problem of problems) notify(problem);
  return notes;
}

export function requireNote(notes: readonly Note[], typed: string): Note {
  const note = notes.find(({ id }) => [id, id.slice('n_'.length)].includes(typed.toLowerCase()));
  if (note) return note;
  throw new PanError('note_not_found', `There is no note ${typed}.`, {
    remedy: 'Run "pan-tools notes list --all --raw" to see them.',
  });
}

export function checked(dir: string, note: Note): CheckedNote {
  const results = note.checks.map((check) => runCheck(dir, check));
  return { ...note, results, failure: results.find(({ result }) => result === 'fail')?.detail ?? undefined };
}

/** A pin covers all that lies below it. `*` stands for part of a name, and `**` for any folders. */
function covers(pin: string, path: string): boolean {
  const names = path.split('/').filter((name) => name && name !== '.');
  // How many of the names the pin's parts so far may have used up.
  let reached = [0];
  for (const part of pin.split('/')) {
    reached =
      part === '**'
        ? [...names.keys(), names.length].filter((count) => count >= (reached[0] ?? Infinity))
        : reached.filter((at) => at < names.length && fits(names[at] ?? '', part)).map((at) => at + 1);
  }
  return reached.length > 0;
}

/** A bare pattern such as `*.sql` holds in every folder, as it does in .gitignore. */
export function isPinnedTo({ paths: pins }: Note, paths: readonly string[]): boolean {
  const folded = (path: string): string => path.replaceAll('\\', '/').normalize('NFC').toLowerCase();
  return pins
    .map((pin) => (pin.includes('*') && !pin.includes('/') ? `**/${pin}` : pin))
    .some((pin) => paths.some((path) => covers(folded(pin), folded(path))));
}
