// An executor cannot ask the user, so it leaves its question on disk for `next-action` to find.
import { PanError } from '../../../error';
import { requirePlan } from '../../../planning/plan';
import { isLeftUnclosed, isSubmitted } from '../../../planning/plan-marks';
import {
  addQuestion,
  answerQuestion,
  objectionsPath,
  openQuestion,
  questionsPath,
} from '../../../planning/questions';
import type { Tree } from '../../../planning/tree';
import { integer, optional, text } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { blockingFindings } from '../../evidence/findings/ledger';
import { commitBookkeeping } from '../../repo/bookkeeping';
import { phaseToMend } from './mending';

const args = {
  plan: text("The plan, such as 02-01; or the phase, while its review's findings are being mended"),
};

function subjectOf(
  tree: Tree,
  reference: string,
): { id: string; path: string; tasks: number; findings?: string[]; isDone?: boolean } {
  const phase = phaseToMend(tree, reference);
  if (phase)
    return {
      id: phase.padded,
      path: objectionsPath(tree, phase),
      tasks: 0,
      findings: blockingFindings(tree, phase).map(({ id }) => id),
    };
  const { plan } = requirePlan(tree, reference);
  const isDone = isSubmitted(plan) && plan.summaryPath !== undefined && !isLeftUnclosed(tree, plan);
  return { id: plan.id, path: questionsPath(plan), tasks: plan.tasks.length, isDone };
}

const ask = defineVerb({
  name: 'plan ask',
  summary: 'Halt a plan with a question for the user, at a checkpoint or wherever it cannot go on',
  effect: 'write',
  args,
  flags: {
    text: text('What the user needs to know and decide'),
    task: optional(integer("The checkpoint's number among the plan's tasks", 1)),
  },
  examples: ["plan ask 02-01 --task 3 --text 'The page is served at /loans'"],
  run({ plan, text: question, task }, { tree }) {
    const { id, path, tasks, findings, isDone } = subjectOf(tree, plan);
    if (task !== undefined && task > tasks) {
      throw new PanError('task_not_found', `Plan ${id} has no task ${task}.`, {
        remedy: 'Count its tasks from 1, checkpoints included.',
      });
    }
    if (isDone && task === undefined) {
      throw new PanError('plan_is_done', `Plan ${id} is closed, so nobody would be asked.`, {
        remedy: 'Put the question in your reply, or record it with "pan-tools state add-blocker".',
      });
    }
    addQuestion(tree, path, { task, findings, text: question });
    return { asked: true, plan: id, next: 'End your turn without a summary. The user will be asked.' };
  },
});

const answer = defineVerb({
  name: 'plan answer',
  summary: "Record the user's answer to a plan's question, so that the plan can go on",
  effect: 'write',
  args,
  flags: { text: text("The answer, in the user's words") },
  examples: ["plan answer 02-01 --text 'It fits. Go on.'"],
  orchestrate({ plan, text: reply }, context) {
    const answered = context.transact((tree) => {
      const { id, path } = subjectOf(tree, plan);
      if (!openQuestion(tree, path)) {
        throw new PanError('no_open_question', `Plan ${id} is not waiting for an answer.`, {
          remedy: 'Run "pan-tools next-action" to see what is due.',
        });
      }
      answerQuestion(tree, path, reply);
      return id;
    });
    return {
      answered: true,
      plan: answered,
      ...commitBookkeeping(context, `docs(${answered}): record the user's answer`),
    };
  },
});

export const verbs = [ask, answer];
