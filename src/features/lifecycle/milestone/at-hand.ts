// The milestone that an audit or a release is about, which a young roadmap has not named yet.
import { PanError } from '../../../error';
import { currentMilestone } from '../../../planning/current-milestone';
import { archivedVersions, findPart, looseAuditVersions } from '../../../planning/milestone-archive';
import { parseMilestoneLabel } from '../../../planning/roadmap/milestone-label';
import { readRoadmap } from '../../../planning/roadmap/roadmap';
import type { Tree } from '../../../planning/tree';
import { compareVersions } from '../../../text/versions';
import { oneWord } from '../../../verb/params';
import { type MilestoneScope, milestoneScope } from './scope';

export const versionParam = oneWord('text', "The milestone's version", 'a version, such as v1.0', (word) =>
  parseMilestoneLabel(word)?.version === word ? word : undefined,
);

export function isAmbiguous(tree: Tree): boolean {
  return (currentMilestone(tree)?.candidates.length ?? 0) > 1;
}

export function lastShippedVersion(tree: Tree): string | undefined {
  const marked = readRoadmap(tree)?.milestones.flatMap(({ status, version }) =>
    status === 'shipped' ? version : [],
  );
  return [...archivedVersions(tree), ...(marked ?? [])].sort(compareVersions).at(-1);
}

/** v1.0 for the first, and then one minor version up. */
function versionAfter(version: string | undefined): string {
  const [major = '1', minor] = version?.match(/\d+/g) ?? [];
  return `v${major}.${version ? Number(minor ?? 0) + 1 : 0}`;
}

export function milestoneAtHand(tree: Tree, typed?: string): MilestoneScope {
  if (typed) return milestoneScope(tree, typed);
  const current = currentMilestone(tree);
  if (current && isAmbiguous(tree)) {
    throw new PanError(
      'milestone_ambiguous',
      `The roadmap marks ${current.candidates.join(' and ')} as in progress.`,
      {
        remedy: 'Name the version that is meant, or leave only one of them marked.',
        data: { candidates: current.candidates },
      },
    );
  }
  const isOpen = (version: string): boolean => !findPart(tree, version, 'roadmap');
  if (current && current.status !== 'shipped' && (current.basis !== 'state' || isOpen(current.version)))
    return milestoneScope(tree, current.version);
  return milestoneScope(
    tree,
    looseAuditVersions(tree).findLast(isOpen) ?? versionAfter(lastShippedVersion(tree)),
  );
}
