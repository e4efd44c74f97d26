// Fetches PAN from where an install came from, and runs that copy's installer over it.
import { join, resolve } from 'node:path';
import { PanError } from '../../../error';
import { findInstalls, notInstalled } from '../../../install/discovery';
import { readManifest } from '../../../install/manifest';
import { type Origin, packageOrigin } from '../../../install/origin';
import { versionIn } from '../../../install/package';
import type { HostFolder } from '../../../install/site';
import { nodeRuntime, type Place } from '../../../platform/environment';
import { exists, fileFacts, removeRecursively } from '../../../platform/files';
import { npmCommand, runPatiently } from '../../../platform/patient-run';
import { makeTemporaryFolder } from '../../../platform/temporary';

export interface Update {
  readonly source: string;
  readonly installed: string;
  readonly available: string;
  readonly updated: boolean;
  /** What the installer printed. */
  readonly report?: string;
}

export interface UpdateRequest {
  readonly from: string | undefined;
  readonly check: boolean;
  readonly dryRun: boolean;
}

const SECONDS = 600;
const NAME_A_SOURCE = 'Name a git URL, a tarball or a folder: "pan-tools update --from SOURCE".';
const sourceOf = (origin: Origin): string => (origin.kind === 'folder' ? origin.path : origin.spec);

function originNamed(source: string, dir: string): Origin {
  const path = resolve(dir, source);
  const kind = fileFacts(path)?.kind;
  if (kind) return kind === 'folder' ? { kind, path } : { kind: 'package', spec: path };
  if (source.includes('/')) return { kind: 'package', spec: source };
  throw new PanError('unknown_source', `"${source}" is neither a URL nor a path that exists.`, {
    remedy: NAME_A_SOURCE,
  });
}

/** Returns the folder of the package. */
function fetchInto(folder: string, origin: Origin, { env }: Place): string {
  const fail = (reason: string): never => {
    const shown = origin.kind === 'folder' ? origin : packageOrigin(origin.spec);
    throw new PanError('source_unreachable', `PAN could not be fetched from ${sourceOf(shown)}: ${reason}`, {
      remedy: NAME_A_SOURCE,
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

function installerFlags(folders: readonly HostFolder[], { site }: HostFolder): string[] {
  const flagOf = (id: string): string => (id === 'shared' ? '--unified-skills' : `--${id}`);
  if (site.override) return [flagOf(site.override.target.id), `--config-dir=${site.override.dir}`];
  return [
    ...folders.filter((folder) => folder.site === site).map(({ target }) => flagOf(target.id)),
    `--${site.scope}`,
  ];
}

/** Updates every host that is installed beside the running engine. */
export function update(place: Place, { from, check, dryRun }: UpdateRequest): Update {
  const folders = findInstalls(place);
  const manifest = folders[0] && readManifest(folders[0]);
  if (!folders[0] || !manifest) throw notInstalled();
  const origin = from === undefined ? manifest.origin : originNamed(from, place.dir);
  if (!origin)
    throw new PanError('unknown_source', 'This install does not say where it came from.', {
      remedy: NAME_A_SOURCE,
    });

  const temporary = makeTemporaryFolder();
  try {
    const packageDir = fetchInto(temporary, origin, place);
    const source = sourceOf(origin.kind === 'package' ? packageOrigin(origin.spec) : origin);
    const versions = { source, installed: manifest.version, available: versionIn(packageDir) ?? 'unknown' };
    if (check) return { ...versions, updated: false };
    const flags = [...installerFlags(folders, folders[0]), ...(dryRun ? ['--dry-run'] : [])];
    const installer = [nodeRuntime().path, join(packageDir, 'bin', 'install.cjs'), ...flags];
    const env = { ...place.env, PAN_ORIGIN: origin.kind === 'package' ? source : undefined };
    const { status, stdout, stderr } = runPatiently(
      { dir: folders[0].site.place.dir, env },
      installer,
      SECONDS,
    );
    if (status === 0) return { ...versions, updated: !dryRun, report: stdout };
    throw new PanError('install_failed', `The installer changed nothing. ${stderr.trim()}`, {
      remedy:
        "Mend that and run this again. If a host's sandbox is in the way, run it in a terminal of your own.",
    });
  } finally {
    removeRecursively(temporary);
  }
}
