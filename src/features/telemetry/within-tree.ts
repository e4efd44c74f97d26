import { join } from 'node:path';
import { PanError } from '../../error';
import type { Tree } from '../../planning/tree';
import { fileFacts, pathWithin, realPath } from '../../platform/files';

/** The full path of a file to append to. A hook writes unasked, and a clone may hold links. */
export function withinTree({ root }: Tree, path: string): string {
  const file = join(root.projectDir, path);
  const isInside = pathWithin(realPath(join(root.projectDir, root.treeDir)), realPath(file)) !== undefined;
  if (isInside && fileFacts(file, false)?.kind !== 'link') return file;
  throw new PanError(
    'path_outside_project',
    `${path} is a link, or lies behind one that leaves the planning folder.`,
    {
      remedy: 'Remove that link.',
    },
  );
}
