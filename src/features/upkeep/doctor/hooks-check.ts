// Starts each hook by the very command that the host was given.
import { hookCommands } from '../../../hosts/hooks/registration';
import { hookProblem } from '../../../hosts/hooks/switched-off';
import type { Host } from '../../../hosts/host';
import { ENGINE_FOLDER } from '../../../hosts/rendering';
import { setupOf } from '../../../install/desired';
import type { Manifest } from '../../../install/manifest';
import type { HostFolder } from '../../../install/site';
import { onWindows } from '../../../platform/environment';
import { leavingNoPacks } from '../../../platform/packs';
import { runPatiently } from '../../../platform/processes/patient-run';
import { someOf } from '../../../text/wording';
import { type Finding, REINSTALL } from './finding';

const HOOK_SECONDS = 30;
const SHELL = onWindows ? ['powershell', '-NoProfile', '-Command'] : ['/bin/sh', '-c'];

/** A hook hides its failures from the host, so here it is asked to load its code and say its name. */
export function checkHooks(host: Host, folder: HostFolder, manifest: Manifest): Finding[] {
  if (!Object.hasOwn(manifest.files, `${ENGINE_FOLDER}/hooks/pan-guard.cjs`)) return [];
  const setup = setupOf(folder, manifest);
  const { dir, env } = folder.site.place;
  const probing = leavingNoPacks({ dir, env: { ...env, PAN_HOOK_PROBE: '1', PAN_HOOK_DEBUG: '1' } });
  const failures = hookCommands(host.id, setup).flatMap(({ hook, command }) => {
    const line = command.replace('${CLAUDE_PROJECT_DIR}', '.');
    const { stdout, stderr } = runPatiently(probing, [...SHELL, line], HOOK_SECONDS);
    const reason = /^(?:\w*Error\b|.*not found).*/m.exec(stderr)?.[0] ?? 'it did not answer';
    return stdout.trim() === hook ? [] : { hook, reason };
  });
  const failing: Finding = {
    severity: 'error',
    code: 'hook_failed',
    message: `These hooks do not run: ${someOf([...new Set(failures.map(({ hook }) => hook))])}. ${failures[0]?.reason}`,
    fix: REINSTALL,
  };
  const idle = hookProblem(host.id, setup, folder.dir);
  return [
    ...(failures.length > 0 ? [failing] : []),
    ...(idle ? [{ severity: 'note', code: 'hooks_idle', ...idle } as const] : []),
  ];
}
