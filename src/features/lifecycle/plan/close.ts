// Closes an executor's step. Everything is worked out from the disk, so a wave may close in any order.
import { resolve } from 'node:path';
import { PanError } from '../../../error';
import { planNumber } from '../../../planning/phase-folders';
import { padPhase } from '../../../planning/phase-id';
import { donePlanCount, type Phase } from '../../../planning/phases';
import { type PhasePlan, requirePlan, summaryPathOf } from '../../../planning/plan';
import { CLOSED_ON } from '../../../planning/plan-marks';
import { questionsPath, readQuestions } from '../../../planning/questions';
import { planProgressEdits } from '../../../planning/roadmap/edit';
import { readRoadmap } from '../../../planning/roadmap/roadmap';
import { editState, withListEntry, withMetricRow } from '../../../planning/state/edit';
import { readDecisions, renderDecision } from '../../../planning/state/lists';
import { movePosition } from '../../../planning/state/position';
import { requireState } from '../../../planning/state/state';
import { readSummary, type Summary } from '../../../planning/summary';
import type { EditableTree, Tree } from '../../../planning/tree';
import { today } from '../../../platform/clock';
import { pathWithin } from '../../../platform/files';
import { isRepository } from '../../../platform/git';
import type { Data } from '../../../text/data';
import { setFrontmatterKeys } from '../../../text/frontmatter-edit';
import { oneLine } from '../../../text/lines';
import { appendBlock, findSection } from '../../../text/markdown';
import { saysNone } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { declaredPath } from '../../evidence/plans/declared';
import { workingChanges } from '../../repo/working-changes';
import { refuseProblems } from '../problems';
import { clearSpentNotes } from '../session/spent-notes';

export interface ClosedPlan {
  readonly closed: true;
  readonly plan: string;
  readonly plans_done: string;
  readonly decisions_recorded: number;
}

/** What the engine knows of a plan's execution without being told. */
export interface Measured {
  readonly duration: string | undefined;
  /** As list items. */
  readonly commits: readonly string[];
}

/** A model writes these paths, so they may be absolute, lead elsewhere or be no path at all. */
function filesInProject({ project, tree }: ReadContext, written: readonly string[]): string[] {
  return written
    .flatMap((path) => pathWithin(project.dir, resolve(project.dir, declaredPath(path))) || [])
    .filter((path) => !path.includes('\0') && !`${path}/`.startsWith(`${tree.root.treeDir}/`));
}

/** Throws with everything that keeps the plan from being done. */
export function refuseUnfinished(context: ReadContext, plan: PhasePlan): void {
  const { tree, project } = context;
  if (!plan.summaryPath) {
    throw new PanError('missing_summary', `Plan ${plan.id} has no summary.`, {
      remedy: `Write ${summaryPathOf(plan)}, and run this again.`,
    });
  }
  const summary = readSummary(tree, plan.summaryPath);
  const questions = readQuestions(tree, questionsPath(plan));
  const unanswered = plan.tasks.filter(
    ({ isCheckpoint, number }) => isCheckpoint && !questions.findLast(({ task }) => task === number)?.answer,
  );
  const own = filesInProject(context, [...plan.filesModified, ...summary.keyFiles]);
  const uncommitted = own.length > 0 && isRepository(project) ? workingChanges(project, own) : [];
  const problems = [
    ...summary.frontmatter.problems.map(({ line, message }) => `${summary.path}, line ${line}: ${message}.`),
    ...(summary.selfCheck === 'failed'
      ? ['The summary says that its self-check failed. Finish the work, or ask the user with "plan ask".']
      : []),
    ...unanswered.map(
      ({ number }) =>
        `Task ${number} is a checkpoint that nobody has answered. Ask with "plan ask ${plan.id} --task ${number}".`,
    ),
    ...uncommitted.map(({ path }) => `${path} has changes that are not committed.`),
  ];
  refuseProblems('plan_not_done', `Plan ${plan.id} is not done.`, problems);
}

export function closePlan(tree: EditableTree, reference: string, measured: Measured): ClosedPlan {
  const { phase, plan } = requirePlan(tree, reference);
  const summary = readSummary(tree, summaryPathOf(plan));
  const number = padPhase(planNumber(plan.id) ?? '1');
  const duration = summary.duration ?? measured.duration ?? 'unknown';
  completeFrontmatter(tree, summary, {
    phase: phase.folder?.name ?? phase.padded,
    plan: number,
    subsystem: phase.slug,
    tags: [],
    duration,
    'requirements-completed': plan.requirements,
    [CLOSED_ON]: today(),
  });
  addCommits(tree, readSummary(tree, summary.path), measured.commits);
  const roadmap = readRoadmap(tree);
  if (roadmap) tree.edit(roadmap, planProgressEdits(roadmap, phase));

  const hasState = !phase.complete && movePosition(tree, phase.id, `Completed plan ${plan.id}`);
  const decisions = hasState ? newDecisions(tree, phase, summary) : [];
  if (hasState) {
    editState(
      tree,
      ...decisions.map((text) => withListEntry('decisions', text)),
      withMetricRow({
        phase: phase.padded,
        plan: number,
        duration,
        tasks: plan.tasks.length,
        files: summary.keyFiles.length || plan.filesModified.length,
      }),
    );
  }
  clearSpentNotes(tree);
  return {
    closed: true,
    plan: plan.id,
    plans_done: `${donePlanCount(phase)}/${phase.plans.length}`,
    decisions_recorded: decisions.length,
  };
}

/** Adds the keys that a program knows better than the summary's author. Those that are there stay. */
function completeFrontmatter(
  tree: EditableTree,
  { path, source, frontmatter }: Summary,
  known: Readonly<Record<string, Data>>,
): void {
  const missing = Object.entries(known).filter(([key]) => !Object.hasOwn(frontmatter.data, key));
  tree.files.write(path, setFrontmatterKeys(source, missing));
}

function addCommits(tree: EditableTree, summary: Summary, commits: readonly string[]): void {
  if (commits.length === 0 || findSection(summary, 'Task Commits', 'Commits')) return;
  const firstSection = summary.sections.find(({ level }) => level === 2)?.heading.index ?? summary.to;
  tree.edit(summary, [
    appendBlock(
      summary,
      { from: summary.from, to: firstSection },
      `## Task Commits\n\n${commits.join('\n')}`,
    ),
  ]);
}

function newDecisions(tree: Tree, phase: Phase, { keyDecisions }: Summary): string[] {
  const recorded = new Set(readDecisions(requireState(tree)).map(renderDecision));
  const stated = keyDecisions.filter((text) => !saysNone(text));
  return stated
    .map((text) => renderDecision({ phase: phase.padded, summary: oneLine(text), rationale: undefined }))
    .filter((line) => !recorded.has(line));
}
