// What the earlier PAN put in place, and its manifests leave out or have wrong.
import { basename } from 'node:path';
import { unlessDamaged } from '../error';
import { MCP_ROOT_FILE, MCP_SCRIPT } from '../hosts/mcp';
import { ENGINE_FOLDER } from '../hosts/rendering';
import { RECORD_FILE } from '../hosts/served';
import { readManifest } from './manifest';
import { PATCHES_FOLDER } from './patches';
import type { HostFolder } from './site';
import type { UsersFiles } from './users-files';

const SERVER = `${ENGINE_FOLDER}/${MCP_SCRIPT}`;
const SET_ASIDE = `${PATCHES_FOLDER}/earlier-engine`;

/** It wrote a shared file anew for each host, so only the last host's manifest has that file's hash. */
export function siblingHashes(folder: HostFolder): string[] {
  return folder
    .others()
    .flatMap((other) => Object.values(unlessDamaged(() => readManifest(other))?.files ?? {}));
}

/** Its hooks, status line and server are known by the scripts that they run. */
export function removeEarlierCalls(folder: HostFolder, users: UsersFiles, retired: readonly string[]): void {
  // Its server had the same path as ours, but a registration that we could not later take out.
  const scripts = [...retired.filter((path) => /\/.*\.c?js$/.test(path)), SERVER];
  users.removeCallsTo(scripts, folder.target.settingsFiles);
  // The server in the project's own file may be another host's, and already ours.
  if (folder.site.scope === 'local')
    users.removeCallsTo([`${basename(folder.dir)}/${SERVER}`], [MCP_ROOT_FILE]);
}

/**
 * For a folder without a manifest, as the one in .agents/ was. Nothing tells which of the engine's files were
 * edited, so all are kept, but not as edits to be put back. Returns what to tell the user.
 */
export function setAsideEarlierEngine(folder: HostFolder): string[] {
  const has = (name: string): boolean => folder.kind(`${ENGINE_FOLDER}/${name}`) !== undefined;
  if (!has('VERSION') || has(RECORD_FILE) || has('dist') || folder.isLink(ENGINE_FOLDER)) return [];
  let place = SET_ASIDE;
  for (let copy = 2; folder.kind(place); copy++) place = `${SET_ASIDE}-${copy}`;
  folder.move(ENGINE_FOLDER, place);
  return [
    `The earlier PAN's engine was moved to ${folder.shown(place)}. Delete that once you have taken out any edits of yours.`,
  ];
}
