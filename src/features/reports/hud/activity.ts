// What has been going on: findings, commits, and work in other checkouts.
import { spell } from '../../../content/spelling';
import { unlessDamaged } from '../../../error';
import { badge, code, dotted, empty, list } from '../../../page/components';
import type { Panel } from '../../../page/panels';
import { worstFirst } from '../../../planning/finding-terms';
import { exists } from '../../../platform/files';
import { counted } from '../../../text/wording';
import { treeFlag } from '../../../verb/tree-flag';
import { isOpen, readFindings } from '../../evidence/findings/ledger';
import { isKeptElsewhere, taskWorktrees, uncommittedIn } from '../../repo/worktrees';
import { commitItem, readCommits } from '../commits';
import { findingsTable, unreadableLines } from '../panels/findings';
import type { Board } from './board';

const COMMITS = { read: 20, shown: 6 };
/** The worst come first, and the page stays light however many there are. */
const MAX_FINDINGS = 200;

export const findingsPanel: Panel<Board> = {
  id: 'findings',
  title: 'Open findings',
  width: 'half',
  draw({ context }) {
    const { findings, malformed } = readFindings(context.tree);
    if (findings.length + malformed.length === 0) return undefined;
    const open = worstFirst(findings.filter(isOpen));
    const deferred = findings.filter(({ status }) => status === 'deferred').length;
    return {
      note: dotted(
        `${open.length} open`,
        deferred > 0 && `${deferred} deferred`,
        `${findings.length} in all`,
      ),
      body: [
        unreadableLines(malformed),
        open.length > 0
          ? findingsTable('Open findings', open.slice(0, MAX_FINDINGS), 5)
          : empty('None is open.'),
        open.length > MAX_FINDINGS &&
          empty(
            `These are the worst ${MAX_FINDINGS}. For all of them:`,
            spell(`pan-tools findings list --status open --raw${treeFlag(context.tree.root)}`),
          ),
      ],
    };
  },
};

export const commitsPanel: Panel<Board> = {
  id: 'commits',
  title: 'Recent commits',
  width: 'half',
  draw({ context }) {
    const commits = readCommits(context.project, `--max-count=${COMMITS.read}`);
    return commits.length > 0
      ? { body: list(commits.map(commitItem), { shown: COMMITS.shown, timeline: true }) }
      : undefined;
  },
};

export const worktreesPanel: Panel<Board> = {
  id: 'worktrees',
  title: 'Worktrees',
  width: 'half',
  draw({ context: { project } }) {
    const items = (unlessDamaged(() => taskWorktrees(project)) ?? []).map((worktree) => {
      const [changes, isMerged] = [
        uncommittedIn(project, worktree).length,
        isKeptElsewhere(project, worktree.branch ?? ''),
      ];
      const state = changes > 0 ? counted(changes, 'uncommitted change') : 'clean';
      return {
        text: code(worktree.branch),
        detail: exists(worktree.worktree_path) ? state : 'Its folder is gone.',
        aside: isMerged ? badge('Nothing to merge') : badge('Not merged', 'active'),
        tone: isMerged && changes === 0 ? ('quiet' as const) : ('active' as const),
      };
    });
    return items.length > 0
      ? { note: counted(items.length, 'task'), body: list(items, { shown: 8 }) }
      : undefined;
  },
};
