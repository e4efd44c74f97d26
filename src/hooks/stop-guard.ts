// Sends the model back to work, once, when it stops in the middle of a run that was meant to go on by itself.
import { spell } from '../content/spelling';
import { setting } from '../planning/config';
import { AUTO_RUN } from './auto-run';
import type { Hook } from './hook';
import { treeOf } from './project';
import { runHook } from './run';

export const hook: Hook = {
  name: 'stop-guard',
  inProject(call) {
    const { event, memo } = call;
    if (event.moment !== 'stop' || event.agent) return undefined;
    const tree = treeOf(call);
    const cause = setting(tree, 'workflow.auto_advance')
      ? 'workflow.auto_advance'
      : memo.has(AUTO_RUN) && '--auto';
    if (!cause || !setting(tree, 'workflow.stop_guard') || event.hasRunningAgents?.()) return undefined;
    // `--auto` holds for one turn. A run that goes on says it again with its next call.
    memo.forget(AUTO_RUN);
    if (event.wasResumed) return undefined;
    // oxlint-disable-next-line typescript/no-require-imports -- this follows every turn, and is seldom armed
    const move = (require('./dropped-move') as typeof import('./dropped-move')).droppedMove(tree, call.env);
    if (!move || !memo.isFirst(`stop ${move.phase} ${move.reason}`)) return undefined;
    const text =
      `PAN: ${cause} is on, and work is due that needs no answer from the user. ${move.reason} ` +
      spell(
        'Run `pan-tools next-action --stage execute --auto`, do what its `step` holds, and repeat until it has none. ',
      ) +
      'If the user asked you to stop, or for something else, or you are waiting for their answer, end your turn instead.';
    return { kind: 'resume', text };
  },
};

export const main = (): Promise<void> => runHook(hook);
