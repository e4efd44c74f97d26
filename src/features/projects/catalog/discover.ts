// Finds the projects below a folder.
import { join } from 'node:path';
import { systemCode } from '../../../error';
import { DEFAULT_TREE } from '../../../planning/root';
import { fileFacts, listFolder, pathWithin, realPath } from '../../../platform/files';
import { isManifest } from '../stack/toolchains';
import { gitEntryIn } from './repository';

export interface Problem {
  /** A folder, a project or a service. */
  readonly item: string;
  readonly message: string;
}

const NOT_THE_USERS = /^(?:\..*|node_modules|vendor|venv|target|Pods|site-packages|Library|AppData)$/;
const LOOP = 'This link leads in a circle.';
const CAUSES: Readonly<Record<string, string>> = { ELOOP: LOOP, EACCES: 'It may not be read.' };

/** Inside a project only a repository of its own is another project; a manifest there is one of its packages. */
export function discover(root: string, depth: number): { folders: string[]; problems: Problem[] } {
  const [folders, problems, visited] = [[] as string[], [] as Problem[], new Set([root])];
  // Level by level, so that a folder with two ways to it is reached by the shorter.
  const queue = [{ dir: root, level: 0, inProject: false }];
  const guarded = (item: string, action: () => void): void => {
    try {
      action();
    } catch (error) {
      const code = systemCode(error);
      if (!code) throw error;
      problems.push({ item, message: CAUSES[code] ?? `It cannot be read (${code}).` });
    }
  };
  for (const { dir, level, inProject } of queue)
    guarded(dir, () => {
      const entries = listFolder(dir);
      const git = entries.some(({ name }) => name === '.git') ? gitEntryIn(dir) : undefined;
      const isProject = inProject
        ? git === 'folder'
        : git !== undefined || entries.some(({ name }) => name === DEFAULT_TREE || isManifest(name));
      if (isProject) folders.push(dir);
      const enter = (child: string): void => {
        if (!visited.has(child))
          queue.push({ dir: child, level: level + 1, inProject: inProject || isProject });
        visited.add(child);
      };
      for (const { name, kind } of level < depth ? entries : []) {
        const path = join(dir, name);
        if (kind === 'file' || NOT_THE_USERS.test(name)) continue;
        if (kind === 'folder') enter(path);
        else if (!inProject && !isProject)
          guarded(path, () => {
            if (fileFacts(path)?.kind !== 'folder') return;
            if (pathWithin(realPath(path), dir) === undefined) enter(realPath(path));
            else problems.push({ item: path, message: LOOP });
          });
      }
    });
  return { folders: folders.sort(), problems };
}
