// The moves that get plans built.
import { agentLimit } from '../../../planning/config';
import type { Phase } from '../../../planning/phases';
import type { PhasePlan } from '../../../planning/plan';
import { openQuestion, type Question, questionsPath, readQuestions } from '../../../planning/questions';
import type { ReadContext } from '../../../verb/context';
import { hasBegun } from '../../evidence/changes/baseline';
import { nextWave } from '../plan/order';
import { dependenciesOf } from '../roadmap/slice';
import { engineCall, type Move, start, type Step } from './move';

/** `plans` are all the phase's, of which at least one has no summary. */
export function executePlans(context: ReadContext, phase: Phase, plans: readonly PhasePlan[]): Move {
  const { tree } = context;
  const command = `/pan:exec-phase ${phase.number}`;
  const waiting = plans.filter(({ summaryPath }) => !summaryPath);
  for (const plan of waiting) {
    const question = openQuestion(tree, questionsPath(plan));
    if (question)
      return {
        action: 'execute',
        command,
        reason: `Plan ${plan.id} is waiting for the user's answer.`,
        step: askUser(context, plan, question),
      };
  }

  const limit = agentLimit(tree);
  const wave = nextWave(phase, plans, limit);
  if (wave.length === 0) {
    return {
      action: 'stop',
      command: `/pan:plan-phase ${phase.number}`,
      reason: `The plans ${idsOf(waiting)} wait for each other, so none can start.`,
    };
  }
  // Once a plan is done, a baseline would count the phase's own failures as old ones.
  const needsBaseline = !hasBegun(tree, phase);
  const step = {
    name: 'execute_plans',
    run: needsBaseline
      ? [engineCall(context, `test run --phase ${phase.number} --baseline --short`)]
      : undefined,
    agents: wave.map(({ id }) => start(context, 'executor', `Carry out plan ${id}.`, id)),
  };
  return {
    action: 'execute',
    command,
    step,
    reason: `${plans.length - waiting.length} of ${plans.length} plans are done. Next: ${idsOf(wave)}.`,
  };
}

/** A phase that has not begun waits for the phases it depends on. */
export function waitForDependencies(context: ReadContext, phase: Phase): Move | undefined {
  if (hasBegun(context.tree, phase)) return undefined;
  const unfinished = dependenciesOf(context.tree, phase).find(
    ({ complete, setAside }) => !complete && !setAside,
  );
  if (!unfinished) return undefined;
  return {
    action: 'stop',
    command: `/pan:${unfinished.plans.length > 0 ? 'exec' : 'plan'}-phase ${unfinished.number}`,
    reason: `Phase ${phase.number} depends on phase ${unfinished.number}, which is not complete. If it does not really need it, change its "Depends on" line in the roadmap.`,
  };
}

function idsOf(plans: readonly PhasePlan[]): string {
  return plans.map(({ id }) => id).join(', ');
}

function askUser(context: ReadContext, plan: PhasePlan, { task, text }: Question): Step {
  const isFirstTime =
    readQuestions(context.tree, questionsPath(plan)).filter((question) => question.task === task).length ===
    1;
  const checkpoint = isFirstTime
    ? plan.tasks.find(({ number, isCheckpoint }) => number === task && isCheckpoint)
    : undefined;
  return {
    name: 'answer_question',
    ask: checkpoint ? `${withoutTags(checkpoint.content)}\n\n${text}` : text,
    after: `Run \`${engineCall(context, `plan answer ${plan.id} --text '<their answer>'`)}\`.`,
  };
}

const CHECKPOINT_TAG =
  /<(\/?)(name|what-built|how-to-verify|resume-signal|decision|context|options|option|action|instructions)(?: id="([^"]*)")?>/g;

/** `<how-to-verify>` becomes "How to verify:", and an option starts with its id. */
function withoutTags(content: string): string {
  const label = (name: string): string =>
    `${name.charAt(0).toUpperCase()}${name.slice(1).replaceAll('-', ' ')}: `;
  const text = content.replace(CHECKPOINT_TAG, (_, closing: string, name: string, id?: string) =>
    closing ? '\n' : id ? `- ${id}: ` : label(name),
  );
  return text
    .split('\n')
    .flatMap((line) => line.trim() || [])
    .join('\n');
}
