// What git has to say, as data. Nothing here changes anything.
import { git, headCommit, literalPath, splitOnNul } from '../../platform/git';
import { aligned } from '../../text/wording';
import { integer, optional, toggle, withDefault } from '../../verb/params';
import { projectPath } from '../../verb/path-param';
import { defineVerb } from '../../verb/verb';
import { operationInProgress, requireRepository } from './checkout';

const UNMERGED = /^(?:U.|.U|AA|DD)/;

const status = defineVerb({
  name: 'git status',
  summary: 'Say which branch this is, what has changed, and whether a merge or rebase is under way',
  effect: 'read',
  tree: 'optional',
  examples: ['git status --raw'],
  run(_, { project }) {
    requireRepository(project);
    const prefix = git(project, 'rev-parse', '--show-prefix');
    const [heading = '', ...entries] = splitOnNul(
      git(
        project,
        'status',
        '--porcelain',
        '-z',
        '--branch',
        '--no-renames',
        '--untracked-files=normal',
        '--',
        '.',
      ),
    );
    const [, branch, upstream] =
      /^## (?:No commits yet on )?(\S+?)(?:\.\.\.(\S+))?(?: \[.*)?$/.exec(heading) ?? [];
    const having = (code: RegExp): string[] =>
      entries
        .filter((entry) => code.test(entry) && (code === UNMERGED || !UNMERGED.test(entry)))
        .map((entry) => entry.slice(3 + prefix.length) || '.');
    const files = {
      conflicted: having(UNMERGED),
      staged: having(/^[^ ?]/),
      unstaged: having(/^.[^ ?]/),
      untracked: having(/^\?/),
    };
    return {
      branch: branch ?? 'HEAD',
      detached: branch === undefined,
      upstream: upstream ?? null,
      ahead: Number(/\[ahead (\d+)/.exec(heading)?.[1] ?? 0),
      behind: Number(/behind (\d+)\]/.exec(heading)?.[1] ?? 0),
      operation: operationInProgress(project) ?? null,
      clean: entries.length === 0,
      staged_count: files.staged.length,
      unstaged_count: files.unstaged.length,
      untracked_count: files.untracked.length,
      files,
    };
  },
  raw({ branch, detached, upstream, ahead, behind, operation, files }) {
    const where = [
      detached ? 'HEAD is detached' : `On ${branch}`,
      upstream && `${ahead} ahead of ${upstream} and ${behind} behind`,
      operation && `in the middle of a ${operation}`,
    ];
    const rows = Object.entries(files).flatMap(([state, paths]) => paths.map((path) => [state, path]));
    return `${where.filter(Boolean).join(', ')}.\n${aligned(rows) || 'Nothing has changed.'}`;
  },
  passes: ({ clean }) => clean,
});

const log = defineVerb({
  name: 'git log',
  summary: 'List the latest commits',
  effect: 'read',
  tree: 'optional',
  flags: { count: withDefault(integer('How many', 1), 10) },
  examples: ['git log --count 5 --raw'],
  run({ count }, { project }) {
    requireRepository(project);
    const format = ['-z', '--no-show-signature', '--format=%h%n%aI%n%an%n%s', `--max-count=${count}`];
    const commits = splitOnNul(headCommit(project) ? git(project, 'log', ...format) : '').map((entry) => {
      const [hash = '', date = '', author = '', message = ''] = entry.split('\n');
      return { hash, message, author, date };
    });
    return { commits, total: commits.length };
  },
  raw: ({ commits }) =>
    commits.map(({ hash, message }) => `${hash} ${message}`).join('\n') || 'No commits yet.',
});

const diff = defineVerb({
  name: 'git diff',
  summary: 'Show the changes that are not staged, or those that are',
  effect: 'read',
  tree: 'optional',
  flags: {
    staged: toggle('Show what is staged'),
    file: optional(projectPath('Only this file or folder')),
  },
  examples: ['git diff --staged --raw'],
  run({ staged, file = '.' }, { project }) {
    requireRepository(project);
    const options = ['--no-color', '--no-ext-diff', '--relative', ...(staged ? ['--staged'] : [])];
    const shown = (...form: string[]): string =>
      git(project, 'diff', ...options, ...form, '--', literalPath(file));
    const counts = [...shown('--numstat').matchAll(/^(\d+|-)\t(\d+|-)\t/gm)];
    const sum = (column: number): number =>
      counts.reduce((total, row) => total + (Number(row[column]) || 0), 0);
    return { diff: shown(), lines_added: sum(1), lines_removed: sum(2), files_changed: counts.length };
  },
  raw: (result) => result.diff || 'No changes.',
});

export const verbs = [status, log, diff];
