// Writes the packs that the loader reads. They are a cache, so a folder that cannot be written only costs time.
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Place } from './environment';
import { ifTheDiskAllows, replaceFile } from './files';

/** Below the engine's folder. */
export const PACKS_FOLDER = 'dist/packs';

/** A pack is this as one line of JSON, the source, and then V8's code, which another version of Node refuses. */
export interface Header {
  readonly stamp: string;
  readonly numbers: Record<string, number>;
  readonly sourceLength: number;
}

type Pack = Omit<Header, 'sourceLength'> & { readonly source: string; readonly compiled?: Buffer };

/** About half a megabyte each, and more kinds of call than a whole phase makes. */
const MOST_PACKS = 32;

/** For running an engine only to see that it works. */
export function leavingNoPacks(place: Place): Place {
  return { ...place, env: { ...place.env, NODE_DISABLE_COMPILE_CACHE: '1' } };
}

export function keepPack(path: string, { source, compiled, ...rest }: Pack): void {
  const folder = dirname(path);
  const header: Header = { ...rest, sourceLength: source.length };
  const parts = [Buffer.from(`${JSON.stringify(header)}\n${source}`), ...(compiled ? [compiled] : [])];
  ifTheDiskAllows(() => {
    if (mkdirSync(folder, { recursive: true })) writeFileSync(join(folder, '.gitignore'), '*\n');
    // V8 trusts its code's bytes, so they reach the disk before they get their name.
    replaceFile(path, Buffer.concat(parts), { flush: compiled !== undefined });
    const newestFirst = readdirSync(folder)
      .filter((name) => name !== '.gitignore')
      .map((name) => ({ file: join(folder, name), written: statSync(join(folder, name)).mtimeMs }))
      .sort((a, b) => b.written - a.written);
    for (const { file } of newestFirst.slice(MOST_PACKS)) rmSync(file);
  });
}
