import { git } from '../../platform/git';
import { counted } from '../../text/wording';
import { optional, phaseId, text, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import {
  changeWithGit,
  requireCommitAt,
  requireCommittedWork,
  requireHead,
  requireNoOperation,
} from './checkout';
import {
  commitRestoration,
  filesToRestore,
  latestSnapshot,
  snapshotName,
  tagHead,
  unusedTagName,
} from './rollback';

const snapshot = defineVerb({
  name: 'rollback-snapshot',
  summary: 'Tag the last commit as a point that a phase can be rolled back to',
  effect: 'external',
  tree: 'optional',
  args: { phase: phaseId('The phase') },
  examples: ['rollback-snapshot 3'],
  orchestrate({ phase }, { project, dryRun }) {
    const hash = git(project, 'rev-parse', '--short', requireHead(project));
    const tag = snapshotName(project, phase);
    if (!dryRun) tagHead(project, tag);
    return { tag, hash, phase };
  },
  raw: ({ tag }) => tag,
});

const rollback = defineVerb({
  name: 'git rollback',
  summary: 'Make the project what it was at a snapshot, by a new commit',
  effect: 'destructive',
  tree: 'optional',
  flags: {
    tag: optional(text("The tag to go back to (default: this branch's latest snapshot)")),
    phase: optional(phaseId("Go back to this phase's latest snapshot")),
    reset: toggle('Move the branch back instead; a tag keeps the commits that it leaves'),
  },
  examples: ['git rollback --dry-run', 'git rollback --phase 3'],
  orchestrate({ tag: given, phase, reset }, { project, dryRun }) {
    const head = requireHead(project);
    requireNoOperation(project);
    const tag = given ?? latestSnapshot(project, phase);
    const commit = requireCommitAt(project, tag);
    if (!dryRun) requireCommittedWork(project);
    const files = filesToRestore(project, commit);
    const hasWork = reset ? commit !== head : files.length > 0;
    const backup = reset && hasWork ? unusedTagName(project, 'pan-before-rollback') : null;
    const commits = Number(git(project, 'rev-list', '--count', `${commit}..${head}`));
    if (backup && !dryRun) {
      tagHead(project, backup);
      changeWithGit(project, 'reset', '--quiet', '--keep', commit);
    } else if (hasWork && !dryRun) commitRestoration(project, commit, tag);
    return {
      rolled_back: hasWork && !dryRun,
      tag,
      hash: git(project, 'rev-parse', '--short', commit),
      dry_run: dryRun,
      previous_head: head,
      backup_tag: backup,
      commits,
      files,
    };
  },
  raw({ rolled_back: isDone, dry_run: dryRun, tag, commits, files, backup_tag: backup }) {
    if (!isDone && !dryRun) return `The project is as it was at ${tag} already.`;
    const extent = `${counted(commits, 'commit')}, ${counted(files.length, 'file')}`;
    const kept = isDone && backup ? ` The tag ${backup} keeps them.` : '';
    return `${isDone ? 'Rolled' : 'Would roll'} back to ${tag}: ${extent}.${kept}`;
  },
});

export const verbs = [snapshot, rollback];
