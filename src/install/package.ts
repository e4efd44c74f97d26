// The copy of PAN that is being installed, read once for all hosts.
import { join } from 'node:path';
import { type Prompts, readPrompts } from '../content/render';
import { readSettings } from '../hosts/configuration';
import type { Files } from '../hosts/host';
import { MCP_LAUNCHER, MCP_SCRIPT } from '../hosts/mcp';
import { ENGINE_FOLDER, ENGINE_SCRIPT } from '../hosts/rendering';
import { listFolder, readText } from '../platform/files';
import { PACKS_FOLDER } from '../platform/packs';
import { asText, jsonFileText, valueAt } from '../text/data';
import { normalized } from '../text/lines';

export interface Package {
  readonly version: string;
  readonly prompts: Prompts;
  /** By path in the engine's folder. */
  readonly engine: Files;
}

const ENGINE_FOLDERS = ['dist', 'hooks', 'workflows', 'references', 'templates', 'learnings/universal'];

/** What an installed engine writes for itself, by its path in a host's folder. */
export const INSTALLED_PACKS = `${ENGINE_FOLDER}/${PACKS_FOLDER}`;

export function versionIn(packageDir: string): string | undefined {
  return asText(valueAt(readSettings(join(packageDir, 'package.json')), ['version']));
}

export function readPackage(dir: string): Package {
  const below = (folder: string): string[] =>
    (folder === PACKS_FOLDER ? [] : listFolder(join(dir, folder))).flatMap(({ name, kind }) =>
      kind === 'folder' ? below(`${folder}/${name}`) : `${folder}/${name}`,
    );
  const paths = [ENGINE_SCRIPT, 'bin/unbuilt.cjs', ...ENGINE_FOLDERS.flatMap(below)];
  const textOf = (path: string): string => normalized(readText(join(dir, path)) ?? '');
  return {
    version: versionIn(dir) ?? 'unknown',
    prompts: readPrompts(dir),
    engine: {
      ...Object.fromEntries(paths.map((path) => [path, textOf(path)])),
      [MCP_SCRIPT]: textOf(MCP_LAUNCHER),
    },
  };
}

/** What makes a folder an engine, whatever module type the project around it has. */
export function engineIdentity(version: string): Files {
  return {
    VERSION: `${version}\n`,
    'package.json': jsonFileText({ name: 'pan-wizard', version, private: true, type: 'commonjs' }),
    // The name that a shell finds on the PATH.
    'bin/pan-tools': "#!/usr/bin/env node\nrequire('./pan-tools.cjs');\n",
  };
}

export function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}
