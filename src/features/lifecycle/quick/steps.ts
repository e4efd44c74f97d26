// What a quick task needs next. A lean one is only built; a full one is planned and checked first.
import { setting } from '../../../planning/config';
import type { QuickTask } from '../../../planning/quick-record';
import type { ReadContext } from '../../../verb/context';
import { engineCall, start, type Step } from '../next/move';

export const targetOf = ({ number }: QuickTask): string => `quick-${number}`;

export function agentStep(
  context: ReadContext,
  task: QuickTask,
  name: string,
  role: string,
  doing: string,
): Step {
  return { name, agents: [start(context, role, `${doing} quick task ${task.number}.`, targetOf(task))] };
}

/** There is one check and at most one revision: work that needs more is a phase. */
export function nextQuickStep(context: ReadContext, task: QuickTask): Step {
  if (task.path === 'full') {
    if (task.drafts === 0) return agentStep(context, task, 'write_plan', 'planner', 'Plan');
    if (!task.check && setting(context.tree, 'workflow.plan_check'))
      return agentStep(context, task, 'check_plan', 'plan-checker', 'Check the plan of');
    if (task.check === 'fail' && task.drafts === 1)
      return agentStep(context, task, 'revise_plan', 'planner', 'Revise the plan of');
  }
  return { name: 'build', run: [engineCall(context, `brief executor ${targetOf(task)}`)] };
}
