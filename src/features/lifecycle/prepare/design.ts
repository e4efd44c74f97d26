// Where a phase's design stands. Submitting it notes which round of checking it waits for.
import { readDocument } from '../../../planning/document';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { type Phase, phaseFilePath } from '../../../planning/phases';
import { parseRequirementIds, requirementKey } from '../../../planning/requirement-ids';
import type { EditableTree, Tree } from '../../../planning/tree';
import { asNumber } from '../../../text/data';
import { readFrontmatter } from '../../../text/frontmatter';
import { setFrontmatter } from '../../../text/frontmatter-edit';
import { findSection, textOf } from '../../../text/markdown';
import { phaseFindings } from '../../evidence/findings/ledger';
import { checkDecisions } from '../../evidence/plans/decisions';

const DESIGN_VERSION = 1;
const SECTIONS = ['Approach', 'Interfaces', 'Decisions', 'Failure and Abuse', 'Coverage'];

export function designPath(tree: Tree, phase: Phase): string {
  return phaseFilePath(tree, phase, 'design');
}

function checksSoFar(tree: Tree, phase: Phase): number {
  return phaseFindings(tree, phase).verdicts.filter(({ agent }) => agent === 'pan-design-checker').length;
}

/** A `draft` was never submitted: its designer was interrupted, or it came from elsewhere. */
export function designState(tree: Tree, phase: Phase): 'none' | 'draft' | 'unchecked' | 'checked' {
  const source = tree.files.text(designPath(tree, phase));
  if (source === undefined) return 'none';
  const round = asNumber(readFrontmatter(source).data.round);
  if (round === undefined) return 'draft';
  return checksSoFar(tree, phase) < round ? 'unchecked' : 'checked';
}

export function designProblems(tree: Tree, phase: Phase): string[] {
  const design = readDocument(tree, designPath(tree, phase));
  if (!design) return [`There is no ${designPath(tree, phase)}.`];
  const textUnder = (title: string): string => {
    const section = findSection(design, title);
    return section ? textOf(design, section) : '';
  };
  const covered = new Set(parseRequirementIds(textUnder('Coverage')).map(requirementKey));
  return [
    ...SECTIONS.filter((title) => !textUnder(title)).map((title) => `"## ${title}" is missing or empty.`),
    ...(checkDecisions(tree, phase, []).recorded.length > 0
      ? []
      : ['No decision has an id. Give each a heading such as "### DD-1: …", so that plans can cite it.']),
    ...phaseRequirementIds(tree, phase)
      .filter((id) => !covered.has(requirementKey(id)))
      .map((id) => `${id} is not under "## Coverage".`),
  ];
}

export function markSubmitted(tree: EditableTree, phase: Phase): void {
  const path = designPath(tree, phase);
  const versioned = setFrontmatter(tree.files.text(path) ?? '', ['design_version'], DESIGN_VERSION);
  tree.files.write(path, setFrontmatter(versioned, ['round'], checksSoFar(tree, phase) + 1));
}
