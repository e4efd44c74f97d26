import { requirePhase } from '../../../planning/phases';
import { aligned, counted } from '../../../text/wording';
import { optional, phaseId, text } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { estimateCost } from './estimate';

const estimate = defineVerb({
  name: 'estimate-cost',
  summary: 'Estimate the dollars that one phase would cost under each model profile',
  effect: 'read',
  tree: 'optional',
  flags: {
    phase: optional(phaseId('This phase, rather than a full one of two plans')),
    model: optional(text("The session's model")),
  },
  examples: ['estimate-cost --raw', 'estimate-cost --phase 3 --model claude-opus-5'],
  run: ({ phase, model }, context) =>
    estimateCost(context, phase && requirePhase(context.tree, phase), model),
  raw: ({ estimates, session_model, assumed, unpriced }) =>
    [
      aligned(
        estimates.map(({ profile, total, agentCount }) => [
          profile,
          total === null ? 'unpriced' : `$${total.toFixed(2)}`,
          counted(agentCount, 'agent'),
        ]),
      ),
      `At list prices, with ${session_model} as the session's model, and without retries.`,
      ...(assumed.length > 0 ? [`Assumed, for want of a record: ${assumed.join(', ')}.`] : []),
      ...(unpriced.length > 0 ? [`Give ${unpriced.join(', ')} a price under cost.rates.`] : []),
    ].join('\n'),
});

export const verbs = [estimate];
