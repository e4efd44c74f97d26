import { delimiter, join } from 'node:path';
import { type Environment, onWindows } from '../environment';
import { fileFacts, tolerating } from '../files';

/** The file that a shell would run for `program`. */
export function findOnPath(env: Environment, program: string): string | undefined {
  const endings = onWindows ? (env.PATHEXT ?? '.EXE;.CMD').split(';') : [''];
  return (env.PATH ?? env.Path ?? '')
    .split(delimiter)
    .filter(Boolean)
    .flatMap((folder) => endings.map((ending) => join(folder, program + ending)))
    .find((file) => tolerating(['EACCES', 'ELOOP'], () => fileFacts(file))?.kind === 'file');
}
