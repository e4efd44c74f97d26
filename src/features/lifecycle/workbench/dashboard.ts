import { currentMilestone } from '../../../planning/current-milestone';
import { readDocument } from '../../../planning/document';
import { comparePhaseIds } from '../../../planning/phase-id';
import { openPhases } from '../../../planning/phases';
import { measureProgress, progressBar } from '../../../planning/progress';
import { listEntries } from '../../../planning/state/lists';
import { readPosition, readState } from '../../../planning/state/state';
import { pendingTodos } from '../../../planning/todos';
import type { Tree } from '../../../planning/tree';
import { inked, type View } from '../../../text/view';
import type { ReadContext } from '../../../verb/context';
import { progressStatus } from '../progress/stage';
import { nextToType, statusCell } from '../progress/view';
import { workingPhase } from './working-phase';

export interface Dashboard {
  readonly project: string | null;
  /** The version of the current milestone. */
  readonly version: string | null;
  readonly milestone: string | null;
  readonly current_phase: { number: string; name: string; status: string } | null;
  readonly progress: Readonly<
    Record<'percent' | 'phases_completed' | 'phases_total' | 'plans_completed' | 'plans_total', number>
  >;
  readonly blockers: number;
  readonly blocker_list: readonly string[];
  readonly pending_todos: number;
  readonly last_activity: string | null;
  readonly next_phase: { number: string; name: string } | null;
}

export function dashboardOf(tree: Tree): Dashboard {
  const [state, milestone, current] = [readState(tree), currentMilestone(tree), workingPhase(tree)];
  const next = current && openPhases(tree).find(({ id }) => comparePhaseIds(id, current.id) > 0);
  const { percent, completedPhases, phases, completedPlans, totalPlans } = measureProgress(tree);
  const blockers = state ? listEntries(state, 'blockers').map(({ text }) => text) : [];
  const title = readDocument(tree, tree.documentPath('project'))?.sections.find(
    ({ level }) => level === 1,
  )?.title;
  return {
    project: title?.replace(/^project: /i, '') ?? null,
    version: milestone?.version ?? null,
    milestone: milestone?.name ?? null,
    current_phase: current
      ? { number: current.padded, name: current.name, status: progressStatus(current) }
      : null,
    progress: {
      percent,
      phases_completed: completedPhases,
      phases_total: phases.length,
      plans_completed: completedPlans,
      plans_total: totalPlans,
    },
    blockers: blockers.length,
    blocker_list: blockers,
    pending_todos: pendingTodos(tree).length,
    last_activity: (state && readPosition(state).lastActivity) ?? null,
    next_phase: next ? { number: next.padded, name: next.name } : null,
  };
}

export function dashboardView(board: Dashboard, context: ReadContext): View {
  const { current_phase: current, next_phase: next, progress } = board;
  const facts = {
    Project: board.project && inked('strong', board.project),
    Milestone: [board.version, board.milestone].filter(Boolean).join(' '),
    Progress: `${progressBar(progress.percent)}, ${progress.phases_completed}/${progress.phases_total} phases`,
    Phase: current && statusCell(current.status, `${current.number} ${current.name} (${current.status})`),
    'After it': next && `${next.number} ${next.name}`,
    'Last activity': board.last_activity,
    Todos: board.pending_todos > 0 && String(board.pending_todos),
  };
  const rows = [
    ...Object.entries(facts).flatMap(([label, value]) => (value ? [[inked('quiet', label), value]] : [])),
    ...board.blocker_list.map((blocker) => [inked('bad', 'Blocker'), blocker]),
  ];
  return { blocks: [{ rows }], next: nextToType(context) };
}
