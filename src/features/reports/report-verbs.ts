import { requirePhase } from '../../planning/phases';
import { phaseId } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { describePublished, destination, pageFlags, publish } from './publish';
import { phaseReport } from './report/phase-report';
import { reportPath } from './report/places';

const phase = defineVerb({
  name: 'report phase',
  summary: "Write a phase's story as one HTML page: goal, plans, decisions, changes and evidence",
  effect: 'external',
  args: { phase: phaseId('The phase') },
  flags: pageFlags,
  examples: ['report phase 2 --open', 'report phase 2 --stdout'],
  async orchestrate({ phase: id, ...flags }, context) {
    const found = requirePhase(context.tree, id);
    const path = destination(context, flags, reportPath(context.tree, found));
    return {
      action: 'phase',
      phase: found.padded,
      ...publish(context, await phaseReport(context, found), path, flags),
    };
  },
  raw: describePublished,
  document: ({ html }) => html,
});

export const verbs = [phase];
