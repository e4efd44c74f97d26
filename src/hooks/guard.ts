// Looks at each write before it happens. It reports what is amiss, or refuses it where the user has asked for that.
// It also gives the approved notes that are pinned to the file, and tells the stop guard of `--auto`.
import { noteAutoRun } from './auto-run';
import { type Hook, noteOf } from './hook';
import { writesOf } from './guarding/writes';
import { concernsOf } from './guarding/concerns';
import { notesBeforeEdit } from './notes';
import { runHook } from './run';

type Rulings = typeof import('./guarding/ruling');
// oxlint-disable-next-line typescript/no-require-imports -- this runs before every edit, and few raise a concern
const rulings = (): Rulings => require('./guarding/ruling') as Rulings;

export const hook: Hook = {
  name: 'guard',
  inProject(call) {
    noteAutoRun(call);
    const { moment, tool } = call.event;
    const writes = moment === 'before-tool' && tool ? writesOf(call, tool) : [];
    const concerns = writes.flatMap((write) => concernsOf(call, write));
    const ruling = concerns.length > 0 ? rulings().ruleOn(call, concerns) : undefined;
    if (ruling?.kind === 'deny') return ruling;
    const paths = writes.map(({ path }) => path);
    return noteOf(ruling?.text, notesBeforeEdit(call, paths));
  },
};

export const main = (): Promise<void> => runHook(hook);
