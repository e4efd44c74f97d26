import { spell } from '../../../content/spelling';
import { choice, optional, phaseId } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { nextMove, STAGES } from './decide';

const nextAction = defineVerb({
  name: 'next-action',
  summary: 'Work out from the files what is due next, down to which agents to start',
  effect: 'read',
  tree: 'optional',
  flags: {
    phase: optional(phaseId('Look at this phase instead of the current one')),
    stage: optional(choice('Give a step only while the work is in this stage', STAGES)),
  },
  examples: ['next-action', 'next-action --phase 2 --stage execute'],
  run({ phase: id, stage }, context) {
    const { action, phase, reason, command, step } = nextMove(context, id, stage);
    return {
      action,
      phase: phase ?? null,
      reason,
      command: command ? spell(command) : null,
      done: ['stop', 'audit_milestone', 'new_milestone'].includes(action),
      step: step ?? null,
    };
  },
  raw: ({ command }) => command ?? '',
});

export const verbs = [nextAction];
