import { PanError, UsageError } from '../../error';
import type { Place } from '../../platform/environment';
import { git, runGit, splitOnLines } from '../../platform/git';
import { integer, optional, text } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import {
  changeWithGit,
  complaintOf,
  conflictedFiles,
  remedyFor,
  requireHead,
  requireNoOperation,
  requireRepository,
  someNames,
} from '../repo/checkout';
import { stashScope } from './stash-scope';

interface Stash {
  readonly index: number;
  readonly ref: string;
  readonly message: string;
  readonly hash: string;
}

const which = {
  index: optional(integer('Its place in the list (default: 0, the latest)')),
  name: optional(text('The name that it was saved under')),
};

function allStashes(project: Place): Stash[] {
  requireRepository(project);
  return splitOnLines(git(project, 'stash', 'list', '--format=%H %gs')).map((line, index) => {
    const [, hash = '', message = ''] = /^(\w+) (?:On [^:]+: )?(.*)/.exec(line) ?? [];
    return { index, ref: `stash@{${index}}`, message, hash };
  });
}

function requireStash(project: Place, { index, name }: { index?: number; name?: string }): Stash {
  if (index !== undefined && name !== undefined)
    throw new UsageError('--index and --name cannot be used together.', 'Pass one of them.');
  const stashes = allStashes(project);
  const stash = name === undefined ? stashes[index ?? 0] : stashes.find(({ message }) => message === name);
  if (stash) return stash;
  throw new PanError('stash_not_found', 'There is no such stash.', {
    remedy: 'See "pan-tools git stash list".',
  });
}

const save = defineVerb({
  name: 'git stash save',
  summary: 'Set uncommitted changes aside, new files included',
  effect: 'external',
  tree: 'optional',
  flags: { name: optional(text('A name to find them by')) },
  examples: ['git stash save --name "half a search"'],
  orchestrate({ name }, context) {
    const { project, dryRun } = context;
    requireHead(project);
    requireNoOperation(project);
    const { files, pathspecs } = stashScope(context);
    const naming = name ? ['-m', name] : [];
    const stashed = files.length > 0 && !dryRun;
    if (stashed)
      changeWithGit(project, 'stash', 'push', '--include-untracked', ...naming, '--', ...pathspecs);
    return { stashed, name: name ?? null, files };
  },
  raw: ({ stashed, files }) =>
    files.length === 0
      ? 'Nothing has changed.'
      : `${stashed ? 'Set' : 'Would set'} aside ${someNames(files)}.`,
});

const pop = defineVerb({
  name: 'git stash pop',
  summary: 'Bring back changes that were set aside',
  effect: 'external',
  tree: 'optional',
  flags: which,
  examples: ['git stash pop', 'git stash pop --name "half a search"'],
  orchestrate(given, { project, dryRun }) {
    const stash = requireStash(project, given);
    requireNoOperation(project);
    const result = dryRun ? undefined : runGit(project, ['stash', 'pop', '--quiet', stash.ref]);
    if (!result || result.status === 0) return { popped: !dryRun, ...stash };
    const [files, complaint] = [conflictedFiles(project), complaintOf(result)];
    if (files.length === 0)
      throw new PanError('git_failed', `The stash is kept: ${complaint}`, { remedy: remedyFor(complaint) });
    throw new PanError('merge_conflict', `The stash conflicts in ${someNames(files)}, and is kept.`, {
      remedy: `Settle the conflicts, then run "pan-tools git stash drop --index ${stash.index}".`,
      data: { files },
    });
  },
  raw: ({ popped, message }) => `${popped ? 'Brought' : 'Would bring'} back "${message}".`,
});

const list = defineVerb({
  name: 'git stash list',
  summary: 'List the changes that were set aside',
  effect: 'read',
  tree: 'optional',
  examples: ['git stash list --raw'],
  run(_, { project }) {
    const stashes = allStashes(project);
    return { stashes, count: stashes.length };
  },
  raw: ({ stashes }) =>
    stashes.map(({ index, message }) => `${index}  ${message}`).join('\n') || 'No stashes.',
});

const drop = defineVerb({
  name: 'git stash drop',
  summary: 'Discard changes that were set aside',
  effect: 'destructive',
  tree: 'optional',
  flags: which,
  examples: ['git stash drop --index 1'],
  orchestrate(given, { project, dryRun }) {
    const stash = requireStash(project, given);
    if (!dryRun) changeWithGit(project, 'stash', 'drop', stash.ref);
    return { dropped: !dryRun, ...stash };
  },
  raw: ({ dropped, message, hash }) =>
    dropped ? `Dropped "${message}". To get it back: git stash apply ${hash}` : `Would drop "${message}".`,
});

export const verbs = [save, pop, list, drop];
