import { UsageError } from '../../error';
import { setting } from '../../planning/config';
import { noTree } from '../../planning/tree';
import { choice, many, optional, toggle, words } from '../../verb/params';
import { projectPath } from '../../verb/path-param';
import { defineVerb } from '../../verb/verb';
import { commitPaths } from './commit';

const TYPES = ['feat', 'fix', 'docs', 'test', 'refactor', 'chore', 'perf', 'build', 'ci', 'style'] as const;

const commit = defineVerb({
  name: 'commit',
  summary: 'Commit the named files and nothing else; by default, the planning tree',
  effect: 'external',
  tree: 'optional',
  args: { message: optional(words('The commit message; it may be left out with --amend')) },
  flags: {
    files: optional(many(projectPath('The files or folders to commit'))),
    type: optional(choice('Put this conventional type before the message', TYPES)),
    amend: toggle('Add to the last commit instead of making a new one'),
    allowDeletions: toggle('Commit even if that deletes files'),
    force: toggle('Commit even if that deletes files or holds something shaped like a secret'),
    failOnError: toggle('Has no effect: a commit that fails always exits 1'),
  },
  examples: [
    'commit "feat(02-01): lend a book" --files src/loan.js test/loan.test.js',
    'commit "docs: add notes"',
  ],
  orchestrate({ message = '', files, type, amend, allowDeletions, force }, context) {
    const { tree, dryRun } = context;
    if (!message && !amend)
      throw new UsageError('MESSAGE is missing.', 'Put it first: pan-tools commit "MESSAGE" --files PATH...');
    if (!files && !tree.exists) throw noTree(tree.root);
    const needsType =
      type &&
      message &&
      setting(tree, 'commit.conventional_types') &&
      !/^\w+(?:\([^)]*\))?!?: /.test(message);
    const outcome = commitPaths(context, {
      message: needsType ? `${type}: ${message}` : message,
      paths: files ?? [tree.root.treeDir],
      amend,
      allowDeletions: allowDeletions || force,
      allowSecrets: force,
      dryRun,
    });
    return {
      ...outcome,
      type: type ?? null,
      safety_checks: { deleted_files: [], sensitive_files_blocked: [] },
    };
  },
  raw: ({ hash, reason }) => hash ?? (reason === 'nothing_to_commit' ? 'nothing' : 'skipped'),
});

export const verbs = [commit];
