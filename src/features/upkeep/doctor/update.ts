// Fetches PAN from where an install came from, and runs that copy's installer over it.
import { join } from 'node:path';
import { PanError } from '../../../error';
import { HOSTS } from '../../../hosts/all';
import { findInstalls, notInstalled } from '../../../install/discovery';
import { readManifest } from '../../../install/manifest';
import type { Origin } from '../../../install/origin';
import { versionIn } from '../../../install/package';
import type { HostFolder } from '../../../install/site';
import { engineDir, nodeRuntime, type Place } from '../../../platform/environment';
import { exists } from '../../../platform/files';
import { runPatiently } from '../../../platform/processes/patient-run';
import { npmCommand } from '../../../platform/processes/programs';
import { inTemporaryFolder } from '../../../platform/temporary';

export interface Update {
  readonly source: string;
  readonly installed: string;
  readonly available: string;
  readonly updated: boolean;
  /** What the installer printed. */
  readonly report?: string;
}

export interface UpdateRequest {
  readonly check: boolean;
  readonly dryRun: boolean;
}

const SECONDS = 600;
// Hosts run the engine without asking, so no flag may name another source to run code from.
const USE_THE_INSTALLER =
  'Run the installer of the copy that you want. Later updates ask where that one came from.';
const sourceOf = (origin: Origin): string => (origin.kind === 'folder' ? origin.path : origin.spec);

/** Returns the folder of the package. */
function fetchInto(folder: string, origin: Origin, { env }: Place): string {
  const fail = (reason: string): never => {
    throw new PanError('source_unreachable', `PAN could not be fetched from ${sourceOf(origin)}: ${reason}`, {
      remedy: USE_THE_INSTALLER,
    });
  };
  if (origin.kind === 'package') {
    const args = [
      'install',
      '--prefix',
      folder,
      '--no-audit',
      '--no-fund',
      '--loglevel=error',
      '--',
      origin.spec,
    ];
    const { status, stderr } = runPatiently({ dir: folder, env }, [...npmCommand(), ...args], SECONDS);
    if (status !== 0) fail(stderr.trim().split('\n').slice(0, 3).join(' '));
  }
  const packageDir = origin.kind === 'folder' ? origin.path : join(folder, 'node_modules', 'pan-wizard');
  return exists(join(packageDir, 'bin', 'install.cjs')) ? packageDir : fail('there is no copy of PAN there.');
}

/** The installer remembers what is shared, so the shared folder needs naming only where it stands alone. */
function installerFlags(folders: readonly HostFolder[], { site }: HostFolder): string[] {
  if (site.override) return [`--${site.override.target.id}`, `--config-dir=${site.override.dir}`];
  const hosts = HOSTS.filter((host) =>
    folders.some((folder) => folder.site === site && folder.target === host),
  );
  return [...(hosts.length > 0 ? hosts.map(({ id }) => `--${id}`) : ['--unified-skills']), `--${site.scope}`];
}

function nearestInstall([folder]: readonly HostFolder[]): {
  folder: HostFolder;
  version: string;
  origin: Origin;
} {
  const manifest = folder && readManifest(folder);
  if (!folder || !manifest) throw notInstalled();
  if (manifest.origin) return { folder, version: manifest.version, origin: manifest.origin };
  throw new PanError('unknown_source', 'This install does not say where it came from.', {
    remedy: USE_THE_INSTALLER,
  });
}

function withPackage<T>(origin: Origin, place: Place, use: (packageDir: string) => T): T {
  return inTemporaryFolder((folder) => use(fetchInto(folder, origin, place)));
}

/** Returns what the installer printed. */
function runInstaller(place: Place, packageDir: string, origin: Origin, flags: readonly string[]): string {
  const installer = [nodeRuntime().path, join(packageDir, 'bin', 'install.cjs'), ...flags];
  const env = { ...place.env, PAN_ORIGIN: origin.kind === 'package' ? origin.spec : undefined };
  const { status, stdout, stderr } = runPatiently({ dir: place.dir, env }, installer, SECONDS);
  if (status === 0) return stdout;
  throw new PanError('install_failed', `The installer changed nothing. ${stderr.trim()}`, {
    remedy:
      "Mend that and run this again. If a host's sandbox is in the way, run it in a terminal of your own.",
  });
}

/** Updates every host that is installed beside the running engine. */
export function update(place: Place, { check, dryRun }: UpdateRequest): Update {
  const folders = findInstalls(place);
  const { folder, version, origin } = nearestInstall(folders);
  return withPackage(origin, place, (packageDir) => {
    const versions = {
      source: sourceOf(origin),
      installed: version,
      available: versionIn(packageDir) ?? 'unknown',
    };
    if (check) return { ...versions, updated: false };
    const flags = [...installerFlags(folders, folder), ...(dryRun ? ['--dry-run'] : [])];
    const report = runInstaller({ ...place, dir: folder.site.place.dir }, packageDir, origin, flags);
    return { ...versions, updated: !dryRun, report };
  });
}

/** Installs PAN in another project. An installed engine has no installer, and fetches the one that it came from. */
export function installInto(dir: string, from: Place, flags: readonly string[]): void {
  const isWhole = exists(join(engineDir, 'bin', 'install.cjs'));
  const origin = isWhole
    ? ({ kind: 'folder', path: engineDir } as const)
    : nearestInstall(findInstalls(from)).origin;
  withPackage(origin, from, (packageDir) => runInstaller({ ...from, dir }, packageDir, origin, flags));
}
