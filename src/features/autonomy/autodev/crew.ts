// The hosts of a run, each with its install of PAN.
import { join } from 'node:path';
import { PanError } from '../../../error';
import { HOSTS } from '../../../hosts/all';
import { readSettings } from '../../../hosts/configuration';
import { HEADLESS } from '../../../hosts/headless/recipes';
import { hostProgram } from '../../../hosts/headless/run';
import { requireSignedIn } from '../../../hosts/headless/sign-in';
import type { Dialect, Host, HostId } from '../../../hosts/host';
import { ENGINE_FOLDER } from '../../../hosts/rendering';
import { readServed, servedHost } from '../../../hosts/served';
import { findInstalls } from '../../../install/discovery';
import { promptsIn } from '../../../install/inspection';
import { readManifest } from '../../../install/manifest';
import type { HostFolder } from '../../../install/site';
import type { Place } from '../../../platform/environment';
import type { RunOptions } from './events';

export interface Member {
  readonly host: Host;
  readonly dialect: Dialect;
  /** The file of each installed agent, by name. */
  readonly agents: ReadonlyMap<string, string>;
}

export type Crew = ReadonlyMap<HostId, Member>;

/** The host that this engine serves, or the only one that has PAN. */
export function usualHost(place: Place): HostId {
  const installed = HOSTS.filter((host) => findInstalls(place).some(({ target }) => target === host));
  const host =
    HOSTS.find(({ id }) => id === servedHost()?.host) ?? (installed.length === 1 ? installed[0] : undefined);
  if (host) return host.id;
  const names = (installed.length > 0 ? installed : HOSTS).map(({ id }) => id).join(',');
  throw new PanError('host_not_named', 'It is not clear which host should do the work.', {
    remedy: `Name one or more, in the order that you prefer: --hosts ${names}`,
  });
}

/** Throws for the first host that could not do the work, before any is given some. */
export async function assembleCrew(
  place: Place,
  options: RunOptions,
  { maySend }: { maySend: boolean },
): Promise<Crew> {
  const hosts = options.hosts.flatMap((id) => HOSTS.filter((host) => host.id === id));
  for (const host of hosts) hostProgram(place, host);
  const crew = new Map(hosts.map((host) => [host.id, memberFor(place, host)]));
  for (const host of hosts) {
    await requireSignedIn(place, host, { maySend });
    if (HEADLESS[host.id].needsTrust && !options.auto_approve.includes(host.id)) requireTrust(place, host);
  }
  return crew;
}

function memberFor(place: Place, host: Host): Member {
  // The engine that drives may be another project's, whose files the host would not find from here.
  const distance = ({ site }: HostFolder): number =>
    site.scope === 'global' ? 1 : site.place.dir === place.dir ? 0 : 2;
  const [folder] = findInstalls(place)
    .filter(({ target }) => target === host)
    .sort((a, b) => distance(a) - distance(b));
  const manifest = folder && readManifest(folder);
  const served = folder && readServed(folder.absolute(ENGINE_FOLDER));
  if (!folder || !manifest || !served) {
    throw new PanError('not_installed', `PAN is not installed for ${host.title}.`, {
      remedy: `Run its installer in the project: pan-wizard --${host.id} --local`,
      data: { host: host.id },
    });
  }
  const agents = [...promptsIn(manifest).agents].map(
    ([name, path]) => [name, folder.absolute(path)] as const,
  );
  return { host, dialect: served.dialect, agents: new Map(agents) };
}

function requireTrust({ dir, env }: Place, host: Host): void {
  const readGlobal = (file: string): ReturnType<typeof readSettings> =>
    readSettings(join(host.globalFolder(env), file));
  const problem = host.missingTrust?.({ project: dir, agents: {}, readGlobal });
  if (problem)
    throw new PanError('host_untrusted', problem.message, { remedy: problem.fix, data: { host: host.id } });
}
