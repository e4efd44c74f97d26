// A hook as a process. Whatever goes wrong, it exits 0 and says nothing: Copilot CLI takes any failure for a denial.
import { join } from 'node:path';
import { dialectOf } from '../hosts/hooks/dialects';
import type { HookEvent } from '../hosts/hooks/event';
import {
  commandLine,
  currentEnvironment,
  type Environment,
  exitWith,
  nodeRuntime,
  operatingSystem,
} from '../platform/environment';
import { launcherHome } from '../platform/installed';
import { startInBackground } from '../platform/processes/background';
import { print } from '../platform/streams';
import { readJsonInput } from '../platform/timed-input';
import { answer, inProject } from './answer';
import type { Hook } from './hook';

const INPUT_LIMITS = { silenceMs: 1500, maxBytes: 32 * 1024 * 1024 };
/** Stands in place of the event's name in a postponed call, before the event itself. */
const LATER = '--later';

async function respond(hook: Hook, env: Environment): Promise<void> {
  const argv = commandLine();
  const [host = '', named, postponed = ''] = argv;
  if (env.PAN_HOOK_PROBE) return print('stdout', dialectOf(host) ? `${hook.name}\n` : '');
  if (named === LATER) {
    const known = dialectOf(host);
    const call =
      known && inProject({ ...known, event: JSON.parse(postponed) as HookEvent, env, postpone: () => {} });
    return call && hook.later?.(call);
  }
  const postpone = ({ moment, session, transcript, launchDir, dir }: HookEvent): void => {
    const launcher = join(launcherHome(), 'hooks', `pan-${hook.name}.cjs`);
    const essentials = JSON.stringify({ moment, session, dir, launchDir, transcript });
    startInBackground(
      { dir, env },
      [nodeRuntime().path, launcher, host, LATER, essentials],
      operatingSystem().devNull,
    );
  };
  return print('stdout', answer(hook, await readJsonInput(INPUT_LIMITS), { argv, env, postpone }));
}

export async function runHook(hook: Hook): Promise<void> {
  const env = currentEnvironment();
  try {
    await respond(hook, env);
  } catch (error) {
    if (env.PAN_HOOK_DEBUG) print('stderr', `${error instanceof Error ? error.stack : String(error)}\n`);
  }
  exitWith(0);
}
