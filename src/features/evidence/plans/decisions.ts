// Whether the plans and the phase's design agree on its decisions, which have ids such as DD-1.
import { readDocument } from '../../../planning/document';
import { findPhaseFile } from '../../../planning/phase-folders';
import type { Phase } from '../../../planning/phases';
import type { PhasePlan } from '../../../planning/plan';
import type { Tree } from '../../../planning/tree';
import { proseLines } from '../../../text/markdown';
import type { Problems } from './problems';

export interface DecisionCheck extends Problems {
  /** `legacy` is a design from before decisions had ids. */
  readonly design: 'none' | 'legacy' | 'numbered';
  readonly recorded: readonly string[];
}

/** An id is recorded where it opens a heading, an item or a table row. Elsewhere it is only mentioned. */
const RECORDED = /^[\s#>*_|`[\d.)+-]{0,20}DD-0*(\d+)\b/;

export function checkDecisions(tree: Tree, phase: Phase, plans: readonly PhasePlan[]): DecisionCheck {
  const path = findPhaseFile(tree, phase.folder, 'design');
  const design = path === undefined ? undefined : readDocument(tree, path);
  const recorded = new Set(
    (design ? proseLines(design) : [])
      .flatMap(({ text }) => RECORDED.exec(text)?.[1] ?? [])
      .map((number) => `DD-${number}`),
  );
  const citations = plans.flatMap(({ id, source }) =>
    [...new Set(Array.from(source.matchAll(/(?<![\w-])DD-0*(\d+)\b/g), ([, number]) => `DD-${number}`))].map(
      (cited) => ({ id, cited }),
    ),
  );
  const cited = new Set(citations.map((citation) => citation.cited));
  const isLegacy = design !== undefined && recorded.size === 0;
  return {
    design: design ? (isLegacy ? 'legacy' : 'numbered') : 'none',
    recorded: [...recorded],
    errors: [
      ...citations
        .filter((citation) => !isLegacy && !recorded.has(citation.cited))
        .map(
          (citation) =>
            `Plan ${citation.id}: It cites ${citation.cited}, which ${path ?? 'no design of this phase'} ${path ? 'does not record' : 'records'}. Check the id.`,
        ),
      ...[...recorded]
        .filter((id) => !cited.has(id))
        .map((id) => `No plan cites ${id} of ${path}. Cite it in the plan that carries it out.`),
    ],
    warnings: isLegacy
      ? [`${path} gives its decisions no ids, so the plans cannot be checked against it.`]
      : [],
  };
}
