// The briefs of the agents that judge: the plan checker, the reviewer and the verifier.
import type { Phase } from '../../../planning/phases';
import { type PhasePlan, readPhasePlans } from '../../../planning/plan';
import { readQuestions } from '../../../planning/questions';
import { readSummary } from '../../../planning/summary';
import type { Tree } from '../../../planning/tree';
import { today } from '../../../platform/clock';
import { findSection, type Markdown, textOf } from '../../../text/markdown';
import type { ReadContext } from '../../../verb/context';
import { type Judge, judgeStanding } from '../../evidence/findings/standing';
import { planProblems } from '../../evidence/plans/plan-problems';
import { headline } from '../plan/submit';
import {
  changesPart,
  decisionParts,
  deliveredLines,
  findingsPart,
  goalParts,
  projectPart,
  targetPhase,
} from './background';
import { type Briefing, contentPart, filePart, listPart, type Part } from './parts';

/** The judge's earlier findings, and the form and place of its report. */
function reportParts(
  context: ReadContext,
  phase: Phase,
  judge: Judge,
  form: (title: string) => Part,
): Part[] {
  const { open, report, reportPath } = judgeStanding(context, phase, judge);
  const replacing = report === 'absent' ? '' : ', in place of the one that is there';
  return [
    findingsPart('Your earlier findings: look at each again', phase, open),
    form(`Your report, which goes in ${reportPath}${replacing}`),
  ];
}

const verdictForm = (title: string): Part => contentPart(title, 'reference', 'verdict');

/** A plan's sections end where its tags begin. */
function sectionLines(document: Markdown, title: string): string[] {
  const section = findSection(document, title);
  const text = section ? textOf(document, section).split(/^<\w+>/m)[0] : undefined;
  return text ? text.split('\n').filter((line) => line.trim()) : [];
}

/** One part for each plan, with the lines that `pick` takes from it under their labels. */
function perPlan(
  tree: Tree,
  phase: Phase,
  pick: (plan: PhasePlan, summary: Markdown | undefined) => Record<string, readonly string[]>,
): Part[] {
  return readPhasePlans(tree, phase).map((plan) => {
    const picked = Object.entries(
      pick(plan, plan.summaryPath ? readSummary(tree, plan.summaryPath) : undefined),
    );
    const lines = picked.flatMap(([label, found]) => (found.length > 0 ? [`${label}:`, ...found] : []));
    return listPart(`Plan ${plan.id}`, [headline(plan), ...lines], `read ${plan.path} and its summary`);
  });
}

export const planChecker: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  return {
    title: `Checking the plans of phase ${phase.number}: ${phase.name}`,
    parts: [
      ...goalParts(tree, phase),
      projectPart(tree, 'Out of Scope', 'Constraints', 'Key Decisions'),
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
      ...reportParts(context, phase, 'pan-plan-checker', verdictForm),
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
        'Most likely to be wrong': sectionLines(plan, 'Review Focus'),
        'What its executor decided': summary ? sectionLines(summary, 'Implementation Decisions') : [],
      })),
      ...reportParts(context, phase, 'pan-reviewer', verdictForm),
    ],
  };
};

export const verifier: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  return {
    title: `Verifying phase ${phase.number}: ${phase.name} (today is ${today()})`,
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
        'What the user has checked or decided': readQuestions(tree, plan).map(
          ({ text, answer }) => `- ${text} Answer: ${answer ?? 'none yet'}`,
        ),
      })),
      ...reportParts(context, phase, 'pan-verifier', (title) =>
        contentPart(title, 'template', 'verification'),
      ),
    ],
  };
};
