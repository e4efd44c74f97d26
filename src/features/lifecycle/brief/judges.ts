// The briefs of the agents that judge: the plan checker, the reviewer and the verifier.
import type { Phase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { questionsPath } from '../../../planning/questions';
import { today } from '../../../platform/clock';
import type { ReadContext } from '../../../verb/context';
import { type Judge, judgeStanding } from '../../evidence/findings/standing';
import { planProblems } from '../../evidence/plans/plan-problems';
import { commitLines } from '../plan/commits';
import {
  answerLines,
  changesPart,
  checkersNotes,
  decisionParts,
  deliveredLines,
  findingsPart,
  gapsPart,
  goalParts,
  perPlan,
  projectPart,
  sectionLines,
  settledPart,
  targetPhase,
} from './background';
import { type Briefing, contentPart, filePart, listPart, type Part } from './parts';

/** What has been found and settled before, and the form and place of the judge's report. */
function reportParts(context: ReadContext, phase: Phase, judge: Judge): Part[] {
  const { open, report, reportPath } = judgeStanding(context, phase, judge);
  const title = `Your report, which goes in ${reportPath}${report === 'absent' ? '' : ', in place of the one that is there'}`;
  const form =
    judge === 'pan-verifier'
      ? contentPart(title, 'template', 'verification')
      : contentPart(title, 'reference', 'verdict');
  const known: Record<string, string> = {
    '<your name>': judge,
    '<phase>': phase.padded,
    "<the phase folder's name>": phase.folder?.name ?? phase.padded,
    "<today's date>": today(),
  };
  return [
    settledPart(context.tree, phase),
    findingsPart('Your earlier findings: look at each again', phase, open),
    { title, text: form.text?.replace(/<[^<>]+>/g, (placeholder) => known[placeholder] ?? placeholder) },
  ];
}

export const planChecker: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  return {
    title: `Checking the plans of phase ${phase.number}: ${phase.name}`,
    parts: [
      ...goalParts(tree, phase),
      projectPart(tree, 'Out of Scope', 'Constraints'),
      gapsPart(tree, phase),
      ...decisionParts(tree, phase),
      listPart(
        'Plans that are built already, and not yours to judge',
        deliveredLines(tree, phase.plans),
        'read their summaries',
      ),
      ...phase.plans
        .filter(({ summaryPath }) => !summaryPath)
        .map(({ id, path }) => filePart(tree, `Plan ${id}`, path)),
      listPart(
        'What the engine noticed',
        planProblems(tree, phase).warnings.map((warning) => `- ${warning}`),
      ),
      ...reportParts(context, phase, 'pan-plan-checker'),
    ],
  };
};

export const reviewer: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  return {
    title: `Reviewing phase ${phase.number}: ${phase.name}`,
    parts: [
      ...goalParts(tree, phase),
      projectPart(tree, 'Constraints'),
      ...decisionParts(tree, phase),
      changesPart(context, phase),
      ...perPlan(tree, phase, (plan, summary) => ({
        'Locked decisions': sectionLines(plan, 'Locked'),
        'Considered and rejected': sectionLines(plan, 'Considered'),
        'Most likely to be wrong': sectionLines(plan, 'Review Focus'),
        'What its executor decided': summary ? sectionLines(summary, 'Implementation Decisions') : [],
      })),
      checkersNotes(tree, phase, "The plan checker's notes: see whether the code heeds them"),
      listPart(
        'Committed in answer to your last review',
        commitLines(context.project, phase.padded, readPhasePlans(tree, phase)[0]),
        'see git log',
      ),
      ...reportParts(context, phase, 'pan-reviewer'),
    ],
  };
};

export const verifier: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  return {
    title: `Verifying phase ${phase.number}: ${phase.name}`,
    parts: [
      ...goalParts(tree, phase),
      projectPart(tree, 'Core Value', 'Constraints'),
      ...decisionParts(tree, phase),
      changesPart(context, phase),
      ...perPlan(tree, phase, (plan, summary) => ({
        'It promised': [...plan.mustHaves.truths, ...plan.mustHaves.unstructured].map(
          (truth) => `- ${truth}`,
        ),
        'What its executor decided': summary ? sectionLines(summary, 'Implementation Decisions') : [],
        'What the user has checked or decided': answerLines(tree, questionsPath(plan)),
      })),
      ...reportParts(context, phase, 'pan-verifier'),
    ],
  };
};
