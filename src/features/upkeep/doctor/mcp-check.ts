import { MCP_SCRIPT, mcpWiring, registeredCommand } from '../../../hosts/mcp';
import { ENGINE_FOLDER } from '../../../hosts/rendering';
import { setupOf } from '../../../install/desired';
import type { Manifest } from '../../../install/manifest';
import { findSetting } from '../../../install/settings';
import type { HostFolder } from '../../../install/site';
import { exists } from '../../../platform/files';
import { leavingNoPacks } from '../../../platform/packs';
import { runPatiently } from '../../../platform/processes/patient-run';
import { type Finding, REINSTALL } from './finding';

const PATIENCE_SECONDS = 30;
/** Listing the tools loads every verb behind them. */
const QUESTION = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' })}\n`;

/** Hosts say little or nothing about a server that does not start, so it is started here as they would start it. */
function checkStart(folder: HostFolder, command: readonly string[]): Finding[] {
  const { stdout, stderr } = runPatiently(
    leavingNoPacks(folder.site.place),
    command,
    PATIENCE_SECONDS,
    QUESTION,
  );
  if (stdout.includes('"result":{"tools":[{')) return [];
  const reason =
    /^\w*Error.*/m.exec(stderr)?.[0] ?? ((stderr || stdout).trim().split('\n')[0] || 'it said nothing');
  return [
    {
      severity: 'error',
      code: 'mcp_broken',
      message: `The MCP server does not answer: ${reason}`,
      fix: REINSTALL,
    },
  ];
}

export function checkMcp(folder: HostFolder, manifest: Manifest): Finding[] {
  // A missing file is another check's to report, and so is a registration that was ours and is gone.
  if (manifest.without_mcp || !exists(folder.absolute(`${ENGINE_FOLDER}/${MCP_SCRIPT}`))) return [];
  const setup = setupOf(folder, manifest);
  const [wanted] = mcpWiring(folder.target.id, setup).settings ?? [];
  if (!wanted) return [];
  const command = findSetting(setup.read(wanted.file), wanted) && registeredCommand(wanted);
  if (command) return checkStart(folder, command);
  if (manifest.settings.some((setting) => setting.file === wanted.file && registeredCommand(setting)))
    return [];
  return [
    {
      severity: 'note',
      code: 'mcp_unregistered',
      message: `${folder.target.title} looks for MCP servers in ${folder.shown(wanted.file)}, which does not register this install's.`,
      fix: 'Run the installer again, or with --no-mcp to do without.',
    },
  ];
}
