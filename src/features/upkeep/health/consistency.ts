// Whether the roadmap, the folders and the plans agree. Unlike `validate health`, this opens every plan.
import { orDamage, PanError } from '../../../error';
import { at, type Flaw } from '../../../planning/flaws/flaw';
import { planNumber, type PlanFiles } from '../../../planning/phase-folders';
import { leadingPhaseId } from '../../../planning/phase-id';
import { allPhases, type Phase } from '../../../planning/phases';
import { findPlanIn, readPlan } from '../../../planning/plan';
import type { Tree } from '../../../planning/tree';
import { asText } from '../../../text/data';
import { lineOfKey } from '../../../text/frontmatter';
import { missingRoadmap } from './document-checks';
import { badFolderNames, foldersNotInRoadmap, reachedWithoutFolder, repeatedNumbers } from './phase-checks';
import { locatedMessage } from './report';

type Remark = Omit<Flaw, 'remedy'>;

export function checkConsistency(tree: Tree): { errors: string[]; warnings: string[] } {
  const errors = [missingRoadmap, repeatedNumbers].flatMap((find) => find(tree));
  const warnings: Remark[] = [
    ...[reachedWithoutFolder, foldersNotInRoadmap, badFolderNames].flatMap((find) => find(tree)),
    ...allPhases(tree).flatMap((phase) => [
      ...gapsInPlanNumbers(phase),
      ...summariesWithoutPlan(phase),
      ...phase.plans.flatMap((plan) => planRemarks(tree, phase, plan)),
    ]),
  ];
  return { errors: errors.map(locatedMessage), warnings: warnings.map(locatedMessage) };
}

function gapsInPlanNumbers({ plans, folder }: Phase): Remark[] {
  const numberOf = ({ id }: PlanFiles): number => Number.parseInt(planNumber(id) ?? '', 10);
  const numbered = plans.filter(({ id }) => id.includes('-'));
  return numbered.flatMap((plan, index) => {
    const previous = numbered[index - 1];
    return previous && numberOf(plan) > numberOf(previous) + 1
      ? { path: folder?.path, problem: `The plans' numbers jump from ${previous.id} to ${plan.id}.` }
      : [];
  });
}

/** A summary of the whole phase, such as 03-summary.md, answers no single plan. */
function summariesWithoutPlan({ plans, summaries }: Phase): Remark[] {
  const answered = new Set(plans.map(({ summaryPath }) => summaryPath));
  return summaries
    .filter((path) => !answered.has(path) && /\/[^/]*\d-\d[^/]*$/.test(path))
    .map((path) => ({ path, problem: 'This summary has no plan.' }));
}

function planRemarks(tree: Tree, phase: Phase, files: PlanFiles): Remark[] {
  const { path, id } = files;
  const plan = orDamage(() => readPlan(tree, path));
  if (plan instanceof PanError) return [{ path, problem: plan.message }];
  const { frontmatter } = plan;
  const onKey = (key: string, problem: string): Remark => ({
    path,
    line: lineOfKey(frontmatter, key),
    problem,
  });
  const [named, stated] = [/-\d/.test(id) ? id : '', asText(frontmatter.data.phase) ?? ''].map(
    leadingPhaseId,
  );
  const isLocal = (reference: string): boolean =>
    /^\d[\w.]*-\d+[a-z]?$/i.test(reference) && leadingPhaseId(reference) === phase.id;
  return [
    ...(named && named !== phase.id
      ? [
          {
            path,
            problem: `This plan is named for phase ${named}, but is in the folder of phase ${phase.id}.`,
          },
        ]
      : []),
    ...(stated && stated !== phase.id
      ? [onKey('phase', `This plan says phase ${stated}, but is in the folder of phase ${phase.id}.`)]
      : []),
    ...(frontmatter.data.wave === undefined && !files.summaryPath && phase.plans.length > 1
      ? [{ ...at(plan, plan.lines[0]), problem: 'This plan has no "wave" in its frontmatter.' }]
      : []),
    ...plan.dependsOn
      .filter((reference) => isLocal(reference) && !findPlanIn(phase, phase.plans, reference))
      .map((reference) => onKey('depends_on', `This plan depends on ${reference}, which does not exist.`)),
  ];
}
