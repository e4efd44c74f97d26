// Where each host looks for MCP servers, and how it spells one.
import { asList, asRecord, asTexts, type Data, type DataRecord, valueAt } from '../text/data';
import { shellWord } from '../text/shell-words';
import type { HostId, Setting, Setup, TargetId, Wiring } from './host';
import { opencodeSettingsFile } from './opencode';
import { ENGINE_FOLDER } from './rendering';

/** The server's launcher in the package, and in an installed engine. */
export const MCP_LAUNCHER = 'bin/mcp-server.cjs';
export const MCP_SCRIPT = 'mcp/server.cjs';
export const MCP_NAME = 'pan';

/** Claude Code's only file for a project's servers. Copilot CLI reads it too, and then not its own. */
export const MCP_ROOT_FILE = '../.mcp.json';
const ENTRY = ['mcpServers', MCP_NAME];

/**
 * A project's registration is in a file that gets committed, so it may not name this machine, and hosts start a
 * server wherever they were launched. This runs the script from the nearest folder upwards that has it.
 */
const RUN_NEAREST =
  "let d=process.cwd(),s;while(!fs.existsSync(s=path.join(d,process.argv[1])))if(d==(d=path.dirname(d)))throw Error('PAN is not installed here');require('module').runMain(s)";

/** `node` is found on the PATH, and no host has a variable to expand. */
export interface McpServer extends DataRecord {
  readonly command: 'node';
  readonly args: readonly string[];
}

function serverOf({ engineFolder, engineInProject }: Setup): McpServer {
  const script = `${engineInProject ?? engineFolder}/${MCP_SCRIPT}`;
  return { command: 'node', args: engineInProject ? ['-e', RUN_NEAREST, script] : [script] };
}

const entryIn = (file: string, path: readonly string[], value: Data): Wiring => ({
  settings: [{ file, path, as: 'value', value }],
});

/** The host folder whose PAN is registered in the project's .mcp.json. */
function rootFileOwner(setup: Setup): string | undefined {
  const script = asTexts(valueAt(setup.read(MCP_ROOT_FILE), [...ENTRY, 'args'])).at(-1) ?? '';
  const folders = script.split(/[\\/]/);
  return folders.at(-3) === ENGINE_FOLDER ? folders.at(-4) : undefined;
}

function wouldHideCopilotsServers(setup: Setup): boolean {
  const servers = Object.keys(asRecord(valueAt(setup.read('../.github/mcp.json'), ['mcpServers'])));
  return setup.usersText(MCP_ROOT_FILE) === undefined && servers.some((name) => name !== MCP_NAME);
}

const REGISTRATIONS: Readonly<Record<HostId, (setup: Setup, server: McpServer) => Wiring>> = {
  claude(setup, server) {
    // Its other scopes are in the file that holds the user's account, which it rewrites while it runs.
    const byHand = (scope: string, why = ''): Wiring => ({
      steps: [
        `${why}For PAN's MCP tools, which are optional, run: claude mcp add --scope ${scope} ${MCP_NAME} -- node ${shellWord(`${setup.engineFolder}/${MCP_SCRIPT}`)}`,
      ],
    });
    if (setup.scope === 'global') return byHand('user');
    if (wouldHideCopilotsServers(setup))
      return byHand('local', 'A .mcp.json would hide .github/mcp.json from Copilot CLI, so none was made. ');
    return (rootFileOwner(setup) ?? '.claude') === '.claude' ? entryIn(MCP_ROOT_FILE, ENTRY, server) : {};
  },
  codex: (_setup, server) => entryIn('config.toml', ['mcp_servers', MCP_NAME], server),
  gemini: (_setup, server) => entryIn('settings.json', ENTRY, server),
  opencode: (setup, { command, args }) =>
    entryIn(opencodeSettingsFile(setup), ['mcp', MCP_NAME], { type: 'local', command: [command, ...args] }),
  copilot(setup, server) {
    if (setup.scope === 'global') return entryIn('mcp-config.json', ENTRY, server);
    const needsRootFile = setup.usersText(MCP_ROOT_FILE) !== undefined && rootFileOwner(setup) !== '.claude';
    return entryIn(needsRootFile ? MCP_ROOT_FILE : 'mcp.json', ENTRY, server);
  },
};

export function mcpWiring(target: TargetId, setup: Setup): Wiring {
  return target === 'shared' ? {} : REGISTRATIONS[target](setup, serverOf(setup));
}

/** The program and arguments that a setting starts, if it is the registration of PAN's server. */
export function registeredCommand({ path, value }: Setting): string[] | undefined {
  if (path.length !== 2 || !path[0]?.startsWith('mcp') || path[1] !== MCP_NAME) return undefined;
  const { command, args } = asRecord(value);
  return asTexts([...asList(command), ...asList(args)]);
}
