// The parts that several agents' briefs share. Each is bounded, so a late phase's brief is no longer than an early one's.
import { UsageError } from '../../../error';
import { readDocument } from '../../../planning/document';
import { findPhaseFile } from '../../../planning/phase-folders';
import { leadingPhaseId } from '../../../planning/phase-id';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { type Phase, requirePhase } from '../../../planning/phases';
import type { PlanFiles } from '../../../planning/phase-folders';
import { readDecisions, renderDecision } from '../../../planning/state/lists';
import { readState } from '../../../planning/state/state';
import { readSummary } from '../../../planning/summary';
import type { Tree } from '../../../planning/tree';
import { findSection, textOf } from '../../../text/markdown';
import type { ReadContext } from '../../../verb/context';
import { phaseChanges } from '../../evidence/changes/phase-changes';
import type { Finding } from '../../evidence/findings/ledger';
import { findingLine } from '../next/open-findings';
import { requirementLines, sectionText } from '../roadmap/slice';
import { filePart, listPart, type Part, quoted } from './parts';

const RECENT_DECISIONS = 12;

export function targetPhase(tree: Tree, target: string | undefined): Phase {
  const id = target && leadingPhaseId(target);
  if (id) return requirePhase(tree, id);
  throw new UsageError('This agent works on a phase.', 'Name it: pan-tools brief AGENT PHASE');
}

/** What the phase has to achieve. */
export function goalParts(tree: Tree, phase: Phase): Part[] {
  const section = sectionText(tree, phase);
  return [
    {
      title: 'The phase',
      text: section && quoted(section),
      elsewhere: `read its section of ${tree.documentPath('roadmap')}`,
    },
    listPart(
      'Its requirements',
      requirementLines(tree, phaseRequirementIds(tree, phase)),
      `read ${tree.documentPath('requirements')}`,
    ),
  ];
}

export function projectPart(tree: Tree, ...titles: string[]): Part {
  const project = readDocument(tree, tree.documentPath('project'));
  const sections = project ? titles.flatMap((title) => findSection(project, title) ?? []) : [];
  const texts = sections.map((section) => `${section.title}:\n${project && textOf(project, section)}`);
  return {
    title: 'The project',
    text: texts.length > 0 ? quoted(texts.join('\n\n')) : undefined,
    elsewhere: `read ${tree.documentPath('project')}`,
  };
}

/** What the user and earlier phases have settled: all of this phase's decisions, and the latest of the rest. */
export function decisionParts(tree: Tree, phase: Phase): Part[] {
  const state = readState(tree);
  const all = state ? readDecisions(state) : [];
  const shown = all.filter(
    (decision, index) =>
      index >= all.length - RECENT_DECISIONS || leadingPhaseId(decision.phase ?? '') === phase.id,
  );
  const older =
    all.length > shown.length ? [`(${all.length - shown.length} older ones are in ${state?.path}.)`] : [];
  return [
    listPart(
      'Decisions that bind you',
      [...shown.map((decision) => `- ${renderDecision(decision)}`), ...older],
      `read ${state?.path}`,
    ),
    filePart(tree, "The user's wishes for this phase", findPhaseFile(tree, phase.folder, 'context')),
  ];
}

/** What finished plans say that they delivered. */
export function deliveredLines(tree: Tree, plans: readonly PlanFiles[]): string[] {
  return plans.flatMap(({ id, summaryPath }) => {
    if (!summaryPath) return [];
    const { oneLiner, provides } = readSummary(tree, summaryPath);
    return [`- ${id}: ${oneLiner ?? 'done'} (${summaryPath})`, ...provides.map((text) => `  - ${text}`)];
  });
}

export function findingsPart(title: string, phase: Phase, findings: readonly Finding[]): Part {
  return listPart(
    title,
    findings.map(findingLine),
    `run the engine's "findings list --phase ${phase.number} --status open"`,
  );
}

export function changesPart(context: ReadContext, phase: Phase): Part {
  const { base, files } = phaseChanges(context, phase);
  if (!base)
    return {
      title: 'The change',
      text: "Git does not show where the phase began. Go by the plans' files_modified.",
    };
  const diff = `git diff ${base.slice(0, 12)} -- . ":(exclude)${context.tree.root.treeDir}"`;
  return listPart(
    'The change',
    [`\`${diff}\` shows it.`, ...files.map(({ path, kind }) => `- ${path} (${kind})`)],
    `run ${diff}`,
  );
}
