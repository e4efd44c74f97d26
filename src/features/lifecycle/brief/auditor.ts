// The brief of the integration checker, which audits a whole milestone.
import type { PlanFiles } from '../../../planning/phase-folders';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { readRemarks, readSummary } from '../../../planning/summary';
import type { Tree } from '../../../planning/tree';
import { milestoneAtHand } from '../milestone/at-hand';
import { auditPath, auditStanding, unverifiedPhases } from '../milestone/audit';
import { engineCall } from '../next/move';
import { goalLine, requirementLines } from '../roadmap/slice';
import { deliveredLines, projectPart } from './background';
import { mapPart } from './called-for';
import { type Briefing, contentPart, listPart } from './parts';

function doubtsOf(tree: Tree, { id, summaryPath }: PlanFiles): string[] {
  const remarks = summaryPath ? readRemarks(readSummary(tree, summaryPath)) : [];
  return remarks.filter(({ kind }) => kind === 'Open questions').map(({ text }) => `- Plan ${id}: ${text}`);
}

export const integrationChecker: Briefing = (context, target) => {
  const { tree } = context;
  const scope = milestoneAtHand(tree, target);
  const { version, phases } = scope;
  const ids = new Set(phases.flatMap((phase) => phaseRequirementIds(tree, phase)));
  const closing = engineCall(context, `milestone audit ${version}`);
  return {
    title: `Auditing milestone ${version}`,
    parts: [
      { title: 'Your task', text: `Write ${auditPath(tree, version)} anew, then run \`${closing}\`.` },
      projectPart(tree, 'What This Is', 'Core Value', 'Out of Scope', 'Context', 'Constraints'),
      listPart(
        'The requirements',
        requirementLines(tree, [...ids]),
        `read ${tree.documentPath('requirements')}`,
      ),
      listPart(
        'What each phase says that it delivered',
        phases.flatMap((phase) => [
          goalLine(tree, phase),
          ...deliveredLines(tree, phase.plans).map((line) => `  ${line}`),
        ]),
        `read ${tree.documentPath('roadmap')} and the summaries`,
      ),
      listPart(
        'Phases that closed without a passing verification: try their requirements yourself',
        unverifiedPhases(tree, scope).map(({ number, name }) => `- Phase ${number}: ${name}`),
      ),
      listPart(
        'Gaps that the last audit found: try each again',
        auditStanding(context, scope).gaps.map(({ summary }) => `- ${summary}`),
        'read the audit before you replace it',
      ),
      listPart(
        'What the executors doubted: try each, and put what is still open under Notes',
        phases.flatMap(({ plans }) => plans.flatMap((plan) => doubtsOf(tree, plan))),
        'read the summaries',
      ),
      mapPart(tree, 'architecture', 'relationships'),
      contentPart('Telling real work from its look', 'reference', 'verification-patterns'),
      contentPart('The form of the audit', 'template', 'milestone-audit'),
    ],
  };
};
