// The branch that a phase is built on, under `branching_strategy`.
import { setting } from '../../../planning/config';
import type { Phase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { askGit, headCommit } from '../../../platform/git';
import { slugify } from '../../../text/slug';
import type { ReadContext } from '../../../verb/context';
import { hasBegun } from '../../evidence/changes/baseline';
import { branchName } from '../init/facts';
import { milestoneAtHand } from '../milestone/at-hand';
import { engineCall, type Step } from './move';

export function branchOf(tree: Tree, phase: Phase): string | undefined {
  const strategy = setting(tree, 'branching_strategy');
  if (strategy === 'none') return undefined;
  if (strategy === 'phase') return branchName(tree, strategy, phase.padded, phase.slug);
  const { version, name = '' } = phase.inRoadmap?.milestone ?? milestoneAtHand(tree);
  return branchName(tree, strategy, version, slugify(name));
}

/** Only before the work begins. Once it has, the user may have moved it elsewhere on purpose. */
export function switchBranch(context: ReadContext, phase: Phase): Step | undefined {
  const { tree, project } = context;
  const wanted = branchOf(tree, phase);
  if (!wanted || hasBegun(tree, phase) || !headCommit(project)) return undefined;
  if (askGit(project, 'branch', '--show-current') === wanted) return undefined;
  return { name: 'switch_branch', run: [engineCall(context, `phase branch ${phase.number}`)] };
}
