// What a project takes on the disk, and how much of that its tools would make again.
import { orDamage, PanError } from '../../../error';
import type { Place } from '../../../platform/environment';
import { fileFacts, listFolder } from '../../../platform/files';
import { findRepository, gitRecords } from './repository';

/** Folders that only a tool fills. */
export const REGENERATED =
  /^(?:node_modules|\.?venv|__pycache__|\.(?:next|nuxt|svelte-kit|turbo|gradle|tox|dart_tool|(?:pytest|mypy|ruff)_cache))$/;
/** These may be someone's work, unless git ignores them. */
const OUTPUT = /^(?:dist|build|out|target|coverage|vendor|obj|_build|deps|Pods|\.build)$/;

export interface Usage {
  readonly bytes: number;
  readonly regenerable_bytes: number;
  readonly regenerable: readonly { path: string; bytes: number }[];
  readonly unreadable: readonly string[];
}

/** Links are not followed, and the folders in `others` are counted elsewhere. */
export function measureFolder(
  dir: string,
  isRegenerable: (path: string, name: string) => boolean,
  others: ReadonlySet<string> = new Set(),
): Usage {
  const [regenerable, unreadable] = [[] as { path: string; bytes: number }[], [] as string[]];
  const sizeOf = (folder: string, isInside: boolean): number => {
    const size = orDamage(() =>
      listFolder(`${dir}/${folder}`).reduce((sum, { name, kind }) => {
        const path = folder + name;
        if (kind !== 'folder') return sum + (fileFacts(`${dir}/${path}`, false)?.size ?? 0);
        if (others.has(path)) return sum;
        const counts = !isInside && isRegenerable(path, name);
        const bytes = sizeOf(`${path}/`, isInside || counts);
        if (counts) regenerable.push({ path, bytes });
        return sum + bytes;
      }, 0),
    );
    if (size instanceof PanError) unreadable.push(folder || '.');
    return size instanceof PanError ? 0 : size;
  };
  const bytes = sizeOf('', false);
  regenerable.sort((a, b) => b.bytes - a.bytes);
  return {
    bytes,
    regenerable_bytes: regenerable.reduce((sum, each) => sum + each.bytes, 0),
    regenerable,
    unreadable,
  };
}

export async function measureProject(place: Place, others: ReadonlySet<string>): Promise<Usage> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const ignored = findRepository(place) && new Set(await gitRecords(place, args));
  const isRegenerable = (path: string, name: string): boolean =>
    ignored
      ? ignored.has(`${path}/`) && (REGENERATED.test(name) || OUTPUT.test(name))
      : REGENERATED.test(name);
  return measureFolder(place.dir, isRegenerable, others);
}
