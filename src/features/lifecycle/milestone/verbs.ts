import { UsageError } from '../../../error';
import { askGit, headCommit, runGit } from '../../../platform/git';
import { oneLine } from '../../../text/lines';
import type { OutsideContext } from '../../../verb/context';
import { optional, text, toggle, words } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { type BookkeepingCommit, commitBookkeeping } from '../../repo/bookkeeping';
import { versionParam } from './at-hand';
import { type ClosedMilestone, completeMilestone } from './complete';

const complete = defineVerb({
  name: 'milestone complete',
  summary:
    'Close a finished milestone: mark it shipped, archive its roadmap and requirements, commit and tag',
  effect: 'write',
  args: { version: versionParam },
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
    const unrecorded = { commit_hash: null, commit: 'skipped_no_commit', tag: null };
    return { ...closed, ...(noCommit ? unrecorded : recordInGit(context, closed)) };
  },
});

/** A tag that exists is never moved, and a repeat does not commit the work that came after it. */
function recordInGit(
  context: OutsideContext,
  closed: ClosedMilestone,
): BookkeepingCommit & { tag: string | null } {
  const { project, tree } = context;
  const tag = ['milestone', tree.root.track, closed.version].filter(Boolean).join('-');
  const isTagged = Boolean(askGit(project, 'rev-parse', '--verify', '--quiet', `refs/tags/${tag}`));
  const title = oneLine(`${closed.version} ${closed.name ?? ''}`);
  const paths = closed.already_complete && isTagged ? [] : [tree.root.treeDir];
  const committed = commitBookkeeping(context, `docs: complete milestone ${title}`, paths);
  // On a repeat with nothing to commit, HEAD may be long past the milestone.
  const isDue = closed.already_complete
    ? committed.commit_hash !== null
    : !['dry_run', 'commit_failed'].includes(committed.commit);
  if (isTagged || !isDue || !headCommit(project)) return { ...committed, tag: isTagged ? tag : null };
  const { status, stderr } = runGit(project, ['tag', '-m', `Milestone ${title}`, tag]);
  if (status === 0) context.noteOutsideEffect(`tag ${tag}`);
  else context.notify(`The milestone is closed, but could not be tagged: ${stderr.trim()}`);
  return { ...committed, tag: status === 0 ? tag : null };
}

export const verbs = [complete];
