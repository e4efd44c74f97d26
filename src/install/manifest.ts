// The record of what an install put in place. Nothing that it does not list is ever removed.
import { PanError } from '../error';
import type { Setting } from '../hosts/host';
import { ENGINE_FOLDER } from '../hosts/rendering';
import { pathWithin } from '../platform/files';
import { sha256 } from '../platform/hash';
import { isRecord, tryJson } from '../text/data';
import { normalized } from '../text/lines';
import { tryParse } from '../text/settings-syntax';
import type { Origin } from './origin';
import type { HostFolder } from './site';

export const MANIFEST_FILE = 'pan-file-manifest.json';
export const MANIFEST_FORMAT = 1;
/** The earlier PAN's manifest names no format, and holds only `version`, `timestamp` and `files`. */
export const EARLIER_FORMAT = 0;

/** A path that cannot lead out of the host's folder. Resolving each of a manifest's hundreds would be slow. */
const PLAINLY_INSIDE = /^\w(?![^]*\.\.)/;

export interface Manifest {
  readonly format: number;
  readonly version: string;
  readonly timestamp: string;
  /** Where the host's folder was. Absent when the files hold no absolute path. */
  readonly folder?: string;
  readonly origin?: Origin;
  readonly team: boolean;
  /** The commands are skills in .agents/. */
  readonly unified: boolean;
  /** This folder's launchers hand over to the engine in .agents/. */
  readonly shared_engine: boolean;
  /** The user declined the MCP server, which holds for upgrades too. */
  readonly without_mcp?: true;
  /** The shared tree was asked for by itself, so it outlives the hosts that use it. */
  readonly standalone?: boolean;
  /** The SHA-256 of each file as PAN wrote it. */
  readonly files: Readonly<Record<string, string>>;
  readonly settings: readonly Setting[];
  /** The files that hold our fenced section. */
  readonly blocks: readonly string[];
  /** The folders, files and lists that were there but empty, with their text, so that an uninstall leaves them. */
  readonly found_empty: Readonly<Record<string, string>>;
}

export function readManifest(folder: HostFolder): Manifest | undefined {
  const text = folder.text(MANIFEST_FILE);
  if (text === undefined) return undefined;
  const refuse = (problem: string, remedy: string): never => {
    throw new PanError('manifest_unreadable', `${folder.shown(MANIFEST_FILE)} ${problem}.`, { remedy });
  };
  const damaged = (): never =>
    refuse('is damaged', 'Restore or delete that file, and run the installer again.');
  // Only one that was edited by hand needs the slow, tolerant parser.
  const stored = tryJson(text) ?? tryParse(MANIFEST_FILE, text);
  if (!isRecord(stored) || !isRecord(stored.files)) return damaged();
  const paths = Object.keys(stored.files);
  const manifest = {
    format: EARLIER_FORMAT,
    team: false,
    unified: paths.some((path) => path.includes(`.agents/${ENGINE_FOLDER}/`)),
    shared_engine: false,
    settings: [],
    blocks: stored.format === undefined && folder.site.scope === 'local' ? ['../AGENTS.md'] : [],
    found_empty: {},
    ...stored,
  } as unknown as Manifest;
  if (manifest.format > MANIFEST_FORMAT)
    refuse('was written by a newer PAN', 'Use the installer of that version.');
  if (!isWellFormed(manifest)) damaged();
  const homes = [folder.dir, folder.shared().dir];
  const stray = paths
    .filter((path) => !PLAINLY_INSIDE.test(path))
    .find((path) => homes.every((home) => !pathWithin(home, folder.absolute(path))));
  if (stray !== undefined) refuse(`lists ${stray}, which is outside the host's folder`, 'Remove that entry.');
  return manifest;
}

function isWellFormed({
  settings,
  blocks,
  found_empty,
}: Record<'settings' | 'blocks' | 'found_empty', unknown>): boolean {
  const isSetting = (entry: unknown): boolean =>
    isRecord(entry) && typeof entry.file === 'string' && Array.isArray(entry.path);
  return (
    Array.isArray(settings) &&
    settings.every(isSetting) &&
    Array.isArray(blocks) &&
    blocks.every((file) => typeof file === 'string') &&
    isRecord(found_empty)
  );
}

/** Git may have changed the line endings of a file that a team commits, which is no edit. */
export function isPristine(text: string, hash: string | undefined): boolean {
  return hash !== undefined && (sha256(text) === hash || sha256(normalized(text)) === hash);
}
