import { requirePhase } from '../../planning/phases';
import { requireRoadmap } from '../../planning/roadmap/roadmap';
import { today } from '../../platform/clock';
import { phaseId } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { previewMilestone } from './preview/milestone';
import { previewPhase } from './preview/phase';
import { previewPhases } from './preview/phases';

const phase = defineVerb({
  name: 'preview phase',
  summary: "Show a phase's blast radius and risks",
  effect: 'read',
  args: { phase: phaseId('The phase') },
  examples: ['preview phase 3'],
  run: (input, context) => previewPhase(context, requirePhase(context.tree, input.phase)),
});

const phases = defineVerb({
  name: 'preview phases',
  summary: 'Show which phases can run at once, and what ties them',
  effect: 'read',
  examples: ['preview phases'],
  run(_, { tree }) {
    requireRoadmap(tree);
    return previewPhases(tree);
  },
});

const milestone = defineVerb({
  name: 'preview milestone',
  summary: "Give a range for the milestone's date and remaining cost, from this project's finished phases",
  effect: 'read',
  examples: ['preview milestone'],
  run(_, { tree }) {
    requireRoadmap(tree);
    return previewMilestone(tree, today());
  },
});

export const verbs = [phase, phases, milestone];
