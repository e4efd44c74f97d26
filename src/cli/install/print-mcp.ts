import { join } from 'node:path';
import { MCP_LAUNCHER, MCP_NAME, MCP_SCRIPT, type McpServer } from '../../hosts/mcp';
import { ENGINE_FOLDER } from '../../hosts/rendering';
import { findInstalls } from '../../install/discovery';
import { resolveRoot } from '../../planning/root';
import { homeDir, type Place } from '../../platform/environment';
import { exists, forwardSlashes } from '../../platform/files';
import type { Options } from './options';

interface Caller extends Place {
  readonly packageDir: string;
  readonly notify: (message: string) => void;
}

/** In the shape that most clients read. It names an installed server where there is one. */
export function mcpRegistration(
  { hosts, scope }: Options,
  { dir, env, packageDir, notify }: Caller,
): { mcpServers: Record<string, McpServer> } {
  const { projectDir } = resolveRoot({ dir, env });
  const installed = findInstalls({ dir: projectDir, env })
    .filter(
      ({ target, site }) =>
        (scope ?? site.scope) === site.scope && (hosts.length === 0 || hosts.some((host) => host === target)),
    )
    .map((folder) => folder.absolute(`${ENGINE_FOLDER}/${MCP_SCRIPT}`))
    .find(exists);
  if (!installed)
    notify(
      `No install was found, so this names the copy in ${packageDir}. For one that stays, install with --unified-skills first.`,
    );
  const isForOneProject = scope !== 'global' && ![homeDir(env), packageDir].includes(projectDir);
  const script = forwardSlashes(installed ?? join(packageDir, MCP_LAUNCHER));
  const project = isForOneProject && { env: { PAN_PROJECT_ROOT: forwardSlashes(projectDir) } };
  return {
    mcpServers: { [MCP_NAME]: { command: 'node', args: [script], ...project } },
  };
}
