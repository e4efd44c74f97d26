import { parsePhaseId } from '../../../planning/phase-id';
import { type Phase, requirePhase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { blockingFindings } from '../../evidence/findings/ledger';

/** The phase that `reference` names, if its plans are done and serious findings are all that is left to work on. */
export function phaseToMend(tree: Tree, reference: string): Phase | undefined {
  const id = parsePhaseId(reference);
  const phase = id && requirePhase(tree, id);
  const isBuilt = phase && phase.plans.length > 0 && phase.plans.every(({ summaryPath }) => summaryPath);
  return isBuilt && blockingFindings(tree, phase).length > 0 ? phase : undefined;
}
