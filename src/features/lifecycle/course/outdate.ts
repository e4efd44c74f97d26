// What a change of course does to the work that was planned or verified before it.
import { PanError } from '../../../error';
import { markOutdated } from '../../../planning/outdated';
import type { PhaseId } from '../../../planning/phase-id';
import { type Phase, requirePhase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { requirementKey } from '../../../planning/requirement-ids';
import type { EditableTree } from '../../../planning/tree';
import { readPhaseVerification } from '../../../planning/verification';

export interface Outdated {
  readonly phase: string;
  readonly kind: 'plan' | 'verification';
  readonly path: string;
}

/**
 * Marks the phase's verification, and its plans that are not built yet: all of them, or those that claim
 * `requirement`. A built plan is history, and the verifier finds what it now lacks.
 */
export function outdate(tree: EditableTree, id: PhaseId, change: string, requirement?: string): Outdated[] {
  const phase = requirePhase(tree, id);
  const plans = readPhasePlans(tree, phase).filter(
    ({ summaryPath, requirements }) =>
      !summaryPath &&
      (!requirement ||
        requirements.some((claimed) => requirementKey(claimed) === requirementKey(requirement))),
  );
  const verification = readPhaseVerification(tree, phase);
  return [...plans, ...(verification ? [verification] : [])].map((file) => {
    markOutdated(tree, file, change);
    return { phase: phase.number, kind: file === verification ? 'verification' : 'plan', path: file.path };
  });
}

export function describeOutdated(all: readonly Outdated[]): { outdated: Outdated[]; warning?: string } {
  const outdated = [...new Map(all.map((one) => [one.path, one])).values()];
  const phases = [...new Set(outdated.map(({ phase }) => phase))];
  const remedies = phases.map((number) =>
    outdated.some(({ phase, kind }) => phase === number && kind === 'plan')
      ? `Phase ${number} has plans from before this change, which must be revised before they are built.`
      : `Phase ${number} was verified before this change, and must be verified again.`,
  );
  return {
    outdated,
    ...(remedies.length > 0 && { warning: `${remedies.join(' ')} /pan:resume does what is due.` }),
  };
}

export function refuseClosed(phase: Phase): Phase {
  if (!phase.complete) return phase;
  throw new PanError(
    'phase_complete',
    `Phase ${phase.number} is complete, and was proved against what it says now.`,
    {
      remedy:
        'Put new work into a new phase with /pan:add-phase. To correct only the wording, pass --wording-only.',
    },
  );
}
