// An install as it is on the disk, against its manifest.
import { ENGINE_FOLDER } from '../hosts/rendering';
import { tryParse } from '../text/settings-syntax';
import { isPristine, type Manifest } from './manifest';
import { INSTALLED_PACKS } from './package';
import { findSetting } from './settings';
import type { HostFolder } from './site';

export interface Inspection {
  readonly missing: readonly string[];
  readonly modified: readonly string[];
  /** In the engine's folder, but not in the manifest. */
  readonly orphaned: readonly string[];
  /** The user's files from which a setting of ours has gone. */
  readonly unset: readonly string[];
}

export function inspect(folder: HostFolder, { files, settings }: Manifest): Inspection {
  const below = (path: string): string[] =>
    folder.kind(path) === 'file' ? [path] : folder.names(path).flatMap((name) => below(`${path}/${name}`));
  const found = Object.entries(files).map(([path, hash]) => ({ path, hash, text: folder.roughText(path) }));
  const unset = settings.filter(
    (setting) => !findSetting(tryParse(setting.file, folder.roughText(setting.file) ?? ''), setting),
  );
  return {
    missing: found.filter(({ text }) => text === undefined).map(({ path }) => path),
    modified: found
      .filter(({ text, hash }) => text !== undefined && !isPristine(text, hash))
      .map(({ path }) => path),
    orphaned: below(ENGINE_FOLDER).filter(
      (path) => !Object.hasOwn(files, path) && !path.startsWith(`${INSTALLED_PACKS}/`),
    ),
    unset: [...new Set(unset.map(({ file }) => file))],
  };
}

const COMMAND_FILE = /^(?:commands\/pan[/-]|skills\/pan-)([\w-]+)(?:\/SKILL)?\.\w+$/;
const AGENT_FILE = /^agents\/([\w-]+)\./;

/** The commands, by neutral name, and the agents that a manifest lists, each with its file. */
export function promptsIn({ files }: Manifest): Record<'commands' | 'agents', Map<string, string>> {
  const named = (pattern: RegExp): Map<string, string> =>
    new Map(
      Object.keys(files).flatMap(
        (path) =>
          pattern
            .exec(path)
            ?.slice(1)
            .map((name) => [name, path] as const) ?? [],
      ),
    );
  return { commands: named(COMMAND_FILE), agents: named(AGENT_FILE) };
}
