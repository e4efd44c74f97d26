import { UsageError } from '../../../error';
import { parseMilestoneLabel } from '../../../planning/roadmap/milestone-label';
import { askGit, headCommit, runGit } from '../../../platform/git';
import type { OutsideContext } from '../../../verb/context';
import { oneWord, optional, text, toggle, words } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { commitBookkeeping } from '../../repo/bookkeeping';
import { completeMilestone } from './complete';

const version = oneWord('text', "The milestone's version", 'a version, such as v1.0', (word) =>
  parseMilestoneLabel(word)?.version === word ? word : undefined,
);

const complete = defineVerb({
  name: 'milestone complete',
  summary:
    'Close a finished milestone: mark it shipped, archive its roadmap and requirements, commit and tag',
  effect: 'write',
  args: { version },
  flags: {
    name: optional(words("The milestone's name, if the roadmap gives none")),
    archivePhases: toggle("Also move its phases' folders into the archive"),
    force: toggle('Close it although it is unfinished; open phases carry over'),
    reason: optional(text('Why it is closed unfinished, for the record')),
    noCommit: toggle('Neither commit nor tag'),
  },
  examples: [
    'milestone complete v1.0 --archive-phases',
    'milestone complete v1.1 --force --reason "Refunds wait for the new till"',
  ],
  orchestrate({ force, noCommit, ...closing }, context) {
    if (force !== (closing.reason !== undefined))
      throw new UsageError(
        '--force and --reason go together.',
        'Pass --force --reason "why it ships unfinished".',
      );
    const closed = context.transact((tree) => completeMilestone(tree, closing));
    if (noCommit) return { ...closed, commit_hash: null, commit: 'skipped_no_commit', tag: null };
    const title = [closed.version, closed.name].filter(Boolean).join(' ');
    const committed = commitBookkeeping(context, `docs: complete milestone ${title}`, [
      context.tree.root.treeDir,
    ]);
    const isRecorded = !['dry_run', 'commit_failed'].includes(committed.commit);
    // On a repeat, HEAD may be long past the milestone.
    const mayTag = isRecorded && (!closed.already_complete || committed.commit_hash !== null);
    return { ...closed, ...committed, tag: tagMilestone(context, closed.version, mayTag) };
  },
});

/** The tag's name, if there is one now. A tag that exists is never moved. */
function tagMilestone(
  { project, tree, notify, noteOutsideEffect }: OutsideContext,
  number: string,
  mayCreate: boolean,
): string | null {
  const tag = ['milestone', tree.root.track, number].filter(Boolean).join('-');
  if (!headCommit(project)) return null;
  if (askGit(project, 'rev-parse', '--verify', '--quiet', `refs/tags/${tag}`)) return tag;
  if (!mayCreate) return null;
  const { status, stderr } = runGit(project, ['tag', '-m', `Milestone ${number}`, tag]);
  if (status === 0) noteOutsideEffect(`tag ${tag}`);
  else notify(`The milestone is closed, but could not be tagged: ${stderr.trim()}`);
  return status === 0 ? tag : null;
}

export const verbs = [complete];
