// The briefs for a quick task. The agents are a phase's, so each is told how this work ends differently.
import { UsageError } from '../../../error';
import { type QuickFile, quickFilePath, requireOpenQuickTask } from '../../../planning/quick-record';
import { today } from '../../../platform/clock';
import type { ReadContext } from '../../../verb/context';
import { decisionParts, projectPart } from '../brief/background';
import { safetyPart } from '../brief/called-for';
import { type Brief, contentPart, fenced, filePart, listPart, type Part } from '../brief/parts';
import { engineCall } from '../next/move';
import { commitsSince } from '../plan/commits';
import { targetOf } from './steps';

/** Undefined unless the target is a quick task, such as quick-3. */
export function quickBrief(
  context: ReadContext,
  role: string,
  target: string | undefined,
): Brief | undefined {
  const number = /^quick-(\d+)$/i.exec(target ?? '')?.[1];
  if (!number) return undefined;
  const { tree } = context;
  const task = requireOpenQuickTask(tree, Number(number));
  const path = (kind: QuickFile): string => quickFilePath(tree, task, kind);
  const handIn = (kind: QuickFile, note: string): Part => ({
    title: 'How this differs from a phase',
    text: `${note} Write ${path(kind)}, then run \`${engineCall(context, `quick submit ${task.number} ${kind}`)}\` in place of your usual closing call.`,
  });
  const form = (kind: 'template' | 'reference', name: string): Part => {
    const { title, text } = contentPart('Its form', kind, name);
    const filled = text?.replace(/<phase>|<the phase folder's name>/g, targetOf(task));
    return { title, text: filled?.replace('<your name>', `pan-${role}`).replace("<today's date>", today()) };
  };
  // A lean task's plan only repeats its description.
  const plan = filePart(tree, 'The plan', task.path === 'full' ? path('plan') : undefined);
  const check = filePart(tree, 'What the checker said of the plan', path('plan-check'));
  const commits = listPart('Committed for it so far', commitsSince(context, task.base), 'see git log');
  const byRole: Readonly<Record<string, readonly Part[]>> = {
    planner: [
      handIn(
        'plan',
        `It is one plan of one to three tasks, with \`phase: ${targetOf(task)}\`, no requirements and no checkpoints.`,
      ),
      plan,
      check,
      form('template', 'plan'),
    ],
    'plan-checker': [handIn('plan-check', 'The task is the whole goal.'), plan, form('reference', 'verdict')],
    executor: [
      plan,
      check,
      commits,
      listPart(
        'Tests that failed before it began',
        task.failing.map((id) => `- ${id}`),
        'run the tests',
      ),
      safetyPart(tree),
    ],
    verifier: [
      handIn(
        'verification',
        'The task is the whole goal. The engine has just run the tests, so leave out "test run".',
      ),
      plan,
      commits,
      form('template', 'verification'),
    ],
  };
  const parts = byRole[role];
  if (!parts)
    throw new UsageError(`A quick task has no ${role}.`, `Name one of: ${Object.keys(byRole).join(', ')}.`);
  return {
    title: `Quick task ${task.number}`,
    parts: [
      { title: 'The task', text: fenced(task.description) },
      projectPart(tree, 'Constraints'),
      ...decisionParts(tree, undefined),
      ...parts,
    ],
  };
}
