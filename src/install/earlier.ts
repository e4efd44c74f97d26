// What the earlier PAN put in place without listing it in a manifest.
import { basename } from 'node:path';
import { MCP_ROOT_FILE, MCP_SCRIPT } from '../hosts/mcp';
import { ENGINE_FOLDER } from '../hosts/rendering';
import { RECORD_FILE } from '../hosts/served';
import { PATCHES_FOLDER } from './patches';
import type { HostFolder } from './site';
import type { UsersFiles } from './users-files';

const SERVER = `${ENGINE_FOLDER}/${MCP_SCRIPT}`;
const SET_ASIDE = `${PATCHES_FOLDER}/earlier-engine`;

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
