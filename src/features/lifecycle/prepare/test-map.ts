// NN-validation.md: which test will show each requirement, settled before there are plans to flatter.
import { setting } from '../../../planning/config';
import { readDocument } from '../../../planning/document';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { type Phase, phaseFilePath } from '../../../planning/phases';
import { parseRequirementIds, requirementKey } from '../../../planning/requirement-ids';
import type { Tree } from '../../../planning/tree';
import { columnIndex, tablesIn } from '../../../text/tables';
import { saysNothing } from '../../evidence/research/claims';

export function testMapPath(tree: Tree, phase: Phase): string {
  return phaseFilePath(tree, phase, 'validation');
}

/** The phase's requirements that no row gives a command. Empty unless the project asks for such a map. */
export function unmappedRequirements(tree: Tree, phase: Phase): string[] {
  if (!setting(tree, 'workflow.nyquist_validation')) return [];
  const document = readDocument(tree, testMapPath(tree, phase));
  const mapped = (document ? tablesIn(document) : []).flatMap((table) => {
    const [ids = -1, command = -1] = [/^req/, /command/].map((title) => columnIndex(table, title));
    return table.rows.flatMap(({ cells }) =>
      saysNothing(cells[command]?.text ?? '') ? [] : parseRequirementIds(cells[ids]?.text ?? ''),
    );
  });
  const keys = new Set(mapped.map(requirementKey));
  return phaseRequirementIds(tree, phase).filter((id) => !keys.has(requirementKey(id)));
}
