import { requirePhase } from '../../../planning/phases';
import { phaseId } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { NO_BASE } from '../changes/since';
import { checkIntegrity } from './integrity';

export const verifyIntegrity = defineVerb({
  name: 'verify test-integrity',
  summary: 'Find tests that a phase deleted, skipped, left out of the command or made unable to fail',
  effect: 'read',
  args: { phase: phaseId('The phase') },
  examples: ['verify test-integrity 2'],
  run({ phase: id }, context) {
    const phase = requirePhase(context.tree, id);
    const integrity = checkIntegrity(context, phase);
    const violations = integrity ? [...integrity.violations, ...integrity.selection.narrowed] : [];
    return {
      phase: phase.padded,
      checked: integrity !== undefined,
      ok: violations.length === 0,
      base: integrity?.base ?? null,
      violations,
      warnings: integrity?.warnings ?? [],
      ...(integrity ? { unread: integrity.unread } : { reason: NO_BASE }),
    };
  },
  raw: ({ checked, ok }) => (checked ? (ok ? 'clean' : 'violated') : 'not_checked'),
  passes: ({ ok }) => ok,
  alwaysGates: true,
});
