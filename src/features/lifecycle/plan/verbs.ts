import { PanError } from '../../../error';
import { phaseDir, requirePhase } from '../../../planning/phases';
import { requirePlan, summaryPathOf } from '../../../planning/plan';
import { openQuestion, readQuestions, writeQuestions } from '../../../planning/questions';
import { headCommit } from '../../../platform/git';
import { integer, optional, phaseId, text } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { checkPromises } from '../../evidence/promises/reconcile';
import { commitBookkeeping } from '../../repo/bookkeeping';
import { closePlan, refuseUnfinished } from './close';
import { clearStopwatch, readStopwatch } from './stopwatch';
import { submitPlans } from './submit';

const args = { plan: text('The plan, such as 02-01') };

const submit = defineVerb({
  name: 'plan submit',
  summary: "Check a phase's plans, list them in the roadmap and the state, and commit them",
  effect: 'write',
  args: { phase: phaseId('The phase') },
  examples: ['plan submit 2'],
  orchestrate({ phase: id }, context) {
    const head = headCommit(context.project);
    const submitted = context.transact((tree) => submitPlans(tree, id, head));
    const phase = requirePhase(context.tree, id);
    return {
      ...submitted,
      ...commitBookkeeping(context, `docs(${phase.padded}): plan the phase`, [phaseDir(context.tree, phase)]),
    };
  },
});

const close = defineVerb({
  name: 'plan close',
  summary: 'Check that a plan is done, record it in the roadmap and the state, and commit its summary',
  effect: 'write',
  args,
  examples: ['plan close 02-01'],
  orchestrate({ plan: reference }, context) {
    const { plan } = requirePlan(context.tree, reference);
    refuseUnfinished(context, plan);
    const duration = readStopwatch(context.store, plan.id);
    const closed = context.transact((tree) => closePlan(tree, reference, duration));
    if (!context.dryRun) clearStopwatch(context.store, plan.id);
    // Not a refusal, since a later plan may be the one that makes the connection.
    const unmet = checkPromises(context.project, [plan]).broken.map(({ message }) => message);
    return {
      ...closed,
      ...(unmet.length > 0 && {
        warning: 'The gate will refuse the phase while these must_haves do not hold.',
        unmet,
      }),
      ...commitBookkeeping(context, `docs(${plan.id}): close the plan`, [summaryPathOf(plan)]),
    };
  },
});

const ask = defineVerb({
  name: 'plan ask',
  summary: 'Halt a plan with a question for the user, at a checkpoint or wherever it cannot go on',
  effect: 'write',
  args,
  flags: {
    text: text('What the user needs to know and decide'),
    task: optional(integer("The checkpoint's number among the plan's tasks", 1)),
  },
  examples: ['plan ask 02-01 --task 3 --text "The page is served at /loans"'],
  run({ plan: reference, text: question, task }, { tree }) {
    const { plan } = requirePlan(tree, reference);
    if (task !== undefined && task > plan.tasks.length) {
      throw new PanError('task_not_found', `Plan ${plan.id} has no task ${task}.`, {
        remedy: 'Count its tasks from 1, checkpoints included.',
      });
    }
    // A plan halts at one question, so asking again replaces one that is still open.
    const answered = readQuestions(tree, plan).filter(({ answer }) => answer !== undefined);
    writeQuestions(tree, plan, [...answered, { task, text: question, answer: undefined }]);
    return { asked: true, plan: plan.id, next: 'End your turn without a summary. The user will be asked.' };
  },
});

const answer = defineVerb({
  name: 'plan answer',
  summary: "Record the user's answer to a plan's question, so that the plan can go on",
  effect: 'write',
  args,
  flags: { text: text("The answer, in the user's words") },
  examples: ['plan answer 02-01 --text "It fits. Go on."'],
  orchestrate({ plan: reference, text: reply }, context) {
    const id = context.transact((tree) => {
      const { plan } = requirePlan(tree, reference);
      if (!openQuestion(tree, plan)) {
        throw new PanError('no_open_question', `Plan ${plan.id} is not waiting for an answer.`, {
          remedy: 'Run "pan-tools next-action" to see what is due.',
        });
      }
      writeQuestions(
        tree,
        plan,
        readQuestions(tree, plan).map((question) => ({ ...question, answer: question.answer ?? reply })),
      );
      return plan.id;
    });
    return {
      answered: true,
      plan: id,
      ...commitBookkeeping(context, `docs(${id}): record the user's answer`),
    };
  },
});

export const verbs = [submit, close, ask, answer];
