// Opens the user's host in a project, on one of its moves.
import { join } from 'node:path';
import { spellIn } from '../../../content/spelling';
import { PanError } from '../../../error';
import { HOSTS } from '../../../hosts/all';
import type { Dialect, Host, HostId } from '../../../hosts/host';
import { openingLine } from '../../../hosts/opening';
import { ENGINE_FOLDER } from '../../../hosts/rendering';
import { readServed, servedHost } from '../../../hosts/served';
import type { Place } from '../../../platform/environment';
import { runInForeground } from '../../../platform/processes/foreground';
import { findOnPath } from '../../../platform/processes/search-path';
import { isPersonThere } from '../catalog/open';
import type { Move } from './moves';

export interface Launch {
  readonly host: HostId;
  readonly argv: readonly string[];
  readonly launched: boolean;
}

const dialectIn = (folder: string): Dialect | undefined => readServed(join(folder, ENGINE_FOLDER))?.dialect;

/** Of the hosts on the PATH: one with PAN in this project, then one with PAN everywhere, then the engine's own. */
function chooseHost(
  { dir, env }: Place,
  asked: HostId | undefined,
): { host: Host; dialect: Dialect | undefined } | undefined {
  return HOSTS.filter(({ id }) => id === (asked ?? id) && findOnPath(env, id))
    .map((host) => {
      const [local, global] = [dialectIn(join(dir, host.localFolder)), dialectIn(host.globalFolder(env))];
      return {
        host,
        dialect: local ?? global,
        rank: (local ? 4 : global ? 2 : 0) + Number(host.id === servedHost()?.host),
      };
    })
    .sort((a, b) => b.rank - a.rank)[0];
}

/** Away from a terminal it only says what it would start. */
export function launch(place: Place, move: Move, asked: HostId | undefined, dryRun: boolean): Launch {
  const chosen = chooseHost(place, asked);
  const remedy = 'Install it, or name another host with --host.';
  if (!chosen)
    throw new PanError('host_not_found', `${asked ? `${asked} is not` : 'No host is'} on the PATH.`, {
      remedy,
    });
  const { host, dialect } = chosen;
  if (move.move === 'plan' && !dialect)
    throw new PanError(
      'not_installed',
      `PAN is not installed for ${host.title} in ${place.dir}, so it has no such command.`,
      { remedy },
    );
  const argv = openingLine(
    host.id,
    move.move === 'plan' && dialect ? spellIn(dialect, move.prompt) : move.prompt,
  );
  if (dryRun || !isPersonThere()) return { host: host.id, argv, launched: false };
  const env = { ...place.env, PAN_TRACK: move.track, PAN_PLANNING_DIR: undefined };
  if (runInForeground({ ...place, env }, [findOnPath(env, host.id) ?? host.id, ...argv.slice(1)]))
    return { host: host.id, argv, launched: true };
  throw new PanError('host_not_started', `${host.id} could not be started.`, { remedy });
}
