import type { Environment } from '../platform/environment';

/** For a session that PAN starts with one task, and that the stop guard must not send on to the project's next step. */
export function forOneTask(env: Environment): Environment {
  return { ...env, PAN_HOOKS_OFF: `${env.PAN_HOOKS_OFF ?? ''},stop-guard` };
}
