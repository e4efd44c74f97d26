// What the session itself needs in order to talk a phase over with the user.
import { type Phase, phaseFilePath } from '../../../planning/phases';
import type { ReadContext } from '../../../verb/context';
import { decisionParts, goalParts, neighbourParts, projectPart } from './background';
import { mapPart } from './called-for';
import { type Brief, contentPart, listPart } from './parts';

export function discussion({ tree }: ReadContext, phase: Phase, withForm: boolean): Brief {
  const path = phaseFilePath(tree, phase, 'context');
  return {
    title: `Talking over phase ${phase.number}: ${phase.name}`,
    parts: [
      ...goalParts(tree, phase),
      projectPart(tree, 'What This Is', 'Core Value', 'Out of Scope', 'Context', 'Constraints'),
      ...decisionParts(tree, phase),
      ...neighbourParts(tree, phase),
      mapPart(tree, 'architecture', 'structure'),
      listPart(
        'It has plans already',
        phase.plans.map((plan) => `- ${plan.path}${plan.summaryPath ? ' (built)' : ''}`),
      ),
      ...(withForm
        ? [
            contentPart('How to ask', 'reference', 'questioning'),
            contentPart(`The form of the outcome, which goes in ${path}`, 'template', 'context'),
          ]
        : []),
    ],
  };
}
