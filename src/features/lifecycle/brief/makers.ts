// The briefs of the agents that make things: the roadmapper, the planner and the executor.
import { setting } from '../../../planning/config';
import { findPhaseFile, planNumber } from '../../../planning/phase-folders';
import { comparePhaseIds, padPhase, parsePhaseId } from '../../../planning/phase-id';
import { openPhases, type Phase, phaseDetails, phaseDir, requirePhase } from '../../../planning/phases';
import { type PhasePlan, readPhasePlans, requirePlan, summaryPathOf } from '../../../planning/plan';
import { readQuestions } from '../../../planning/questions';
import { listEntries } from '../../../planning/state/lists';
import { readState } from '../../../planning/state/state';
import type { Tree } from '../../../planning/tree';
import { readPhaseVerification } from '../../../planning/verification';
import { askGit } from '../../../platform/git';
import type { ReadContext } from '../../../verb/context';
import { blockingFindings } from '../../evidence/findings/ledger';
import { judgeStanding } from '../../evidence/findings/standing';
import { planProblems } from '../../evidence/plans/plan-problems';
import { engineCall } from '../next/move';
import { prerequisitesOf } from '../plan/order';
import { startStopwatch } from '../plan/stopwatch';
import { dependenciesOf, goalLine, requirementLines } from '../roadmap/slice';
import {
  decisionParts,
  deliveredLines,
  findingsPart,
  goalParts,
  projectPart,
  targetPhase,
} from './background';
import { type Brief, type Briefing, contentPart, filePart, listPart, type Part } from './parts';

const PHASES_AHEAD = 3;
const DEPTHS = {
  quick: 'The user wants as few phases as the work allows.',
  standard: '',
  comprehensive: 'The user prefers small phases, even if that makes many.',
};

export const roadmapper: Briefing = ({ tree }) => {
  const path = tree.documentPath('roadmap');
  const task = tree.has('roadmap')
    ? `${path} exists. Read it, and finish or mend it. Leave its completed phases alone.`
    : `Write ${path}.`;
  return {
    title: 'The roadmap',
    parts: [
      { title: 'Your task', text: `${task} ${DEPTHS[setting(tree, 'depth')]}`.trim() },
      filePart(tree, 'The project', tree.documentPath('project')),
      filePart(tree, 'The requirements', tree.documentPath('requirements')),
      contentPart('The form of the roadmap', 'template', 'roadmap'),
    ],
  };
};

export const planner: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  const state = readState(tree);
  const earlier = dependenciesOf(tree, phase).flatMap((other) => [
    goalLine(tree, other),
    ...deliveredLines(tree, other.plans).map((line) => `  ${line}`),
  ]);
  const later = openPhases(tree)
    .filter(({ id }) => comparePhaseIds(id, phase.id) > 0)
    .slice(0, PHASES_AHEAD);
  return {
    title: `Planning phase ${phase.number}: ${phase.name}`,
    parts: [
      ...plannersTask(context, phase),
      ...goalParts(tree, phase),
      projectPart(
        tree,
        'What This Is',
        'Core Value',
        'Out of Scope',
        'Context',
        'Constraints',
        'Key Decisions',
      ),
      ...decisionParts(tree, phase),
      listPart(
        'Blockers',
        state ? listEntries(state, 'blockers').map(({ text }) => `- ${text}`) : [],
        `read ${state?.path}`,
      ),
      ...['design', 'research'].map((kind) =>
        filePart(tree, `The ${kind}`, findPhaseFile(tree, phase.folder, kind)),
      ),
      listPart('What it builds on', earlier, 'read the summaries of the phases that it depends on'),
      listPart(
        'What later phases will do, and this one must not',
        later.map((other) => goalLine(tree, other)),
      ),
      contentPart('The form of a plan', 'template', 'plan'),
    ],
  };
};

/** New plans, a revision of those that wait, or plans that mend what was built. */
function plannersTask(context: ReadContext, phase: Phase): Part[] {
  const { tree } = context;
  const last = Math.max(0, ...phase.plans.map(({ id }) => Number.parseInt(planNumber(id) ?? '0', 10)));
  const nextPath = `${phaseDir(tree, phase)}/${phase.padded}-${padPhase(String(last + 1))}-${tree.markdownName('plan')}`;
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
        'Problems of form',
        planProblems(tree, phase).errors.map((error) => `- ${error}`),
        'submit the plans to see them',
      ),
      findingsPart("The checker's findings", phase, judgeStanding(context, phase, 'pan-plan-checker').open),
    ];
  }
  const gate = engineCall(context, `phase gate ${phase.number} --raw`);
  const lastWave = Math.max(...readPhasePlans(tree, phase).map(({ wave }) => wave));
  return [
    {
      title: 'Your task',
      text: `The phase is built, but falls short. Write plans that close the gaps, as ${nextPath} and so on, from wave ${lastWave + 1}. If no gap is listed here, \`${gate}\` says what stands in the way.`,
    },
    listPart('The gaps', gapLines(tree, phase), "read the phase's verification"),
    findingsPart(
      'Open findings',
      phase,
      blockingFindings(tree, phase).filter(({ agent }) => agent !== 'pan-verifier'),
    ),
    filePart(tree, "The user's own tests", findPhaseFile(tree, phase.folder, 'uat')),
    listPart('What was built', deliveredLines(tree, phase.plans), "read the phase's summaries"),
  ];
}

function gapLines(tree: Tree, phase: Phase): string[] {
  return (readPhaseVerification(tree, phase)?.gaps ?? []).flatMap(({ truth, reason, artifacts, missing }) => [
    `- Not so: ${truth}${reason ? `. ${reason}` : ''}`,
    ...artifacts.map(({ path, issue }) => `  - ${path}${issue ? `: ${issue}` : ''}`),
    ...missing.map((text) => `  - Missing: ${text}`),
  ]);
}

/** Given a phase whose plans are done, an executor mends the review's findings. */
export const executor: Briefing = (context, target = '') => {
  const { tree } = context;
  const id = parsePhaseId(target);
  const phase = id && requirePhase(tree, id);
  if (
    phase &&
    phase.plans.length > 0 &&
    phase.plans.every(({ summaryPath }) => summaryPath) &&
    blockingFindings(tree, phase).length > 0
  )
    return mending(context, phase);
  return executing(context, requirePlan(tree, target));
};

function executing(context: ReadContext, { phase, plan }: { phase: Phase; plan: PhasePlan }): Brief {
  const { tree } = context;
  startStopwatch(context.store, plan.id);
  const isTestFirst = plan.type === 'tdd' || plan.tasks.some(({ content }) => content.includes('<behavior>'));
  const purpose = [
    `Phase goal: ${phaseDetails(tree, phase).goal ?? phase.name}`,
    ...requirementLines(tree, plan.requirements),
  ];
  const answers = readQuestions(tree, plan).map(
    ({ task, text, answer }) =>
      `- ${task ? `Task ${task}` : 'Asked'}: ${text}\n  Answer: ${answer ?? 'none yet'}`,
  );
  return {
    title: `Plan ${plan.id} of phase ${phase.number}: ${phase.name}`,
    parts: [
      listPart('What it is for', purpose),
      filePart(tree, 'The plan', plan.path),
      projectPart(tree, 'Constraints'),
      ...decisionParts(tree, phase),
      listPart(
        'What the plans before it delivered',
        deliveredLines(tree, prerequisitesOf(phase, readPhasePlans(tree, phase), plan)),
        'read their summaries',
      ),
      listPart('Already committed for this plan; go on from there', commitsOf(context, plan), 'see git log'),
      listPart('What the user answered', answers),
      ...(isTestFirst ? [contentPart('Test first', 'reference', 'tdd')] : []),
      ...(plan.autonomous ? [] : [contentPart('Checkpoints', 'reference', 'checkpoints')]),
      contentPart(
        `The form of your summary, which goes in ${summaryPathOf(plan)}${plan.summaryPath ? ' (a draft is there)' : ''}`,
        'template',
        'summary',
      ),
    ],
  };
}

/** Only those since the plan was written, because an earlier milestone may have had a plan with this id. */
function commitsOf({ project }: ReadContext, { id, frontmatter }: PhasePlan): string[] {
  const { planned_commit: planned } = frontmatter.data;
  const range = typeof planned === 'string' && /^[\da-f]{7,64}$/.test(planned) ? `${planned}..HEAD` : 'HEAD';
  const log = askGit(
    project,
    'log',
    '--reverse',
    '--max-count=30',
    '--format=- %h %s',
    '--fixed-strings',
    `--grep=(${id})`,
    range,
  );
  return log ? log.split('\n') : [];
}

function mending(context: ReadContext, phase: Phase): Brief {
  const { tree } = context;
  const task = `The phase's plans are done, and these findings keep it from closing. For each, write a test that shows the fault, mend its cause, and commit as \`fix(${phase.padded}): …\`. Run the whole suite at the end. There is no summary to write and no plan to close: the reviewer will look again. If you think that a finding is wrong, leave the code alone and say why in your reply.`;
  return {
    title: `Mending phase ${phase.number}: ${phase.name}`,
    parts: [
      { title: 'Your task', text: task },
      findingsPart('The findings', phase, blockingFindings(tree, phase)),
      filePart(tree, 'The review', findPhaseFile(tree, phase.folder, 'review')),
      ...goalParts(tree, phase),
      projectPart(tree, 'Constraints'),
      ...decisionParts(tree, phase),
    ],
  };
}
