import { HOSTS } from '../../../hosts/all';
import { registeredCommand } from '../../../hosts/mcp';
import { findInstalls } from '../../../install/discovery';
import { inspect } from '../../../install/inspection';
import { readManifest } from '../../../install/manifest';
import type { Place } from '../../../platform/environment';

const STATUSES = ['broken', 'modified', 'clean'] as const;
type Status = (typeof STATUSES)[number];

interface Runtime {
  readonly status: Status;
  readonly version: string;
  readonly total_files: number;
  readonly missing: readonly string[];
  readonly modified: readonly string[];
  readonly orphaned: readonly string[];
  readonly settings_ok: boolean;
  /** Whether the manifest lists a registration of PAN's MCP server. */
  readonly mcp: boolean;
}

export interface Deployment {
  readonly status: Status;
  readonly runtimes_found: number;
  readonly runtimes: Readonly<Record<string, Runtime>>;
}

/** Of a host's two installs, the one nearer to the running engine is judged. */
export function judgeDeployment(place: Place): Deployment {
  const runtimes: Record<string, Runtime> = {};
  for (const folder of findInstalls(place)) {
    const manifest = readManifest(folder);
    if (!manifest) continue;
    const { unset, ...files } = inspect(folder, manifest);
    const isBroken = files.missing.length > 0 || unset.length > 0;
    runtimes[folder.target.id] ??= {
      status: isBroken ? 'broken' : files.modified.length > 0 ? 'modified' : 'clean',
      version: manifest.version,
      total_files: Object.keys(manifest.files).length,
      ...files,
      settings_ok: unset.length === 0,
      mcp: manifest.settings.some(registeredCommand),
    };
  }
  const all = Object.values(runtimes);
  const worst = STATUSES.find((status) => all.some((runtime) => runtime.status === status));
  return {
    status: worst ?? 'broken',
    runtimes_found: HOSTS.filter(({ id }) => id in runtimes).length,
    runtimes,
  };
}
