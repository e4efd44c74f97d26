// Where each host looks for MCP servers, and how it spells one.
import { asList, asRecord, asTexts, type Data, type DataRecord, valueAt } from '../text/data';
import { shellWord } from '../text/shell-words';
import type { HostId, Setting, Setup, TargetId, Wiring } from './host';
import { ENGINE_FOLDER, ENGINE_SCRIPT, engineScript } from './rendering';

/** The server's launcher in the package, and in an installed engine. */
export const MCP_LAUNCHER = 'bin/mcp-server.cjs';
export const MCP_SCRIPT = 'mcp/server.cjs';
export const MCP_NAME = 'pan';

/** Claude Code's only file for a project's servers. Copilot CLI reads it too, and then not its own. */
const ROOT_FILE = '../.mcp.json';
const ENTRY = ['mcpServers', MCP_NAME];

export interface McpServer extends DataRecord {
  readonly command: string;
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

/** `node` is found on the PATH, and no host has a variable to expand. */
export function mcpServer(script: string, project: string | undefined): McpServer {
  return { command: 'node', args: [script], ...(project && { env: { PAN_PROJECT_ROOT: project } }) };
}

function serverOf(setup: Setup): McpServer {
  const { engineFolder, engineInProject, team } = setup;
  const project = engineInProject && !team ? engineFolder.slice(0, -engineInProject.length - 1) : undefined;
  return mcpServer(engineScript(setup).slice(0, -ENGINE_SCRIPT.length) + MCP_SCRIPT, project);
}

const entryIn = (file: string, path: readonly string[], value: Data): Wiring => ({
  settings: [{ file, path, as: 'value', value }],
});

/** The host folder whose PAN is registered in the project's .mcp.json. */
function rootFileOwner(setup: Setup): string | undefined {
  const [script = ''] = asTexts(valueAt(setup.read(ROOT_FILE), [...ENTRY, 'args']));
  const folders = script.split(/[\\/]/);
  return folders.at(-3) === ENGINE_FOLDER ? folders.at(-4) : undefined;
}

function wouldHideCopilotsServers(setup: Setup): boolean {
  const servers = Object.keys(asRecord(valueAt(setup.read('../.github/mcp.json'), ['mcpServers'])));
  return setup.usersText(ROOT_FILE) === undefined && servers.some((name) => name !== MCP_NAME);
}

const REGISTRATIONS: Readonly<Record<HostId, (setup: Setup, server: McpServer) => Wiring>> = {
  claude(setup, server) {
    // Its other scopes are in the file that holds the user's account, which it rewrites while it runs.
    const byHand = (scope: string, why = ''): Wiring => ({
      steps: [
        `${why}For PAN's MCP tools, which are optional, run: claude mcp add --scope ${scope} ${MCP_NAME} -- node ${server.args.map(shellWord).join(' ')}`,
      ],
    });
    if (setup.scope === 'global') return byHand('user');
    if (wouldHideCopilotsServers(setup))
      return byHand('local', 'A .mcp.json would hide .github/mcp.json from Copilot CLI, so none was made. ');
    return (rootFileOwner(setup) ?? '.claude') === '.claude' ? entryIn(ROOT_FILE, ENTRY, server) : {};
  },
  codex: (_setup, server) => entryIn('config.toml', ['mcp_servers', MCP_NAME], server),
  gemini: (_setup, server) => entryIn('settings.json', ENTRY, server),
  opencode: (setup, { command, args, env }) =>
    entryIn(
      setup.usersText('opencode.jsonc') === undefined ? 'opencode.json' : 'opencode.jsonc',
      ['mcp', MCP_NAME],
      {
        type: 'local',
        command: [command, ...args],
        ...(env && { environment: env }),
      },
    ),
  copilot(setup, server) {
    if (setup.scope === 'global') return entryIn('mcp-config.json', ENTRY, server);
    const needsRootFile = setup.usersText(ROOT_FILE) !== undefined && rootFileOwner(setup) !== '.claude';
    return entryIn(needsRootFile ? ROOT_FILE : 'mcp.json', ENTRY, server);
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
