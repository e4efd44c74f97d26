// What a milestone that is being closed consists of, and what is unfinished in it.
import { PanError } from '../../../error';
import { currentMilestone } from '../../../planning/current-milestone';
import { archivedRoadmaps, findPart } from '../../../planning/milestone-archive';
import { allPhases, type Phase, phaseDetails } from '../../../planning/phases';
import { requirementKey } from '../../../planning/requirement-ids';
import { readRequirements, type Requirement } from '../../../planning/requirements';
import { type Milestone, versionKey } from '../../../planning/roadmap/milestones';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import type { Tree } from '../../../planning/tree';
import { asText } from '../../../text/data';
import { readFrontmatter } from '../../../text/frontmatter';

export interface MilestoneScope {
  /** As the roadmap writes it, or else as it was typed. */
  readonly version: string;
  readonly name: string | undefined;
  readonly inRoadmap: Milestone | undefined;
  readonly phases: readonly Phase[];
  /** It has been through `milestone complete` before. */
  readonly isArchived: boolean;
}

export function milestoneScope(tree: Tree, typed: string): MilestoneScope {
  const { milestones, path } = requireRoadmap(tree);
  const isThis = (version: string | undefined): boolean =>
    version !== undefined && versionKey(version) === versionKey(typed);
  const inRoadmap = milestones.find(({ version }) => isThis(version));
  const current = currentMilestone(tree);
  const isArchived = findPart(tree, typed, 'roadmap') !== undefined;
  const isBetween = !current || current.basis === 'state' || current.status === 'shipped';
  if (!inRoadmap && !isArchived && !isBetween) {
    throw new PanError('milestone_not_found', `${path} has no milestone ${typed}.`, {
      remedy: `The current one is ${current.version}. Close that, or correct the roadmap first.`,
      data: { milestones: milestones.map(({ version }) => version) },
    });
  }
  // The roadmap need not say whose a phase is. It is then the first archive's that shows it finished, or else new.
  const closedIn = new Map<string, string>();
  for (const { version, roadmap } of archivedRoadmaps(tree).reverse())
    for (const { id, name, complete } of roadmap.phases) if (complete) closedIn.set(`${id} ${name}`, version);
  const takesNewPhases = !isArchived && (!inRoadmap || isThis(current?.version));
  const phases = allPhases(tree).filter(({ id, name, inRoadmap: listed, setAside }) => {
    const owner = listed?.milestone?.version ?? closedIn.get(`${id} ${name}`);
    return listed && !setAside && (owner === undefined ? takesNewPhases : isThis(owner));
  });
  const name = inRoadmap?.name ?? (isThis(current?.version) ? current?.name : undefined);
  return { version: inRoadmap?.version ?? typed, name, inRoadmap, phases, isArchived };
}

/** The requirements that are neither done nor deferred, whichever milestone they are for. */
export function openRequirements(tree: Tree): Requirement[] {
  return [...(readRequirements(tree)?.byKey.values() ?? [])].filter(
    ({ complete, deferred }) => !complete && !deferred,
  );
}

/** The open requirements that no phase after the milestone has taken on. */
export function unmetRequirements(tree: Tree, { phases }: MilestoneScope): Requirement[] {
  const own = new Set(phases);
  const later = allPhases(tree).filter((phase) => !own.has(phase) && !phase.complete);
  const laterIds = new Set(later.map(({ id }) => id));
  const promised = new Set(
    later.flatMap((phase) => phaseDetails(tree, phase).requirements.map(requirementKey)),
  );
  const isForLater = ({ id, rows }: Requirement): boolean =>
    promised.has(requirementKey(id)) || rows.some((row) => row.phases.some((phase) => laterIds.has(phase)));
  return openRequirements(tree).filter((one) => !isForLater(one));
}

export function unfinishedWork(tree: Tree, scope: MilestoneScope): string[] {
  const { version, phases } = scope;
  const audit = findPart(tree, version, 'milestone-audit', tree.root.treeDir);
  const auditStatus = audit && asText(readFrontmatter(tree.files.text(audit) ?? '').data.status);
  return [
    ...phases.flatMap(({ complete, number, name }) =>
      complete ? [] : `Phase ${number} (${name}) is not complete.`,
    ),
    ...unmetRequirements(tree, scope).map(({ id }) => `Requirement ${id} is not complete.`),
    ...(auditStatus?.toLowerCase() === 'gaps_found' ? [`The audit, ${audit}, found gaps.`] : []),
  ];
}
