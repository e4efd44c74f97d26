// Puts a project's folder in front of the user.
import { PanError } from '../../../error';
import { openInBrowser } from '../../../platform/browser';
import type { Place } from '../../../platform/environment';
import { exists } from '../../../platform/files';
import { runInForeground } from '../../../platform/processes/foreground';
import { findOnPath } from '../../../platform/processes/search-path';
import { isTerminal } from '../../../platform/streams';
import { splitShellWords } from '../../../text/shell-words';

const EDITORS = ['code', 'cursor', 'zed', 'subl'];

/** A program that takes over the terminal would hang a script or an agent. */
export const isPersonThere = (): boolean => isTerminal('stdin') && isTerminal('stdout');

/** False if it needs a terminal and there is none. */
export function openFolder(place: Place, how: 'editor' | 'folder' | 'terminal'): boolean {
  const { dir, env } = place;
  if (how !== 'folder' && !isPersonThere()) return false;
  const editor = env.VISUAL || env.EDITOR || EDITORS.find((name) => findOnPath(env, name)) || '';
  const [program = '', ...args]: readonly string[] =
    how === 'editor'
      ? [...(exists(editor) ? [editor] : splitShellWords(editor)), dir]
      : [env.SHELL || env.ComSpec || 'sh'];
  const opened =
    how === 'folder'
      ? openInBrowser({ dir, env: { ...env, BROWSER: undefined } }, dir)
      : (how === 'terminal' || editor !== '') &&
        runInForeground(place, [findOnPath(env, program) ?? program, ...args]);
  if (opened) return true;
  throw new PanError('not_opened', `Nothing could be started to open ${dir}.`, {
    remedy: {
      editor: 'Set VISUAL or EDITOR to your editor.',
      terminal: 'Set SHELL.',
      folder: 'Open it yourself.',
    }[how],
  });
}
