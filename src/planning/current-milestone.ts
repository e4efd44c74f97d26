// Decides which milestone the project is in, and says on what grounds. It never invents one.
import { asText } from '../text/data';
import { findField } from '../text/fields';
import { compareVersions } from '../text/versions';
import { type MilestoneStatus, parseMilestoneLabel } from './roadmap/milestone-label';
import { type Milestone, versionKey } from './roadmap/milestones';
import { readRoadmap, type Roadmap } from './roadmap/roadmap';
import { readState } from './state/state';
import type { Tree } from './tree';

export interface CurrentMilestone {
  readonly version: string;
  readonly name: string | undefined;
  readonly status: MilestoneStatus | undefined;
  readonly basis: 'marked-current' | 'first-unshipped' | 'last-shipped' | 'state';
  /** The versions that could have been chosen. More than one makes the choice ambiguous. */
  readonly candidates: readonly string[];
}

export function currentMilestone(tree: Tree): CurrentMilestone | undefined {
  return tree.cached(resolve);
}

function resolve(tree: Tree): CurrentMilestone | undefined {
  const roadmap = readRoadmap(tree);
  if (!roadmap?.milestones.length) return fromState(tree);
  const chosen = (
    basis: CurrentMilestone['basis'],
    among: readonly Milestone[],
    pick = among[0],
  ): CurrentMilestone | undefined =>
    pick && {
      version: pick.version,
      name: pick.name,
      status: pick.status,
      basis,
      candidates: among.map(({ version }) => version),
    };

  const marked = roadmap.milestones.filter(({ status }) => status === 'current');
  if (marked.length > 0) {
    const stated = marked.length > 1 ? versionKey(fromState(tree)?.version ?? '') : undefined;
    return chosen(
      'marked-current',
      marked,
      marked.find(({ version }) => versionKey(version) === stated),
    );
  }
  const shipped = lastShipped(roadmap);
  const working = new Set(
    roadmap.phases.filter(({ complete }) => !complete).map(({ milestone }) => milestone),
  );
  // An old milestone that nobody marked is history, unless it still has open phases.
  const wasPassedOver = (milestone: Milestone): boolean =>
    shipped !== undefined &&
    compareVersions(milestone.version, shipped.version) < 0 &&
    !working.has(milestone);
  const unshipped = roadmap.milestones.filter(
    (milestone) => milestone.status !== 'shipped' && !wasPassedOver(milestone),
  );
  const [first] = unshipped.toSorted((a, b) => compareVersions(a.version, b.version));
  return first ? chosen('first-unshipped', [first]) : chosen('last-shipped', shipped ? [shipped] : []);
}

/** Versions may restart lower and lists run either way, so dates decide where every one has a date. */
function lastShipped({ milestones }: Roadmap): Milestone | undefined {
  const shipped = milestones.filter(({ status }) => status === 'shipped');
  const allDated = shipped.every(({ date }) => date);
  const day = ({ date }: Milestone): number => (allDated ? Date.parse(date ?? '') : 0);
  return shipped.toSorted((a, b) => day(a) - day(b) || compareVersions(a.version, b.version)).at(-1);
}

function fromState(tree: Tree): CurrentMilestone | undefined {
  const state = readState(tree);
  if (!state) return undefined;
  const { milestone, milestone_name: writtenName } = state.frontmatter.data;
  const inBody = parseMilestoneLabel(findField(state.fields, 'milestone', 'current milestone')?.value ?? '');
  const inFrontmatter = parseMilestoneLabel(asText(milestone) ?? '');
  // Earlier tools wrote "v1.0" and "milestone" when they found none.
  const isPlaceholder = asText(writtenName) === 'milestone';
  const invented = isPlaceholder && inFrontmatter?.version === 'v1.0';
  const label = inBody ?? (invented ? undefined : inFrontmatter);
  const name = inBody || isPlaceholder ? label?.name : (asText(writtenName) ?? label?.name);
  return (
    label && {
      version: label.version,
      name,
      status: label.status,
      basis: 'state',
      candidates: [label.version],
    }
  );
}
