import { join } from 'node:path';
import { stringAt } from '../../../hosts/hooks/payload';
import type { Origin } from '../../../install/origin';
import { type Environment, panHome } from '../../../platform/environment';
import { makeFolder, textOfFile } from '../../../platform/files';
import { runPatiently } from '../../../platform/processes/patient-run';
import { npmCommand } from '../../../platform/processes/programs';
import { panVersion } from '../../../platform/version';
import { tryJsonRecord } from '../../../text/data';
import { isNewer, ownOrigin, storeVersion } from './update-cache';

const SECONDS = 60;

/** Unlike `update --check`, it installs nothing and runs none of the source's code: nobody has asked for it. */
function versionAt(origin: Origin, env: Environment): string | undefined {
  if (origin.kind === 'folder')
    return stringAt(tryJsonRecord(textOfFile(join(origin.path, 'package.json'))), 'version');
  const quiet = {
    ...env,
    GIT_TERMINAL_PROMPT: '0',
    GCM_INTERACTIVE: 'never',
    npm_config_update_notifier: 'false',
  };
  const view = [...npmCommand(), 'view', '--ignore-scripts', '--', origin.spec, 'version'];
  makeFolder(panHome(env));
  const { status, stdout } = runPatiently({ dir: panHome(env), env: quiet }, view, SECONDS);
  return status === 0 ? stdout.trim() : undefined;
}

/** Asks the source that the running install came from, and no other, and stores its answer. */
export function askForUpdate(env: Environment): string | undefined {
  const origin = ownOrigin();
  const version = origin && versionAt(origin, env);
  if (origin && version) storeVersion(env, origin, version);
  return version;
}

/** Null where there is no source to ask, as in a checkout, or it does not answer. */
export function latestVersion(env: Environment): { latest: string | null; update_available: boolean } {
  const latest = askForUpdate(env) ?? null;
  return { latest, update_available: latest !== null && isNewer(latest, panVersion()) };
}
