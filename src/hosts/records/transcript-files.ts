import { join } from 'node:path';
import { listFolder } from '../../platform/files';

/** The transcripts in a folder, and in those below it to `depth`. */
export function transcriptsIn(folder: string, depth = 0): string[] {
  return listFolder(folder).flatMap(({ name, kind }) => {
    if (name.endsWith('.jsonl')) return kind === 'folder' ? [] : [join(folder, name)];
    return kind !== 'file' && depth > 0 ? transcriptsIn(join(folder, name), depth - 1) : [];
  });
}
