// The briefs of the agents that judge: the plan checker, the reviewer and the verifier.
import { outdatedBy } from '../../../planning/outdated';
import { type Phase, phaseDetails } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { questionsPath } from '../../../planning/questions';
import type { Tree } from '../../../planning/tree';
import { readPhaseVerification } from '../../../planning/verification';
import { saysNone } from '../../../text/wording';
import { planProblems } from '../../evidence/plans/plan-problems';
import { commitLines } from '../plan/commits';
import { openItemLines } from '../standards/chosen';
import {
  answerLines,
  changesPart,
  decisionParts,
  deliveredLines,
  gapsPart,
  goalParts,
  perPlan,
  projectPart,
  reportParts,
  sectionLines,
  targetPhase,
} from './background';
import { forPlanChecker, forVerifier, mapPart } from './called-for';
import { type Briefing, filePart, listPart } from './parts';

/** The brief has given the success criteria already. */
function beyondTheRoadmap(tree: Tree, phase: Phase, truths: readonly string[]): string[] {
  const { successCriteria } = phaseDetails(tree, phase);
  return truths.filter((truth) => !successCriteria.includes(truth)).map((truth) => `- ${truth}`);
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
      ...forPlanChecker(tree, phase),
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
      listPart(
        "The project's standards, as far as they bear on this change",
        openItemLines(tree, phase),
        'read standards.md',
      ),
      changesPart(context, phase),
      ...perPlan(tree, phase, (plan, summary) => ({
        'It promised': beyondTheRoadmap(tree, phase, plan.mustHaves.truths),
        'Locked decisions': sectionLines(plan, 'Locked'),
        'Considered and rejected': sectionLines(plan, 'Considered'),
        'Most likely to be wrong': sectionLines(plan, 'Review Focus').filter((line) => !saysNone(line)),
        'What its executor decided': summary ? sectionLines(summary, 'Implementation Decisions') : [],
      })),

      listPart(
        'Committed in answer to your last review',
        commitLines(context, phase.padded, readPhasePlans(tree, phase)[0]),
        'see git log',
      ),
      mapPart(tree, 'conventions'),
      ...reportParts(context, phase, 'pan-reviewer'),
    ],
  };
};

export const verifier: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  const earlier = readPhaseVerification(tree, phase);
  return {
    title: `Verifying phase ${phase.number}: ${phase.name}`,
    parts: [
      ...goalParts(tree, phase),
      projectPart(tree, 'Core Value', 'Constraints'),
      ...decisionParts(tree, phase),
      changesPart(context, phase),
      ...perPlan(tree, phase, (plan, summary) => ({
        'It promised': beyondTheRoadmap(tree, phase, [
          ...plan.mustHaves.truths,
          ...plan.mustHaves.unstructured,
        ]),
        'What its executor decided': summary ? sectionLines(summary, 'Implementation Decisions') : [],
        'What the user has checked or decided': answerLines(tree, questionsPath(plan)),
      })),
      listPart(
        'What has changed since the last verification; leave `outdated_by` out of yours',
        (earlier ? outdatedBy(earlier) : []).map((change) => `- ${change}`),
      ),
      ...forVerifier(tree, phase),
      ...reportParts(context, phase, 'pan-verifier'),
    ],
  };
};
