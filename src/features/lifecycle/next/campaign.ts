// A campaign builds a phase on a branch of its own, and this checkout shows none of it until the merge.
import type { Phase } from '../../../planning/phases';
import { exists } from '../../../platform/files';
import { askGit } from '../../../platform/git';
import { privatePath, type Store } from '../../../store/store';
import type { ReadContext } from '../../../verb/context';
import { missionBranch } from '../../repo/worktrees';
import type { Move } from './move';

export const armyRunPath = (store: Pick<Store, 'projectDir' | 'treeDir'>): string =>
  privatePath(store, 'army.json');

/** Keeps the phase from being built a second time. Git is asked only where a campaign has run. */
export function leaveToCampaign({ project, tree }: ReadContext, phase: Phase): Move | undefined {
  if (!exists(armyRunPath(tree.root))) return undefined;
  const branch = missionBranch(phase);
  if (!askGit(project, 'rev-list', '--max-count=1', `HEAD..refs/heads/${branch}`, '--')) return undefined;
  return {
    action: 'stop',
    command: '/pan:army',
    reason: `The work on phase ${phase.number} is on ${branch}, which is not merged yet. To build it here instead, remove that branch and its worktree.`,
  };
}
