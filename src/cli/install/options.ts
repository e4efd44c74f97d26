import { UsageError } from '../../error';
import { HOSTS } from '../../hosts/all';
import type { Host, Scope } from '../../hosts/host';
import type { Site } from '../../install/site';
import { homeDir, type Place, typedPath } from '../../platform/environment';
import { realPath } from '../../platform/files';
import { aligned } from '../../text/wording';
import { sortWords } from '../../verb/command-line';
import { optional, type Params, text, toggle } from '../../verb/params';
import { flagName, flagSyntax } from '../../verb/signature';

const FLAGS = {
  all: toggle('All five hosts'),
  both: toggle('Claude Code and OpenCode'),
  local: toggle('Into the project in this folder (the default)'),
  global: toggle("Into the host's own folder, for every project"),
  configDir: optional(text("Into this folder instead of the host's own; implies --global")),
  unifiedSkills: toggle('One tree of skills and one engine in .agents/, which other hosts can read too'),
  team: toggle('Write files that can be committed: no absolute paths, nothing kept out of git'),
  noMcp: toggle('Do not register the MCP server, now or in upgrades'),
  mcp: toggle('Register it again, after --no-mcp'),
  printMcp: toggle('Print a registration of the MCP server for any other client, and change nothing'),
  uninstall: toggle('Remove what the installer added'),
  dryRun: toggle('Show what would change, and change nothing'),
  json: toggle('Print the outcome as JSON'),
  forceStatusline: toggle("Show PAN's status line in place of your own, which an uninstall brings back"),
  skipWarnings: toggle('Say nothing about a small model'),
  version: toggle("Print PAN's version"),
  help: toggle('Print this, and do nothing'),
} satisfies Params;

const ALL_FLAGS: Params = {
  ...Object.fromEntries(HOSTS.map(({ id, title }) => [id, toggle(title)])),
  ...FLAGS,
};
const SHORT: Readonly<Record<string, string>> = {
  '-l': '--local',
  '-g': '--global',
  '-c': '--config-dir',
  '-u': '--uninstall',
  '-h': '--help',
};
const USAGE = `pan-wizard ${HOSTS.map(({ id }) => `[--${id}]`).join(' ')} [--all] [--local | --global] (see --help)`;

export interface Options {
  readonly hosts: readonly Host[];
  readonly scope: Scope | undefined;
  readonly configDir: string | undefined;
  readonly has: (flag: keyof typeof FLAGS) => boolean;
}

export function helpText(): string {
  const rows = Object.entries(ALL_FLAGS).map(([key, param]) => {
    const short = Object.keys(SHORT).find((letter) => SHORT[letter] === flagName(key));
    return [`${short ? `${short},` : '   '} ${flagSyntax(key, param)}`, param.summary];
  });
  return `Installs PAN into an AI coding host. With no host named, it asks.\n\n${aligned(rows, '  ')}\n`;
}

export function readOptions(argv: readonly string[]): Options {
  const words = argv.map((word) => word.replace(/^-[a-z](?==|$)/, (letter) => SHORT[letter] ?? letter));
  const given = sortWords({ args: {}, flags: ALL_FLAGS, usage: USAGE }, words);
  const isGlobal = given.has('global') || given.has('configDir');
  if (isGlobal && given.has('local'))
    throw new UsageError('--local cannot go with --global or --config-dir.', 'Pass one of them.');
  if (isGlobal && given.has('team'))
    throw new UsageError('--team is for a project.', 'Pass --local with it.');
  if (given.has('mcp') && given.has('noMcp'))
    throw new UsageError('--mcp cannot go with --no-mcp.', 'Pass one of them.');
  const named = new Set([...given.keys(), ...(given.has('both') ? ['claude', 'opencode'] : [])]);
  return {
    hosts: HOSTS.filter(({ id }) => named.has(id) || named.has('all')),
    scope: isGlobal ? 'global' : given.has('local') ? 'local' : undefined,
    configDir: given.get('configDir')?.[0],
    has: (flag) => given.has(flag),
  };
}

export function siteOf(
  { hosts, scope = 'local', configDir }: Options,
  place: Place,
  packageDir: string,
): Site {
  const home = homeDir(place.env);
  if (scope === 'local' && realPath(place.dir) === realPath(home))
    throw new UsageError(
      'This is your home folder, not a project.',
      'Pass --global, or run this in a project.',
    );
  if (scope === 'local' && realPath(place.dir) === realPath(packageDir))
    throw new UsageError("This is PAN's own folder.", 'Run this in your project, or pass --global.');
  if (configDir === undefined) return { scope, place };
  const [target, ...more] = hosts;
  if (!target || more.length > 0)
    throw new UsageError('--config-dir is the folder of one host.', 'Name exactly one host.');
  if (!configDir.trim()) throw new UsageError('--config-dir needs a value.', "Give the host's folder.");
  return { scope, place, override: { target, dir: typedPath(place, configDir) } };
}
