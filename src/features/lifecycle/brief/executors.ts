// The briefs of an executor: for a plan, or for the findings that a review left.
import { readHandoffNote } from '../../../planning/handoff-note';
import { type Phase, phaseDetails, phaseDir } from '../../../planning/phases';
import { type PhasePlan, readPhasePlans, requirePlan, summaryPathOf } from '../../../planning/plan';
import { isLean } from '../../../planning/plan-marks';
import { objectionsPath, questionsPath } from '../../../planning/questions';
import type { Tree } from '../../../planning/tree';
import { textOf } from '../../../text/markdown';
import type { ReadContext } from '../../../verb/context';
import { blockingFindings } from '../../evidence/findings/ledger';
import { REPORTERS, reportPath } from '../../evidence/findings/report';
import { engineCall } from '../next/move';
import { commitLines } from '../plan/commits';
import { phaseToMend } from '../plan/mending';
import { prerequisitesOf } from '../plan/order';
import { startStopwatch } from '../plan/stopwatch';
import { requirementLines } from '../roadmap/slice';
import {
  answerLines,
  checkersNotes,
  decisionParts,
  deliveredLines,
  findingsPart,
  gapsPart,
  goalParts,
  neighbourParts,
  perPlan,
  projectPart,
  sectionLines,
} from './background';
import { forExecutor, safetyPart } from './called-for';
import { learntForPlan } from './learnt';
import { type Brief, type Briefing, contentPart, fenced, filePart, listPart, type Part } from './parts';

export const executor: Briefing = (context, target = '') => {
  const phase = phaseToMend(context.tree, target);
  return phase ? mending(context, phase) : executing(context, requirePlan(context.tree, target));
};

function plannedParts(tree: Tree, phase: Phase, plan: PhasePlan): Part[] {
  return [
    listPart('What it is for', [
      `Phase goal: ${phaseDetails(tree, phase).goal ?? phase.name}`,
      ...requirementLines(tree, plan.requirements),
    ]),
    ...(plan.closesGaps ? [gapsPart(tree, phase)] : []),
    filePart(tree, 'The plan', plan.path),
    checkersNotes(tree, phase),
    projectPart(tree, 'Constraints'),
  ];
}

/** A lean plan's body is the goal and the requirements already. Its builder needs the bounds that a planner is given. */
function leanParts(tree: Tree, phase: Phase, plan: PhasePlan): Part[] {
  const body = textOf(plan, plan);
  return [
    { ...filePart(tree, 'The plan', plan.path), text: fenced(body) },
    listPart(
      'What must hold besides',
      plan.mustHaves.truths.filter((truth) => !body.includes(truth)).map((truth) => `- ${truth}`),
    ),
    projectPart(tree, 'Out of Scope', 'Constraints'),
    ...neighbourParts(tree, phase),
  ];
}

function executing(context: ReadContext, { phase, plan }: { phase: Phase; plan: PhasePlan }): Brief {
  const { tree } = context;
  startStopwatch(context.store, plan.id);
  const isTestFirst = plan.type === 'tdd' || plan.tasks.some(({ content }) => content.includes('<behavior>'));
  const before = prerequisitesOf(phase, readPhasePlans(tree, phase), plan);
  const note = readHandoffNote(tree, phaseDir(tree, phase));
  const summary = `${summaryPathOf(plan)}${plan.summaryPath ? ' (a draft is there)' : ''}`;
  return {
    title: `Plan ${plan.id} of phase ${phase.number}: ${phase.name}`,
    parts: [
      ...(isLean(plan) ? leanParts : plannedParts)(tree, phase, plan),
      ...decisionParts(tree, phase),
      listPart('What the plans before it delivered', deliveredLines(tree, before), 'read their summaries'),
      listPart(
        'Already committed for this plan; go on from there',
        commitLines(context, plan.id, plan),
        'see git log',
      ),
      {
        title: 'What the session that paused this plan left for you',
        text: note?.plans.includes(plan.id) ? fenced(note.text) : undefined,
        elsewhere: `read ${note?.path}`,
      },
      listPart('What the user answered', answerLines(tree, questionsPath(plan))),
      ...forExecutor(tree, plan),
      learntForPlan(context, plan),
      ...(isTestFirst ? [contentPart('Test first', 'reference', 'tdd')] : []),
      ...(plan.autonomous ? [] : [contentPart('At a checkpoint', 'reference', 'at-a-checkpoint')]),
      contentPart(`The form of your summary, which goes in ${summary}`, 'template', 'summary'),
    ],
  };
}

function mending(context: ReadContext, phase: Phase): Brief {
  const { tree } = context;
  const findings = blockingFindings(tree, phase);
  const object = engineCall(context, `plan ask ${phase.number} --text '<which finding, and why>'`);
  const task = [
    "The phase's plans are done, and the findings below keep it from closing. Mend those and no others.",
    `For each, write a test that shows the fault, mend its cause, and commit as \`fix(${phase.padded}): …\`. Run the whole suite at the end.`,
    'There is no summary to write and no plan to close: whoever found them will look again.',
    `If you think that a finding is wrong, do not give in to it. Run \`${object}\`, and the user will decide.`,
  ];
  return {
    title: `Mending phase ${phase.number}: ${phase.name}`,
    parts: [
      { title: 'Your task', text: task.join(' ') },
      findingsPart('The findings', phase, findings),
      listPart('What the user answered', answerLines(tree, objectionsPath(tree, phase))),
      ...REPORTERS.filter((judge) => findings.some(({ agent }) => agent === judge)).map((judge) =>
        filePart(tree, `The reasoning of ${judge}`, reportPath(tree, phase, judge)),
      ),
      ...goalParts(tree, phase),
      projectPart(tree, 'Constraints'),
      ...decisionParts(tree, phase),
      ...perPlan(tree, phase, (plan) => ({ 'Locked decisions': sectionLines(plan, 'Locked') })),
      safetyPart(tree),
    ],
  };
}
