import { phaseDir, requirePhase } from '../../../planning/phases';
import { requirePlan, summaryPathOf } from '../../../planning/plan';
import { isSubmitted } from '../../../planning/plan-marks';
import { readSummary } from '../../../planning/summary';
import { headCommit } from '../../../platform/git';
import { phaseId, text } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { checkPromises } from '../../evidence/promises/reconcile';
import { commitBookkeeping } from '../../repo/bookkeeping';
import { closePlan, refuseUnfinished } from './close';
import { commitLines } from './commits';
import { waitingPlans } from './order';
import { clearStopwatch, readStopwatch } from './stopwatch';
import { headline, submitPlans } from './submit';

const submit = defineVerb({
  name: 'plan submit',
  summary: "Check a phase's plans, list them in the roadmap and the state, and commit them",
  effect: 'write',
  args: { phase: phaseId('The phase') },
  examples: ['plan submit 2'],
  orchestrate({ phase: id }, context) {
    const head = headCommit(context.project);
    const phase = requirePhase(context.tree, id);
    const waiting = waitingPlans(context.tree, phase);
    const work = waiting.some(isSubmitted)
      ? 'revise the plans'
      : waiting.length < phase.plans.length
        ? 'plan what is still lacking'
        : 'plan the phase';
    const submitted = context.transact((tree) => submitPlans(tree, id, head));
    const message = [
      `docs(${phase.padded}): ${work}`,
      '',
      ...waiting.map((plan) => `${plan.id}: ${headline(plan)}`),
    ].join('\n');
    return {
      ...submitted,
      ...commitBookkeeping(context, message, [phaseDir(context.tree, phase)]),
    };
  },
});

const close = defineVerb({
  name: 'plan close',
  summary: 'Check that a plan is done, record it in the roadmap and the state, and commit its summary',
  effect: 'write',
  args: { plan: text('The plan, such as 02-01') },
  examples: ['plan close 02-01'],
  orchestrate({ plan: reference }, context) {
    const { plan } = requirePlan(context.tree, reference);
    refuseUnfinished(context, plan);
    const duration = readStopwatch(context.store, plan.id);
    const commits = commitLines(context, plan.id, plan);
    const closed = context.transact((tree) => closePlan(tree, reference, { duration, commits }));
    if (!context.dryRun) clearStopwatch(context.store, plan.id);
    // Not a refusal, since a later plan may be the one that makes the connection.
    const unmet = checkPromises(context.project, [plan]).broken.map(({ message }) => message);
    return {
      ...closed,
      ...(unmet.length > 0 && {
        warning: 'The gate will refuse the phase while these must_haves do not hold.',
        unmet,
      }),
      ...commitBookkeeping(
        context,
        `docs(${plan.id}): close the plan\n\n${readSummary(context.tree, summaryPathOf(plan)).oneLiner ?? ''}`,
        [summaryPathOf(plan)],
      ),
    };
  },
  short: ({ closed, warning, unmet }) => ({ closed, warning, unmet }),
});

export const verbs = [submit, close];
