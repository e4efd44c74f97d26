// What a phase changed: the commits that name its plans, and the files in them.
import { code, dotted, list, table } from '../../../page/components';
import { grouped } from '../../../page/figures';
import type { Panel } from '../../../page/panels';
import { readSummary } from '../../../planning/summary';
import type { Phase } from '../../../planning/phases';
import { readPhaseVerification } from '../../../planning/verification';
import { commitNamed, isAncestor } from '../../../platform/git-objects';
import { groupBy } from '../../../text/groups';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { emptyTree, phaseBase } from '../../evidence/changes/base';
import { isTooling } from '../../evidence/changes/file-kinds';
import { type Commit, commitItem, readCommits } from '../commits';
import type { PhaseStory } from './story';

/** Oldest first. Other milestones may use the same numbers, so it looks only between the phase's base and its end. */
export function phaseCommits(context: ReadContext, phase: Phase): Commit[] {
  const { project, tree } = context;
  const base = phaseBase(context, phase);
  if (base === undefined) return [];
  const verified =
    phase.folder?.archivedIn && commitNamed(project, readPhaseVerification(tree, phase)?.verifiedCommit);
  const end = verified && isAncestor(project, verified, 'HEAD') ? verified : 'HEAD';
  const scope = `^[a-z]+\\(0*${phase.id.replaceAll('.', '\\.0*')}(-[0-9]+[a-z]?)?\\)`;
  const range = base === emptyTree(project) ? end : `${base}..${end}`;
  const isOwn = ({ subject }: Commit): boolean => new RegExp(scope, 'i').test(subject);
  return readCommits(
    project,
    '--reverse',
    '--numstat',
    '--no-renames',
    '--relative',
    '-E',
    '-i',
    `--grep=${scope}`,
    range,
  )
    .map((commit) => ({
      ...commit,
      changes: commit.changes.filter(({ path }) => !isTooling(path, tree.root.treeDir)),
    }))
    .filter((commit) => isOwn(commit) && commit.changes.length > 0);
}

type Change = Commit['changes'][number];
const linesIn = (changes: readonly Change[], key: 'added' | 'removed'): number =>
  changes.reduce((sum, change) => sum + change[key], 0);

export function linesChanged(changes: readonly Change[]): string {
  return `+${grouped(linesIn(changes, 'added'))} −${grouped(linesIn(changes, 'removed'))}`;
}

export const filesPanel: Panel<PhaseStory> = {
  id: 'changes',
  title: 'Changes',
  width: 'half',
  draw({ context, phase, commits }) {
    const changes = commits.flatMap((commit) => commit.changes);
    if (changes.length === 0) {
      const named = [...new Set(phase.summaries.flatMap((path) => readSummary(context.tree, path).keyFiles))];
      const body = list(
        named.map((path) => ({ text: code(path) })),
        { shown: 10 },
      );
      return named.length > 0
        ? { note: `${counted(named.length, 'file')}, as the summaries name them`, body }
        : undefined;
    }
    const files = [...groupBy(changes, ({ path }) => path)].sort(([a], [b]) => (a < b ? -1 : 1));
    const lines = (sign: string, count: number): string | false => count > 0 && sign + grouped(count);
    return {
      note: dotted(counted(files.length, 'file'), linesChanged(changes)),
      body: table({
        label: 'Changed files',
        rows: files,
        shown: 12,
        columns: [
          { title: 'File', kind: 'text', cell: ([path]) => code(path) },
          { title: 'Added', kind: 'number', cell: ([, own]) => lines('+', linesIn(own, 'added')) },
          { title: 'Removed', kind: 'number', cell: ([, own]) => lines('−', linesIn(own, 'removed')) },
        ],
      }),
    };
  },
};

export const commitsPanel: Panel<PhaseStory> = {
  id: 'commits',
  title: 'Commits',
  width: 'half',
  draw: ({ commits }) =>
    commits.length > 0
      ? {
          note: counted(commits.length, 'commit'),
          body: list(commits.map(commitItem), { shown: 8, timeline: true }),
        }
      : undefined,
};
