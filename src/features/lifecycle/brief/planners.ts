// The briefs of the agents that plan: the roadmapper and the planner.
import { setting } from '../../../planning/config';
import { currentMilestone } from '../../../planning/current-milestone';
import { outdatedBy } from '../../../planning/outdated';
import { findPhaseFile } from '../../../planning/phase-folders';
import { nextWholeNumber } from '../../../planning/phase-numbers';
import { milestonePhases, type Phase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { listEntries } from '../../../planning/state/lists';
import { readState } from '../../../planning/state/state';
import type { Tree } from '../../../planning/tree';
import type { ReadContext } from '../../../verb/context';
import { blockingFindings } from '../../evidence/findings/ledger';
import { judgeStanding } from '../../evidence/findings/standing';
import { requirementCoverage } from '../../evidence/plans/coverage';
import { planProblems } from '../../evidence/plans/plan-problems';
import { engineCall } from '../next/move';
import { newPlanPath } from '../plan/numbering';
import { researchFiles } from '../prepare/research';
import { openItemLines } from '../standards/chosen';
import {
  decisionParts,
  deliveredLines,
  findingsPart,
  gapsPart,
  goalParts,
  neighbourParts,
  projectPart,
  targetPhase,
} from './background';
import { forPlanner, mapPart } from './called-for';
import { learntForPhase } from './learnt';
import { type Briefing, contentPart, filePart, listPart, type Part } from './parts';

const DEPTHS = {
  quick: 'The user wants as few phases as the work allows.',
  standard: '',
  comprehensive: 'The user prefers small phases, even if that makes many.',
};

function roadmappersTask(tree: Tree): string {
  const path = tree.documentPath('roadmap');
  if (!tree.has('roadmap')) return `Write ${path}.`;
  const milestone = currentMilestone(tree);
  return milestone && milestone.status !== 'shipped' && milestonePhases(tree).length === 0
    ? `Read ${path}. Under the heading of ${milestone.version}, add a section for each of its phases, one level deeper, numbered from ${nextWholeNumber(tree)}. They deliver the requirements whose boxes are empty. Change nothing else: submitting adds the checklist's lines and the table's rows.`
    : `${path} exists. Read it, and finish or mend it. Leave its completed phases alone.`;
}

export const roadmapper: Briefing = ({ tree }) => {
  const task = roadmappersTask(tree);
  return {
    title: 'The roadmap',
    parts: [
      { title: 'Your task', text: `${task} ${DEPTHS[setting(tree, 'depth')]}`.trim() },
      filePart(tree, 'The project', tree.documentPath('project')),
      filePart(tree, 'The requirements', tree.documentPath('requirements')),
      filePart(tree, 'The research', researchFiles(tree, undefined).answers),
      mapPart(tree, 'architecture', 'concerns'),
      contentPart('The form of the roadmap', 'template', 'roadmap'),
    ],
  };
};

export const planner: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  const state = readState(tree);
  return {
    title: `Planning phase ${phase.number}: ${phase.name}`,
    parts: [
      ...plannersTask(context, phase),
      ...goalParts(tree, phase),
      projectPart(tree, 'What This Is', 'Core Value', 'Out of Scope', 'Context', 'Constraints'),
      ...decisionParts(tree, phase),
      listPart(
        'Blockers',
        state ? listEntries(state, 'blockers').map(({ text }) => `- ${text}`) : [],
        `read ${state?.path}`,
      ),
      ...['design', 'research'].map((kind) =>
        filePart(tree, `The ${kind}`, findPhaseFile(tree, phase.folder, kind)),
      ),
      listPart(
        "The project's standards, as far as they bear on this phase",
        openItemLines(tree, phase),
        'read standards.md',
      ),
      ...neighbourParts(tree, phase),
      ...forPlanner(tree, phase),
      learntForPhase(context, 'planner', phase),
      contentPart('The form of a plan', 'template', 'plan'),
    ],
  };
};

/** New plans, a revision of those that wait, or plans that mend what was built. */
function plannersTask(context: ReadContext, phase: Phase): Part[] {
  const { tree } = context;
  const nextPath = newPlanPath(tree, phase);
  if (phase.plans.length === 0)
    return [{ title: 'Your task', text: `Write the phase's plans as ${nextPath} and so on.` }];

  const waiting = phase.plans.filter(({ summaryPath }) => !summaryPath);
  if (waiting.length > 0) {
    return [
      listPart('Your task', [
        'Revise these plans:',
        ...waiting.map(({ path }) => `- ${path}`),
        `A further plan would be ${nextPath}.`,
      ]),
      listPart(
        'What has changed since they were written',
        readPhasePlans(tree, phase).flatMap((plan) =>
          outdatedBy(plan).map((change) => `- ${plan.id}: ${change}`),
        ),
      ),
      listPart(
        'Problems of form',
        planProblems(tree, phase).errors.map((error) => `- ${error}`),
        'submit the plans to see them',
      ),
      findingsPart("The checker's findings", phase, judgeStanding(context, phase, 'pan-plan-checker').open),
      gapsPart(tree, phase),
    ];
  }
  const gate = engineCall(context, `phase gate ${phase.number} --raw`);
  const lastWave = Math.max(...readPhasePlans(tree, phase).map(({ wave }) => wave));
  return [
    {
      title: 'Your task',
      text: `The phase is built, but falls short. Write plans that close the gaps, as ${nextPath} and so on, from wave ${lastWave + 1}. If no gap is listed here, \`${gate}\` says what stands in the way.`,
    },
    gapsPart(tree, phase),
    listPart(
      'Requirements that came later',
      requirementCoverage(tree, phase, readPhasePlans(tree, phase)).unclaimed.map(
        (id) => `- No plan claims ${id}.`,
      ),
    ),
    findingsPart(
      'Open findings',
      phase,
      blockingFindings(tree, phase).filter(({ agent }) => agent !== 'pan-verifier'),
    ),
    filePart(tree, "The user's own tests", findPhaseFile(tree, phase.folder, 'uat')),
    listPart('What was built', deliveredLines(tree, phase.plans), "read the phase's summaries"),
  ];
}
