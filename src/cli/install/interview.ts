// Asks a person what the flags left open.
import { UsageError } from '../../error';
import { HOSTS } from '../../hosts/all';
import type { Host, Scope } from '../../hosts/host';
import { isInstalled } from '../../install/discovery';
import type { Place } from '../../platform/environment';
import { exists } from '../../platform/files';
import { findOnPath } from '../../platform/processes/search-path';
import type { Ask } from '../../platform/questions';
import { aligned } from '../../text/wording';
import type { Options } from './options';

/** The hosts that are on this machine or, for an uninstall, that have PAN. */
function likelyHosts(options: Options, scope: Scope, place: Place): Host[] {
  return HOSTS.filter((host) =>
    options.has('uninstall')
      ? isInstalled({ scope, place }, host)
      : findOnPath(place.env, host.id) !== undefined || exists(host.globalFolder(place.env)),
  );
}

export function noHostNamed(options: Options, place: Place): UsageError {
  const flags = (hosts: readonly Host[]): string => hosts.map(({ id }) => `--${id}`).join(' ');
  const found = likelyHosts(options, options.scope ?? 'local', place);
  return new UsageError(
    'No host is named, and there is no terminal to ask on.',
    `Pass --all, or any of ${flags(HOSTS)}.${found.length > 0 ? ` Found here: ${flags(found)}.` : ''}`,
  );
}

async function askUntilClear<T>(
  ask: Ask,
  question: string,
  read: (answer: string) => T | undefined,
): Promise<T> {
  for (let prompt = question; ; prompt = 'That is not one of the choices. Try again: ') {
    const answer = await ask(prompt);
    if (answer === undefined)
      throw new UsageError('No answer was given, so nothing was changed.', 'See --help for the flags.');
    const value = read(answer.trim().toLowerCase());
    if (value !== undefined) return value;
  }
}

export async function interview(options: Options, place: Place, ask: Ask): Promise<Options> {
  const scopes = new Map<string, Scope>([
    ['', 'local'],
    ['1', 'local'],
    ['2', 'global'],
  ]);
  const scope =
    options.scope ??
    (await askUntilClear(
      ask,
      `Where?\n  1  This project (${place.dir})\n  2  Every project\nChoose [1]: `,
      (answer) => scopes.get(answer),
    ));
  const found = likelyHosts(options, scope, place);
  const rows = HOSTS.map((host, index) => [
    String(index + 1),
    host.title,
    found.includes(host) ? 'found' : '',
  ]);
  const offered = found.map((host) => HOSTS.indexOf(host) + 1).join(' ');
  const question = `Which hosts?\n${aligned(rows, '  ')}\nNumbers, or "all"${offered && ` [${offered}]`}: `;
  const hosts = await askUntilClear(ask, question, (answer) => {
    if (answer === 'all') return HOSTS;
    const words = (answer || offered).split(/[\s,]+/);
    const picked = words.map((word) => HOSTS[Number(word) - 1] ?? HOSTS.find(({ id }) => id === word));
    return picked.includes(undefined) ? undefined : HOSTS.filter((host) => picked.includes(host));
  });
  return { ...options, scope, hosts };
}
