// Turns some of an audit's gaps into a phase, whose agents all get those gaps in their briefs.
import { openPhases, type Phase, phaseDetails, phaseFilePath, requirePhase } from '../../../planning/phases';
import { findRequirement, readRequirements, reopeningEdits } from '../../../planning/requirements';
import { traceEdits } from '../../../planning/requirements-edit';
import { criteriaEdit } from '../../../planning/roadmap/phase-edit';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import { movePosition } from '../../../planning/state/position';
import type { EditableTree } from '../../../planning/tree';
import { replace } from '../../../text/edits';
import { findField } from '../../../text/fields';
import { oneLine } from '../../../text/lines';
import { appendPhase, type PhaseIdea } from '../phase/add';
import type { AuditGap } from './audit';

export function addMendingPhase(tree: EditableTree, idea: PhaseIdea, gaps: readonly AuditGap[]): Phase {
  const isFirst = openPhases(tree).length === 0;
  const phase = appendPhase(tree, idea);
  const lines = gaps.flatMap(({ kind, requirement, summary, where, missing }) => [
    `- Gap (${requirement ?? kind}${where ? `, ${oneLine(where)}` : ''}): ${oneLine(summary)}`,
    ...(missing ? [`  - Missing: ${oneLine(missing)}`] : []),
  ]);
  const opening =
    "The milestone's audit found these. The phase is done when each is gone, with a test that would have caught it.";
  tree.files.write(
    phaseFilePath(tree, phase, 'context'),
    `# Phase ${phase.number} Context\n\n## Gaps to Close\n\n${opening}\n\n${lines.join('\n')}\n`,
  );
  giveRequirements(tree, phase, gaps);
  giveCriteria(tree, phase, gaps);
  if (isFirst) movePosition(tree, phase.id, `Added phase ${phase.number} for the audit's gaps`);
  return phase;
}

/** A requirement's own wording passed a verifier once already, so the gaps are what this phase is held to. */
function giveCriteria(tree: EditableTree, { id }: Phase, gaps: readonly AuditGap[]): void {
  const [roadmap, section] = [requireRoadmap(tree), requirePhase(tree, id).inRoadmap?.section];
  const criteria = gaps.map(({ summary }) => `This is no longer so: ${oneLine(summary)}`);
  if (section) tree.edit(roadmap, [criteriaEdit(roadmap, section, criteria)]);
}

function giveRequirements(tree: EditableTree, phase: Phase, gaps: readonly AuditGap[]): void {
  const requirements = readRequirements(tree);
  const unmet = [
    ...new Set(gaps.flatMap(({ requirement = '' }) => findRequirement(requirements, requirement) ?? [])),
  ];
  const field = findField(phaseDetails(tree, phase).fields, 'requirements');
  if (!requirements || !field || unmet.length === 0) return;
  tree.edit(requireRoadmap(tree), [replace(field.valueSpan, unmet.map(({ id }) => id).join(', '))]);
  tree.edit(requirements, [
    ...traceEdits(
      requirements,
      unmet.map(({ id }) => ({ id, phase: phase.number })),
    ),
    ...unmet.flatMap(reopeningEdits),
  ]);
}
