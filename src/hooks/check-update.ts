// Tells the person when the source that PAN was installed from has a newer version. Asking it keeps nobody waiting.
import { spell } from '../content/spelling';
import { claimUpdateCheck, knownUpdate } from '../features/upkeep/doctor/update-cache';
import { askForUpdate } from '../features/upkeep/doctor/update-source';
import { setting } from '../planning/config';
import { panVersion } from '../platform/version';
import type { Hook } from './hook';
import { treeOf } from './project';
import { runHook } from './run';

export const hook: Hook = {
  name: 'check-update',
  inProject(call) {
    const { event, env, postpone } = call;
    if (event.moment !== 'start' || event.agent || env.CI || !setting(treeOf(call), 'hooks.update_check'))
      return undefined;
    if (claimUpdateCheck(env)) postpone();
    const update = knownUpdate(env);
    if (!update) return undefined;
    return {
      kind: 'notice',
      text: spell(`PAN ${update} is out, and you have ${panVersion()}. /pan:update installs it.`),
    };
  },
  later: ({ env }) => askForUpdate(env),
};

export const main = (): Promise<void> => runHook(hook);
