import { UsageError } from '../../error';
import { setting } from '../../planning/config';
import { noTree, type Tree } from '../../planning/tree';
import { asText, isList, isRecord, parseTypedValue } from '../../text/data';
import { oneLine } from '../../text/lines';
import { counted } from '../../text/wording';
import { choice, many, optional, text, toggle, words } from '../../verb/params';
import { projectPath } from '../../verb/path-param';
import { defineVerb } from '../../verb/verb';
import { commitPaths } from './commit';
import { commitStaged } from './commit-staged';
import type { CommitOutcome } from './committing';

const TYPES = ['feat', 'fix', 'docs', 'test', 'refactor', 'chore', 'perf', 'build', 'ci', 'style'] as const;
const PASSED_CHECKS = { deleted_files: [], sensitive_files_blocked: [] };

const commitFlags = {
  type: optional(choice('Put this conventional type before the message', TYPES)),
  amend: toggle('Add to the last commit instead of making a new one'),
  allowDeletions: toggle('Commit even if that deletes files'),
  force: toggle('Commit even if that deletes files or holds something shaped like a secret'),
};

function typed(tree: Tree, message: string, type: string | undefined): string {
  const needsType =
    type && message && setting(tree, 'commit.conventional_types') && !/^\w+(?:\([^)]*\))?!?: /.test(message);
  return needsType ? `${type}: ${message}` : message;
}

function inAWord({ hash, reason }: Pick<CommitOutcome, 'hash'> & { readonly reason: string }): string {
  return hash ?? (reason === 'nothing_to_commit' || reason === 'no_items' ? 'nothing' : 'skipped');
}

const commit = defineVerb({
  name: 'commit',
  summary: 'Commit the named files and nothing else; by default, the planning tree',
  effect: 'external',
  tree: 'optional',
  args: { message: optional(words('The commit message; it may be left out with --amend')) },
  flags: {
    files: optional(many(projectPath('The files or folders to commit'))),
    ...commitFlags,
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
    const outcome = commitPaths(context, {
      message: typed(tree, message, type),
      paths: files ?? [tree.root.treeDir],
      amend,
      allowDeletions: allowDeletions || force,
      allowSecrets: force,
      dryRun,
    });
    return { ...outcome, type: type ?? null, safety_checks: PASSED_CHECKS };
  },
  raw: inAWord,
});

const gitCommit = defineVerb({
  name: 'git commit',
  summary: 'Commit what is staged, unless it holds a secret or deletes files',
  effect: 'external',
  tree: 'optional',
  flags: {
    message: optional(text('The commit message; it may be left out with --amend')),
    all: toggle('Commit every change in the project, new files included'),
    ...commitFlags,
  },
  examples: [
    'git commit --message "Lend a book" --type feat',
    'git commit --all --message "fix: round fees"',
  ],
  orchestrate({ message = '', all, type, amend, allowDeletions, force }, context) {
    if (!message && !amend) throw new UsageError('--message is missing.', 'Say what the commit does.');
    const request = {
      message: typed(context.tree, message, type),
      amend,
      allowDeletions: allowDeletions || force,
      allowSecrets: force,
      dryRun: context.dryRun,
    };
    const outcome = all ? commitPaths(context, { ...request, paths: ['.'] }) : commitStaged(context, request);
    return { ...outcome, type: type ?? null, safety_checks: PASSED_CHECKS };
  },
  raw: inAWord,
});

function titlesIn(json: string): string[] {
  const items = parseTypedValue(json);
  const titles = isList(items) ? items.map((item) => asText(isRecord(item) ? item.title : item) ?? '') : [''];
  if (titles.every((title) => title.trim())) return titles.map(oneLine);
  throw new UsageError(
    'ITEMS is not a JSON list of items with titles.',
    `Write it as '[{"title": "Mend the oven"}]'.`,
  );
}

const batchCommit = defineVerb({
  name: 'batch-commit',
  summary: 'Commit the planning tree once for a batch of finished items',
  effect: 'external',
  args: { items: text('A JSON list of objects, each with a title') },
  examples: [`batch-commit '[{"title": "Mend the date picker"}]'`],
  orchestrate({ items }, context) {
    const titles = titlesIn(items);
    const list = titles.map((title) => `- ${title}`).join('\n');
    const message = `docs: record a batch of ${counted(titles.length, 'finished item')}\n\n${list}`;
    // Finishing an item moves its todo, so deletions are expected.
    const request = {
      message,
      paths: [context.tree.root.treeDir],
      allowDeletions: true,
      dryRun: context.dryRun,
    };
    const outcome =
      titles.length > 0
        ? commitPaths(context, request)
        : { committed: false, hash: null, reason: 'no_items' };
    return { ...outcome, items_count: titles.length };
  },
  raw: inAWord,
});

export const verbs = [commit, gitCommit, batchCommit];
