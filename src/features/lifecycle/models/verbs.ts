import { text } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { resolveModel } from './resolve';

const resolve = defineVerb({
  name: 'resolve-model',
  summary: "Print the model and effort that the project's profile gives an agent",
  effect: 'read',
  tree: 'optional',
  args: { agent: text("The agent's name") },
  examples: ['resolve-model pan-planner --raw'],
  run: ({ agent }, context) => resolveModel(context, agent),
  raw: ({ model }) => model,
});

export const verbs = [resolve];
