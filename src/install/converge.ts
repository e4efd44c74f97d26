// Install, upgrade and uninstall are this one step: from the manifest and the disk to what is desired.
import { ENGINE_FOLDER } from '../hosts/rendering';
import { timestamp } from '../platform/clock';
import { jsonFileText } from '../text/data';
import { normalized } from '../text/lines';
import { convergeFiles, emptyFoldersAbove, pruneFoldersAbove } from './converge-files';
import { type Desired, instructionBlocks, type Layout } from './desired';
import { removeEarlierCalls, setAsideEarlierEngine, siblingHashes } from './earlier';
import { EARLIER_FORMAT, type Manifest, MANIFEST_FILE, MANIFEST_FORMAT, readManifest } from './manifest';
import { INSTALLED_PACKS } from './package';
import type { HostFolder } from './site';
import { UsersFiles } from './users-files';

/** The part of a manifest that says how the install was made. */
export type Facts = Layout & Pick<Manifest, 'version' | 'folder' | 'origin' | 'standalone'>;

export interface Converged {
  readonly kept_edits: readonly string[];
  readonly saved_edits: readonly string[];
  readonly warnings: readonly string[];
}

const isShared = (path: string): boolean => path.startsWith('..');

/** Without `facts` no manifest is left, which makes it an uninstall. */
export function converge(folder: HostFolder, desired: Desired, facts: Facts | undefined): Converged {
  const before = readManifest(folder);
  const isEarlier = before?.format === EARLIER_FORMAT;
  const others = (folder.site.scope === 'local' ? folder.others() : []).flatMap(
    (other) => readManifest(other) ?? [],
  );
  const users = new UsersFiles(folder, { ...before?.found_empty });
  // Whichever host is the last to leave a shared file has to know what the first one found.
  for (const { file } of desired.blocks)
    if (isShared(file) && others.some(({ found_empty }) => file in found_empty)) users.foundEmpty[file] = '';
  if (!before)
    for (const path of emptyFoldersAbove(folder, Object.keys(desired.files))) users.foundEmpty[path] = '';

  const setAside = before ? [] : setAsideEarlierEngine(folder);
  const files = convergeFiles(folder, before, desired.files, new Set(isEarlier ? siblingHashes(folder) : []));
  const retired = Object.keys(before?.files ?? {}).filter((path) => !Object.hasOwn(desired.files, path));
  if (retired.some((path) => path.startsWith(`${ENGINE_FOLDER}/dist/`)) && !folder.isLink(INSTALLED_PACKS)) {
    const packs = folder.names(INSTALLED_PACKS).map((name) => `${INSTALLED_PACKS}/${name}`);
    for (const path of packs) folder.remove(path);
    pruneFoldersAbove(folder, packs);
  }
  if (isEarlier) removeEarlierCalls(folder, users, retired);
  const settings = users.convergeSettings(before?.settings ?? [], desired.settings);
  const blocks = users.convergeBlocks(
    isEarlier ? instructionBlocks(folder, before).map(({ file }) => file) : (before?.blocks ?? []),
    desired.blocks,
    others.flatMap((other) => other.blocks.filter(isShared)),
  );

  const owned = { files: files.hashes, settings, blocks, found_empty: users.foundEmpty };
  // What could not be taken out stays listed, so that the next uninstall can finish.
  const remaining =
    facts ??
    (before && settings.length > 0 ? { ...before, unified: false, shared_engine: false } : undefined);
  if (remaining)
    writeManifest(folder, {
      ...remaining,
      format: MANIFEST_FORMAT,
      timestamp: before?.timestamp ?? '',
      ...owned,
    });
  else folder.remove(MANIFEST_FILE);
  pruneFoldersAbove(
    folder,
    [
      ...retired,
      ...(isEarlier ? folder.target.settingsFiles : []),
      ...(before?.settings ?? []).map(({ file }) => file),
      MANIFEST_FILE,
    ],
    users.foundEmpty,
  );

  const inTheWay = (path: string): string =>
    `${folder.shown(path)} is not PAN's, so it was left alone. Rename or delete it, then run this again.`;
  return {
    kept_edits: files.kept.map((path) => folder.shown(path)),
    saved_edits: files.saved.map((path) => folder.shown(path)),
    warnings: [...setAside, ...files.foreign.map(inTheWay), ...users.warnings],
  };
}

/** The time moves only when something else does, so that a second install changes nothing. */
function writeManifest(folder: HostFolder, manifest: Manifest): void {
  if (jsonFileText(manifest) !== normalized(folder.text(MANIFEST_FILE) ?? ''))
    folder.write(MANIFEST_FILE, jsonFileText({ ...manifest, timestamp: timestamp() }));
}
