// The project's standards beside the catalog, and which of them a phase touches.
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import type { Phase } from '../../../planning/phases';
import { type ChosenStandard, readStandards } from '../../../planning/standards';
import type { Tree } from '../../../planning/tree';
import { slugify } from '../../../text/slug';
import { requirementLines, sectionText } from '../roadmap/slice';
import { type Standard, STANDARDS } from './catalog';

export interface Chosen extends ChosenStandard {
  readonly id: string;
  /** Undefined for one that the project wrote itself. */
  readonly standard: Standard | undefined;
}

/** A heading may carry an edition or a remark after the name, or be the id itself. */
export function chosenStandards(tree: Tree): Chosen[] {
  return readStandards(tree).map((chosen) => {
    const slug = slugify(chosen.section.title);
    const named = STANDARDS.filter(({ id, name }) =>
      [id, slugify(name)].some(
        (known) =>
          `${slug}-`.startsWith(`${known}-`) || slug.replaceAll('-', '') === known.replaceAll('-', ''),
      ),
    );
    const standard = named.at(-1);
    return { ...chosen, id: standard?.id ?? slug, standard };
  });
}

/** Each with the words of the phase that concern it. */
export function standardsTouchedBy(tree: Tree, phase: Phase): { standard: Standard; words: string }[] {
  const text = [
    phase.name,
    sectionText(tree, phase),
    ...requirementLines(tree, phaseRequirementIds(tree, phase)),
  ].join('\n');
  return STANDARDS.flatMap((standard) => {
    const words = standard.subject.exec(text)?.[0];
    return words ? { standard, words } : [];
  });
}

/** For a brief: the open items of the chosen standards that the phase touches, and of the project's own. */
export function openItemLines(tree: Tree, phase: Phase): string[] {
  const chosen = chosenStandards(tree);
  const touched = chosen.length > 0 ? standardsTouchedBy(tree, phase).map(({ standard }) => standard) : [];
  return chosen
    .filter(({ standard }) => !standard || touched.includes(standard))
    .flatMap(({ section, open }) =>
      open.length > 0 ? [`${section.title}:`, ...open.map((item) => `- ${item}`)] : [],
    );
}
