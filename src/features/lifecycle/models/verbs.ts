import { PanError } from '../../../error';
import { asBoolean, asNumber, isRecord } from '../../../text/data';
import { tryParse } from '../../../text/settings-syntax';
import { integer, oneWord, optional, text } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { describeChoice, profileChoice } from './resolve';
import { route, type Work } from './route';
import { workOn } from './work';

const metadata = oneWord(
  'text',
  'A JSON object with any of context_estimate, needs_thinking, cache_warm and complexity',
  'a JSON object such as {"context_estimate": 200000}',
  (word): Work | undefined => {
    const data = tryParse('metadata.json', word);
    if (!isRecord(data)) return undefined;
    const given = {
      contextTokens: asNumber(data.context_estimate),
      needsThinking: asBoolean(data.needs_thinking),
      cacheWarm: asBoolean(data.cache_warm),
      complexity: asNumber(data.complexity),
    };
    return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  },
);

const resolve = defineVerb({
  name: 'resolve-model',
  summary: 'Say which model and effort an agent gets',
  effect: 'read',
  tree: 'optional',
  args: { agent: text("The agent's name") },
  flags: {
    for: optional(text('The phase or plan that it works on')),
    attempt: optional(integer('Which try this is; a retry moves up a tier', 1)),
    metadata: optional(metadata),
  },
  examples: ['resolve-model pan-planner --raw', 'resolve-model pan-executor --for 02-01 --attempt 2'],
  run({ agent, attempt, ...flags }, context) {
    const role = agent.replace(/^pan-/, '');
    const found = workOn(context, role, flags.for);
    if (flags.for && !found.attempt)
      throw new PanError('phase_not_found', `There is no phase or plan ${flags.for}.`, {
        remedy: 'Name a phase such as 2, or a plan such as 02-01.',
      });
    const work = { ...found, ...flags.metadata, ...(attempt && { attempt }) };
    const routed = route(context.tree, role, profileChoice(context.tree, role), work);
    return { ...describeChoice(context, routed), reasons: routed.reasons };
  },
  raw: ({ model }) => model,
});

export const verbs = [resolve];
