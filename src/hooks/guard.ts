// Looks at each write before it happens. It reports what is amiss, or refuses it where the user has asked for that.
import type { Hook } from './hook';
import { writesOf } from './guarding/writes';
import { concernsOf } from './guarding/concerns';
import { runHook } from './run';

export const hook: Hook = {
  name: 'guard',
  inProject(call) {
    const { moment, tool } = call.event;
    const concerns = (moment === 'before-tool' && tool ? writesOf(call, tool) : []).flatMap((write) =>
      concernsOf(call, write),
    );
    if (concerns.length === 0) return undefined;
    // oxlint-disable-next-line typescript/no-require-imports -- this runs before every edit, and few raise a concern
    return (require('./guarding/ruling') as typeof import('./guarding/ruling')).ruleOn(call, concerns);
  },
};

export const main = (): Promise<void> => runHook(hook);
