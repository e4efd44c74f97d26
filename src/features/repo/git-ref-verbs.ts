// Branches and tags.
import { PanError, UsageError } from '../../error';
import type { PhaseId } from '../../planning/phase-id';
import type { Place } from '../../platform/environment';
import { commitAt, git, splitOnLines } from '../../platform/git';
import { optional, phaseId, text, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import {
  changeWithGit,
  checkedRefName,
  currentBranch,
  requireBranchTip,
  requireHead,
  requireNoOperation,
  requireRepository,
} from './checkout';
import { tagHead } from './rollback';
import { deleteBranch, isKeptElsewhere } from './worktrees';

const ACTING = { effect: 'external', tree: 'optional' } as const;

const branchFlags = {
  name: optional(text("The branch's name")),
  phase: optional(phaseId('Call it pan/phase-N')),
};

function namedBranch(project: Place, { name, phase }: { name?: string; phase?: PhaseId }): string {
  if (name === undefined && phase === undefined)
    throw new UsageError('The branch is not named.', 'Give --name NAME or --phase N.');
  requireRepository(project);
  return checkedRefName(project, 'branch', name ?? `pan/phase-${phase}`);
}

const createBranch = defineVerb({
  ...ACTING,
  name: 'git branch create',
  summary: 'Start a branch here, and switch to it',
  flags: branchFlags,
  examples: ['git branch create --phase 3', 'git branch create --name late-fees'],
  orchestrate(given, { project, dryRun }) {
    const branch = namedBranch(project, given);
    requireNoOperation(project);
    if (!dryRun) changeWithGit(project, 'switch', '--quiet', '--create', branch);
    return { created: !dryRun, branch };
  },
  raw: ({ created, branch }) => `${created ? 'Created' : 'Would create'} ${branch}.`,
});

/** Commits made on a detached HEAD are found only in the reflog once it is left. */
function refuseToStrandCommits(project: Place): void {
  if (currentBranch(project) || git(project, 'for-each-ref', '--count=1', '--contains=HEAD')) return;
  throw new PanError('detached_head', 'HEAD is detached, and its commits are on no branch.', {
    remedy: 'Keep them first: pan-tools git branch create --name NAME',
  });
}

const switchBranch = defineVerb({
  ...ACTING,
  name: 'git branch switch',
  summary: 'Switch to a branch',
  flags: branchFlags,
  examples: ['git branch switch --name main'],
  orchestrate(given, { project, dryRun }) {
    const branch = namedBranch(project, given);
    requireNoOperation(project);
    refuseToStrandCommits(project);
    if (!dryRun) changeWithGit(project, 'switch', '--quiet', branch);
    return { switched: !dryRun, branch };
  },
  raw: ({ switched, branch }) => `${switched ? 'Switched' : 'Would switch'} to ${branch}.`,
});

const listBranches = defineVerb({
  effect: 'read',
  tree: 'optional',
  name: 'git branch list',
  summary: 'List the local branches',
  examples: ['git branch list --raw'],
  run(_, { project }) {
    requireRepository(project);
    const format = '--format=%(refname:lstrip=2) %(objectname:short) %(upstream:short)';
    const current = currentBranch(project);
    const branches = splitOnLines(git(project, 'for-each-ref', format, 'refs/heads')).map((line) => {
      const [name = '', hash = '', upstream] = line.split(' ');
      return { name, hash, upstream: upstream || null, current: name === current };
    });
    return { branches, count: branches.length };
  },
  raw: ({ branches }) =>
    branches.map(({ name, current }) => `${current ? '*' : ' '} ${name}`).join('\n') || 'No branches yet.',
});

const removeBranch = defineVerb({
  ...ACTING,
  effect: 'destructive',
  name: 'git branch delete',
  summary: 'Delete a branch whose commits another branch has',
  flags: { ...branchFlags, force: toggle('Delete it even if no other branch has its commits') },
  examples: ['git branch delete --phase 3'],
  orchestrate(given, { project, dryRun }) {
    const branch = namedBranch(project, given);
    const hash = requireBranchTip(project, branch);
    if (!given.force && !isKeptElsewhere(project, branch))
      throw new PanError('branch_not_merged', `${branch} has commits that no other branch has.`, {
        remedy: 'Merge it first, or pass --force to give them up.',
      });
    if (!dryRun) deleteBranch(project, branch);
    return { deleted: !dryRun, branch, hash };
  },
  raw: ({ deleted, branch, hash }) => `${deleted ? 'Deleted' : 'Would delete'} ${branch}, at ${hash}.`,
});

const listTags = defineVerb({
  effect: 'read',
  tree: 'optional',
  name: 'git tag list',
  summary: 'List the tags',
  flags: { pattern: optional(text('Only those that match, such as "pan-rollback-*"')) },
  examples: ['git tag list --pattern "v*"'],
  run({ pattern = '*' }, { project }) {
    requireRepository(project);
    const tags = splitOnLines(git(project, 'tag', '--list', '--no-column', '--', pattern));
    return { tags, count: tags.length };
  },
  raw: ({ tags }) => tags.join('\n') || 'No tags.',
});

const createTag = defineVerb({
  ...ACTING,
  name: 'git tag create',
  summary: 'Tag the last commit',
  flags: { name: text("The tag's name"), message: optional(text('Make an annotated tag that says this')) },
  examples: ['git tag create --name v1.0 --message "First release"'],
  orchestrate({ name, message }, { project, dryRun }) {
    const hash = requireHead(project);
    const tag = checkedRefName(project, 'tag', name);
    if (commitAt(project, `refs/tags/${tag}`))
      throw new PanError('tag_exists', `The tag ${tag} exists already.`, { remedy: 'Choose another name.' });
    if (!dryRun && message) changeWithGit(project, 'tag', '--cleanup=whitespace', '-m', message, tag);
    else if (!dryRun) tagHead(project, tag);
    return { created: !dryRun, tag, hash };
  },
  raw: ({ created, tag }) => `${created ? 'Created' : 'Would create'} ${tag}.`,
});

const removeTag = defineVerb({
  ...ACTING,
  effect: 'destructive',
  name: 'git tag delete',
  summary: 'Delete a local tag',
  flags: { name: text("The tag's name") },
  examples: ['git tag delete --name v1.0'],
  orchestrate({ name }, { project, dryRun }) {
    requireRepository(project);
    const tag = checkedRefName(project, 'tag', name);
    const hash = commitAt(project, `refs/tags/${tag}`);
    if (!hash)
      throw new PanError('tag_not_found', `There is no tag ${tag}.`, {
        remedy: 'See "pan-tools git tag list".',
      });
    if (!dryRun) changeWithGit(project, 'tag', '--delete', tag);
    return { deleted: !dryRun, tag, hash };
  },
  raw: ({ deleted, tag, hash }) => `${deleted ? 'Deleted' : 'Would delete'} ${tag}, at ${hash}.`,
});

export const verbs = [createBranch, switchBranch, listBranches, removeBranch, listTags, createTag, removeTag];
