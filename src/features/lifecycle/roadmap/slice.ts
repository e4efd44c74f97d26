// What one phase needs of the roadmap and the requirements, so that nobody has to read them whole.
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { allPhases, findPhase, type Phase, phaseDetails } from '../../../planning/phases';
import { requirementText } from '../../../planning/requirement-text';
import { wholeSection } from '../../../planning/roadmap/history';
import type { Tree } from '../../../planning/tree';
import { textOf } from '../../../text/markdown';

/** A phase's section with its heading, from the history if it was compacted, or undefined if it has none. */
export function sectionText(tree: Tree, { inRoadmap }: Phase): string | undefined {
  const { document, section } = (inRoadmap && wholeSection(tree, inRoadmap)) ?? {};
  return document && section && textOf(document, { from: section.heading.index, to: section.to });
}

export function requirementLines(tree: Tree, ids: readonly string[]): string[] {
  return ids.map(
    (id) => `- **${id}**: ${requirementText(tree, id) || '(not described in the requirements)'}`,
  );
}

export function goalLine(tree: Tree, phase: Phase): string {
  const { goal } = phaseDetails(tree, phase);
  return `- Phase ${phase.number}: ${phase.name}${phase.complete ? ' (complete)' : ''}${goal ? `. Goal: ${goal}` : ''}`;
}

export function dependenciesOf(tree: Tree, phase: Phase): Phase[] {
  return phaseDetails(tree, phase).dependsOn.flatMap((id) => findPhase(tree, id) ?? []);
}

export function sliceText(tree: Tree, phase: Phase): string {
  const part = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`## ${title}\n\n${lines.join('\n')}`] : [];
  const index = allPhases(tree).flatMap(({ inRoadmap, complete, number, name }) =>
    inRoadmap ? `- [${complete ? 'x' : ' '}] Phase ${number}: ${name}` : [],
  );
  const parts = [
    `# Roadmap slice: phase ${phase.number}`,
    ...part('All phases', index),
    ...part('This phase', [
      sectionText(tree, phase) ?? `Phase ${phase.number}: ${phase.name} has no section in the roadmap yet.`,
    ]),
    ...part(
      'What it depends on',
      dependenciesOf(tree, phase).map((other) => goalLine(tree, other)),
    ),
    ...part('Its requirements', requirementLines(tree, phaseRequirementIds(tree, phase))),
  ];
  return `${parts.join('\n\n')}\n`;
}
