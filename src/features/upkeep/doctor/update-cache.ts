// What the source of the running install last said its version was. One file for each source, in PAN's home folder.
import { dirname, join } from 'node:path';
import { numberAt, stringAt } from '../../../hosts/hooks/payload';
import type { Origin } from '../../../install/origin';
import { DAY_MS, nowMs } from '../../../platform/clock';
import { type Environment, panHome } from '../../../platform/environment';
import { replaceFile, textOfFile } from '../../../platform/files';
import { sha256 } from '../../../platform/hash';
import { launcherHome } from '../../../platform/installed';
import { panVersion } from '../../../platform/version';
import { type DataRecord, tryJsonRecord } from '../../../text/data';
import { compareReleases } from '../../../text/versions';

const FORMAT = 1;
const FRESH_MS = DAY_MS;
const VERSION = /^\d+\.\d+\.\d+(?:-[\w.-]{1,40})?$/;

/** Undefined in a checkout, and in a team's install from a folder, which names no source. */
export function ownOrigin(): Origin | undefined {
  return tryJsonRecord(textOfFile(join(dirname(launcherHome()), 'pan-file-manifest.json')))?.origin as
    | Origin
    | undefined;
}

const cacheFile = (env: Environment, origin: Origin): string =>
  join(panHome(env), 'updates', `${sha256(JSON.stringify(origin)).slice(0, 16)}.json`);
const cached = (env: Environment, origin: Origin): DataRecord | undefined =>
  tryJsonRecord(textOfFile(cacheFile(env, origin)));

export function storeVersion(env: Environment, origin: Origin, version: string | undefined): void {
  replaceFile(cacheFile(env, origin), `${JSON.stringify({ v: FORMAT, checked_at: nowMs(), version })}\n`);
}

/** True once a day. The time is stored before the asking, so a source that is down is not asked at every start. */
export function claimUpdateCheck(env: Environment): boolean {
  const origin = ownOrigin();
  const last = origin && cached(env, origin);
  if (!origin || Math.abs(nowMs() - (numberAt(last, 'checked_at') ?? 0)) < FRESH_MS) return false;
  storeVersion(env, origin, stringAt(last, 'version'));
  return true;
}

/** What a source says is shown to the user, so anything but a plain version is no update. */
export function isNewer(version: string, than: string): boolean {
  return VERSION.test(version) && VERSION.test(than) && compareReleases(version, than) > 0;
}

/** The source's version, if it is newer than this one. */
export function knownUpdate(env: Environment): string | undefined {
  const origin = ownOrigin();
  const version = origin && stringAt(cached(env, origin), 'version');
  return version && isNewer(version, panVersion()) ? version : undefined;
}
