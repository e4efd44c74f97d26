import { spell } from '../../../content/spelling';
import { choice, optional, phaseId, toggle } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { versionParam } from '../milestone/at-hand';
import { ALL_STAGES, guidedMove } from './guide';

const nextAction = defineVerb({
  name: 'next-action',
  summary: 'Say what is due next, and which agents to start',
  effect: 'read',
  tree: 'optional',
  flags: {
    phase: optional(phaseId('A phase other than the current one')),
    stage: optional(choice('Give a step only while the work is in this stage', ALL_STAGES)),
    milestone: optional({ ...versionParam, summary: 'With --stage audit, the milestone that is meant' }),
    auto: toggle('Go on from planning to building, and from phase to phase, as workflow.auto_advance does'),
  },
  examples: ['next-action', 'next-action --phase 2 --stage execute'],
  run(request, context) {
    const { action, phase, reason, command, step } = guidedMove(context, request);
    return {
      action,
      phase: phase ?? null,
      reason,
      command: command ? spell(command) : null,
      done: !step && ['stop', 'audit_milestone', 'new_milestone'].includes(action),
      step: step ?? null,
    };
  },
  raw: ({ command }) => command ?? '',
  short: ({ phase, reason, command, step }) => ({ phase, reason, step, ...(!step && { command }) }),
});

export const verbs = [nextAction];
