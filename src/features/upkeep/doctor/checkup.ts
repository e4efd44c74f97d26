import { PanError } from '../../../error';
import { HOSTS } from '../../../hosts/all';
import type { Scope, TargetId } from '../../../hosts/host';
import { readManifest } from '../../../install/manifest';
import type { HostFolder } from '../../../install/site';
import { type Block, inked, type View } from '../../../text/view';
import { checkEngine, checkFiles, checkPlace } from './files-check';
import type { Finding } from './finding';
import { checkHooks } from './hooks-check';
import { checkListing, checkProject } from './host-check';
import { checkMcp } from './mcp-check';

export interface Checkup {
  readonly host: TargetId;
  readonly title: string;
  readonly scope: Scope;
  readonly folder: string;
  readonly version: string | null;
  readonly findings: readonly Finding[];
}

export function checkUp(folder: HostFolder, asksHost: boolean): Checkup {
  const { target, site, dir } = folder;
  const about = { host: target.id, title: target.title, scope: site.scope, folder: dir };
  try {
    const manifest = readManifest(folder);
    const host = HOSTS.find((candidate) => candidate === target);
    const findings = manifest
      ? [
          ...checkPlace(folder, manifest),
          ...checkFiles(folder, manifest),
          ...checkEngine(folder, manifest),
          ...(host ? [...checkProject(host, folder, manifest), ...checkHooks(host, folder, manifest)] : []),
          ...checkMcp(folder, manifest),
          ...(host && asksHost ? checkListing(host, folder, manifest) : []),
        ]
      : [];
    return { ...about, version: manifest?.version ?? null, findings };
  } catch (error) {
    if (!(error instanceof PanError)) throw error;
    const { code, message, details } = error;
    return { ...about, version: null, findings: [{ severity: 'error', code, message, fix: details.remedy }] };
  }
}

function blockOf({ title, scope, folder, version, findings }: Checkup): Block {
  const rows = findings.flatMap(({ severity, message, fix }) => [
    [inked(severity === 'error' ? 'bad' : 'warn', severity), message],
    ['', inked('quiet', `-> ${fix}`)],
  ]);
  return {
    title: inked('strong', `${title}, ${scope}, ${version ?? 'unknown version'} (${folder})`),
    rows: rows.length > 0 ? rows : [[inked('good', 'ok'), 'all is well']],
  };
}

export function checkupView({ healthy, installs }: { healthy: boolean; installs: readonly Checkup[] }): View {
  return {
    blocks: installs.map(blockOf),
    next: healthy
      ? { reason: 'PAN is ready to use in the host.', command: '/pan:help' }
      : { reason: 'Make the fixes above, then check again.', command: 'pan-tools doctor' },
  };
}
