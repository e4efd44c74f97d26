// What an experiment's sessions are to do, and who says when it is over.
import { PanError } from '../../../error';
import { setting } from '../../../planning/config';
import { asText } from '../../../text/data';
import { readFrontmatter } from '../../../text/frontmatter';
import type { ReadContext } from '../../../verb/context';
import type { Due, OwnTask } from '../autodev/events';
import type { Course } from '../autodev/run';
import { FOLLOW_PROMPT } from '../autodev/state';
import { IDEA, markOf } from '../autodev/survey';
import { evaluate } from './evaluator';

/** Undefined for an experiment that is built phase by phase, like any project. */
export function taskOf({ tree, notify }: ReadContext, prompt: string | undefined): OwnTask | undefined {
  const path = tree.path(IDEA);
  const { data, problems } = readFrontmatter(tree.files.text(path) ?? '');
  for (const { line, message } of problems) notify(`${path}, line ${line}: ${message}.`);
  const goal = asText(data.evaluator_goal)?.trim();
  const isEnabled = setting(tree, 'experiment.evaluator.enabled');
  if (!isEnabled) {
    if (goal) notify("The idea's evaluator_goal is not used, since experiment.evaluator.enabled is off.");
    return prompt ? { prompt, goal: null } : undefined;
  }
  if (goal && asText(data.success)?.toLowerCase() !== 'milestone')
    return {
      prompt: prompt ?? `Do what ${path} asks. Nobody is there to answer a question. The goal: ${goal}`,
      goal,
    };
  const fault = goal
    ? 'says "success: milestone", and only one of them can end a run'
    : 'has no evaluator_goal';
  throw new PanError('evaluator_config', `The evaluator is on, but ${path} ${fault}.`, {
    remedy: "Change the idea's frontmatter, or turn experiment.evaluator.enabled off in the experiment.",
  });
}

/** Without a goal a prompt has one session, and the roadmap says whether that was enough. */
export function courseFor({ prompt, goal }: OwnTask): Course {
  return async (run, byRoadmap): Promise<Due> => {
    const { context, state } = run;
    const sessions = state.units.filter(
      ({ host, failure }) => host && (failure === null || failure === 'no_progress'),
    );
    if (sessions.length > 0 && goal === null)
      return byRoadmap.kind === 'done'
        ? byRoadmap
        : { kind: 'blocked', reason: 'The session has ended, and no roadmap is complete.' };
    const met = goal !== null && (await evaluate(run, goal, sessions));
    if (met) return { kind: 'done', reason: `The evaluator says: ${met.reason}` };
    const more =
      sessions.length > 0
        ? '\n\nEarlier sessions have worked on this here. Look at what they left, and go on from there.'
        : '';
    const agent = { agent: 'pan-executor', prompt: prompt + more };
    return {
      kind: 'work',
      work: {
        phase: null,
        step: FOLLOW_PROMPT,
        reason: "It is the experiment's task.",
        position: markOf(context),
        run: [],
        agent,
      },
    };
  };
}
