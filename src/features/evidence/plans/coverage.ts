import { phaseRequirementIds } from '../../../planning/phase-requirements';
import type { Phase } from '../../../planning/phases';
import type { PhasePlanHead } from '../../../planning/plan';
import { parseRequirementIds, requirementKey } from '../../../planning/requirement-ids';
import type { Tree } from '../../../planning/tree';

export interface Coverage {
  readonly required: readonly string[];
  readonly unclaimed: readonly string[];
  /** False for plans from before the `requirements` key, which claim a requirement by naming it anywhere. */
  readonly isDeclared: boolean;
}

export function requirementCoverage(tree: Tree, phase: Phase, plans: readonly PhasePlanHead[]): Coverage {
  const isDeclared = plans.some(({ frontmatter }) => Object.hasOwn(frontmatter.data, 'requirements'));
  const claims = plans.flatMap(({ requirements, source }) =>
    isDeclared ? requirements : parseRequirementIds(source),
  );
  const claimed = new Set(claims.map(requirementKey));
  const required = phaseRequirementIds(tree, phase);
  return { required, unclaimed: required.filter((id) => !claimed.has(requirementKey(id))), isDeclared };
}
