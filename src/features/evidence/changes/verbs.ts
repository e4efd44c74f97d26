import { requirePhase } from '../../../planning/phases';
import { readPhaseVerification } from '../../../planning/verification';
import { phaseId } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { verificationFreshness } from './freshness';
import { phaseScope } from './scope';

const scope = defineVerb({
  name: 'verify scope',
  summary: 'List the files that a phase changed and none of its plans declared',
  effect: 'read',
  args: { phase: phaseId('The phase') },
  examples: ['verify scope 2'],
  run({ phase: id }, context) {
    const phase = requirePhase(context.tree, id);
    return { phase: phase.padded, ...phaseScope(context, phase) };
  },
  raw: ({ candidates }) => String(candidates.length),
  passes: ({ candidates }) => candidates.length === 0,
});

const stale = defineVerb({
  name: 'verify stale',
  summary: "Say whether a phase's code has changed since it was verified",
  effect: 'read',
  args: { phase: phaseId('The phase') },
  examples: ['verify stale 2 --raw'],
  run({ phase: id }, context) {
    const phase = requirePhase(context.tree, id);
    const verification = readPhaseVerification(context.tree, phase);
    const freshness = verification && verificationFreshness(context, phase, verification);
    return {
      phase: phase.padded,
      state: freshness?.state ?? ('unverified' as const),
      verified_commit: verification?.verifiedCommit ?? null,
      changed_since: freshness?.changedSince ?? [],
    };
  },
  raw: ({ state }) => state,
  passes: ({ state }) => state === 'fresh' || state === 'unknown',
});

export const changeVerbs = [scope, stale];
