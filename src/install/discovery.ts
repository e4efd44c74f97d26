// Finds the installs that bear on a folder.
import { dirname, join, parse, resolve } from 'node:path';
import { PanError } from '../error';
import { TARGETS } from '../hosts/all';
import type { Host, Problem, Target } from '../hosts/host';
import { readServed } from '../hosts/served';
import { homeDir, type Place } from '../platform/environment';
import { exists, realPath } from '../platform/files';
import { launcherHome } from '../platform/installed';
import { Draft } from '../store/draft';
import { MANIFEST_FILE } from './manifest';
import { dirOf, HostFolder, type Site } from './site';

export function isInstalled(site: Site, target: Target): boolean {
  return exists(join(dirOf(site, target), MANIFEST_FILE));
}

export function installsAt(site: Site, draft?: Draft): HostFolder[] {
  return TARGETS.filter((target) => isInstalled(site, target)).map((target) => {
    const root = site.scope === 'local' ? site.place.dir : parse(dirOf(site, target)).root;
    return new HostFolder(site, target, draft ?? new Draft(root));
  });
}

/** The nearest project upwards that has PAN. The folders in the home folder are the global ones. */
function projectSite({ dir, env }: Place): Site[] {
  if (dir === resolve(homeDir(env)) || dir === dirname(dir)) return [];
  const site: Site = { scope: 'local', place: { dir, env } };
  if (installsAt(site).length > 0) return [site];
  return exists(join(dir, '.git')) ? [] : projectSite({ dir: dirname(dir), env });
}

/** The running engine may be in a folder that the user named, or in the main checkout of a linked worktree. */
function ownSite(place: Place): Site[] {
  const served = readServed(launcherHome());
  const target = TARGETS.find(({ id }) => id === served?.host);
  const dir = dirname(launcherHome());
  if (!served || !target) return [];
  if (served.scope === 'local') return [{ scope: 'local', place: { ...place, dir: dirname(dir) } }];
  const usual: Site = { scope: 'global', place };
  return [realPath(dirOf(usual, target)) === dir ? usual : { ...usual, override: { target, dir } }];
}

/** Those beside the running engine first, then the project's, then the user's. */
export function findInstalls(place: Place): HostFolder[] {
  const sites: Site[] = [...ownSite(place), ...projectSite(place), { scope: 'global', place }];
  const found = sites.flatMap((site) => installsAt(site));
  return found.filter(
    ({ dir }, index) => found.findIndex((other) => realPath(other.dir) === realPath(dir)) === index,
  );
}

export function notInstalled(): PanError {
  return new PanError('not_installed', 'PAN is not installed in this project or for this user.', {
    remedy: 'Run its installer, "pan-wizard", in the project.',
  });
}

/** What goes wrong if `host` has PAN at `site` and in the other scope too. */
export function clashWithOtherScope(site: Site, host: Host): Problem | undefined {
  const other: Site = { scope: site.scope === 'local' ? 'global' : 'local', place: site.place };
  if (host.prevails === 'local' || !isInstalled(other, host)) return undefined;
  if (realPath(dirOf(other, host)) === realPath(dirOf(site, host))) return undefined;
  const effect =
    host.prevails === 'global'
      ? "the global commands hide the project's"
      : 'the commands of both stop working';
  return {
    message: `${host.title} has PAN both in this project and globally, so ${effect}.`,
    fix: `Remove one: run the installer with --uninstall --${host.id} and --local or --global.`,
  };
}
