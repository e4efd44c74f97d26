import { resolve } from 'node:path';
import { PanError } from '../../error';
import type { Place } from '../../platform/environment';
import { exists, realPath } from '../../platform/files';
import { aligned, counted } from '../../text/wording';
import { optional, text, toggle, words } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { requireBranchTip, requireRepository, someNames } from './checkout';
import {
  allWorktrees,
  createWorktree,
  deleteBranch,
  isMerged,
  planWorktree,
  removeWorktree,
  TASK_PREFIX,
  taskBranches,
  taskWorktrees,
  uncommittedIn,
  whyInUse,
  type Worktree,
} from './worktrees';

const create = defineVerb({
  name: 'worktree create',
  summary: 'Give a task a branch, army/TASK, and a checkout of its own',
  effect: 'external',
  tree: 'optional',
  args: { task: words('What the task is called') },
  flags: {
    base: optional(text('The branch or commit to start from (default: HEAD)')),
    path: optional(
      text('Where to put the checkout (default: in REPOSITORY.worktrees, beside the repository)'),
    ),
  },
  examples: ['worktree create "late fees"', 'worktree create search --base main'],
  orchestrate({ task, base, path }, { project, dir, dryRun }) {
    const planned = planWorktree(project, task, { base, path: path && resolve(dir, path) });
    if (!dryRun) createWorktree(project, planned);
    return planned;
  },
  raw: ({ branch, worktree_path: path }) => `${branch} at ${path}`,
});

const list = defineVerb({
  name: 'worktree list',
  summary: "List the tasks' worktrees, and say which hold work that is nowhere else",
  effect: 'read',
  tree: 'optional',
  examples: ['worktree list --raw'],
  run(_, { project }) {
    requireRepository(project);
    const worktrees = taskWorktrees(project).map((worktree) => ({
      ...worktree,
      missing: !exists(worktree.worktree_path),
      uncommitted: uncommittedIn(project, worktree).length,
      merged: isMerged(project, worktree.branch ?? ''),
    }));
    return { worktrees, count: worktrees.length };
  },
  raw: ({ worktrees }) =>
    aligned(
      worktrees.map(({ branch, worktree_path: path, missing, uncommitted, merged }) => [
        branch ?? '',
        merged ? 'nothing to merge' : 'not merged',
        missing ? 'folder is gone' : uncommitted > 0 ? counted(uncommitted, 'uncommitted change') : 'clean',
        path,
      ]),
    ) || 'No task has a worktree.',
});

function requireTaskWorktree(project: Place, dir: string, named: string): Worktree {
  const path = realPath(resolve(dir, named));
  const found = taskWorktrees(project).find(
    (one) =>
      realPath(one.worktree_path) === path || one.branch === named || one.branch === TASK_PREFIX + named,
  );
  if (found) return found;
  throw new PanError('worktree_not_found', `${named} is not the worktree of an ${TASK_PREFIX} branch.`, {
    remedy: 'See "pan-tools worktree list". Any other worktree is yours to remove with git.',
  });
}

/** Why removing the worktree's folder is not allowed. */
function obstacle(project: Place, worktree: Worktree, force: boolean): string | undefined {
  const changes = force ? [] : uncommittedIn(project, worktree);
  return (
    whyInUse(project, worktree) ??
    (changes.length > 0 ? `it has uncommitted changes in ${someNames(changes)}` : undefined)
  );
}

const remove = defineVerb({
  name: 'worktree remove',
  summary: "Remove a task's worktree; its branch stays unless --branch names it",
  effect: 'destructive',
  tree: 'optional',
  args: { path: text('Its folder, its branch or its task') },
  flags: {
    branch: optional(text('Delete this, its branch, too, if its commits are merged')),
    force: toggle('Discard uncommitted changes, and delete the branch even if it is not merged'),
  },
  examples: ['worktree remove late-fees --branch army/late-fees'],
  orchestrate({ path, branch, force }, { project, dir, dryRun }) {
    requireRepository(project);
    const worktree = requireTaskWorktree(project, dir, path);
    if (branch && branch !== worktree.branch)
      throw new PanError('wrong_branch', `That worktree's branch is ${worktree.branch}, not ${branch}.`, {
        remedy: 'Name its own branch, or leave --branch out.',
      });
    const reason = obstacle(project, worktree, force);
    if (reason)
      throw new PanError('worktree_in_use', `${worktree.worktree_path} was not removed: ${reason}.`, {
        remedy: whyInUse(project, worktree)
          ? 'Run this from the main checkout, after "git worktree unlock" if it is locked.'
          : 'Commit those changes, or pass --force to discard them.',
      });
    const tip = branch && requireBranchTip(project, branch);
    const merged = branch !== undefined && isMerged(project, branch);
    const deletes = branch !== undefined && (force || merged);
    if (!dryRun) removeWorktree(project, worktree);
    if (!dryRun && deletes) deleteBranch(project, branch);
    const warning = deletes
      ? `${branch} was not merged. To get it back: git branch ${branch} ${tip}`
      : `${branch} is not merged, so the branch is kept.`;
    return {
      removed: !dryRun,
      worktree_path: worktree.worktree_path,
      branch_deleted: deletes,
      warnings: branch && !merged ? [warning] : [],
    };
  },
  raw: ({ removed, worktree_path: path, warnings }) =>
    [`${removed ? 'Removed' : 'Would remove'} ${path}`, ...warnings].join('\n'),
});

const cleanup = defineVerb({
  name: 'worktree cleanup',
  summary: "Remove the tasks' worktrees and branches whose work is merged",
  effect: 'destructive',
  tree: 'optional',
  flags: { force: toggle('Remove those with unmerged or uncommitted work too') },
  examples: ['worktree cleanup --dry-run', 'worktree cleanup'],
  orchestrate({ force }, { project, dryRun }) {
    requireRepository(project);
    const [main, ...linked] = allWorktrees(project);
    const tasks = taskBranches(project).map((branch) => {
      const worktree = linked.find((one) => one.branch === branch);
      const reason =
        (main?.branch === branch ? 'the main checkout is on it' : undefined) ??
        (worktree && obstacle(project, worktree, force)) ??
        (force || isMerged(project, branch) ? undefined : 'its commits are not merged');
      return { branch, worktree, reason, tip: requireBranchTip(project, branch) };
    });
    const going = tasks.filter(({ reason }) => !reason);
    for (const { branch, worktree } of dryRun ? [] : going) {
      if (worktree) removeWorktree(project, worktree);
      deleteBranch(project, branch);
    }
    const kept = tasks.flatMap(({ branch, worktree, reason }) =>
      reason ? { branch, worktree_path: worktree?.worktree_path ?? null, reason } : [],
    );
    return {
      removed_worktrees: going.flatMap(({ worktree }) => worktree?.worktree_path ?? []),
      deleted_branches: going.map(({ branch }) => branch),
      tips: Object.fromEntries(going.map(({ branch, tip }) => [branch, tip])),
      kept,
      clean: kept.length === 0,
    };
  },
  raw: ({ tips, kept }) =>
    aligned([
      ...Object.entries(tips).map(([branch, tip]) => ['remove', branch, `at ${tip.slice(0, 12)}`]),
      ...kept.map(({ branch, reason }) => ['keep', branch, reason]),
    ]) || 'Nothing to clean up.',
});

export const verbs = [create, list, remove, cleanup];
