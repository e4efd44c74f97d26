// The milestone as a dependency graph.
import { disclosure, empty, legend } from '../../../page/components';
import { graph, type GraphEdge, type GraphNode } from '../../../page/graph';
import type { Panel } from '../../../page/panels';
import { donePlanCount, type Phase } from '../../../planning/phases';
import { groupBy } from '../../../text/groups';
import { counted } from '../../../text/wording';
import { progressStatus } from '../../lifecycle/progress/stage';
import { type Dependency, isInCycle, phaseGraph } from '../phase-graph';
import { phaseTitle, phaseTone } from '../standing';
import type { Board } from './board';
import { rowId } from './phases';

/** A longer roadmap shows this many phases around the current one, and the rest on request. */
const MAX_DRAWN = 15;
const LOOKS: Readonly<Record<Dependency['basis'], GraphEdge['look']>> = {
  stated: undefined,
  assumed: 'dashed',
  files: 'warn',
};

function nodeFor(phase: Phase, id: string, { current, obstacles }: Board): GraphNode {
  const isBlocked = obstacles.some((obstacle) => obstacle.phase === phase);
  const plans = phase.plans.length > 0 && `${donePlanCount(phase)}/${phase.plans.length} plans`;
  return {
    id,
    title: phaseTitle(phase),
    detail: [isBlocked ? 'Blocked' : progressStatus(phase), plans].filter(Boolean).join(' · '),
    tone: isBlocked ? 'bad' : phase === current ? 'active' : phaseTone(phase),
    isCurrent: phase === current,
    target: { id: rowId(phase) },
  };
}

function summaryNode(id: string, phases: readonly Phase[]): GraphNode[] {
  const done = phases.filter(({ complete }) => complete).length;
  const title = counted(phases.length, `${id} phase`);
  return phases.length > 0
    ? [{ id, title, detail: `${done} complete`, tone: done === phases.length ? 'good' : 'quiet' }]
    : [];
}

function aroundCurrent(
  phases: readonly Phase[],
  nodes: readonly GraphNode[],
  edges: readonly GraphEdge[],
): [GraphNode[], GraphEdge[]] {
  const position = nodes.findIndex(({ isCurrent }) => isCurrent);
  const kept = MAX_DRAWN - 2;
  const from = Math.max(0, Math.min(position < 0 ? Infinity : position - 3, nodes.length - kept));
  const standIn = (id: string): string =>
    Number(id) < from ? 'earlier' : Number(id) >= from + kept ? 'later' : id;
  const joined = edges.map((edge) => ({ ...edge, from: standIn(edge.from), to: standIn(edge.to) }));
  return [
    [
      ...summaryNode('earlier', phases.slice(0, from)),
      ...nodes.slice(from, from + kept),
      ...summaryNode('later', phases.slice(from + kept)),
    ],
    [
      ...new Map(
        joined.filter((edge) => edge.from !== edge.to).map((edge) => [`${edge.from} ${edge.to}`, edge]),
      ).values(),
    ],
  ];
}

/** A line that a chain of stated ones implies says nothing, and has to be drawn around them. */
function withoutImplied(dependencies: readonly Dependency[]): Dependency[] {
  const kept = new Set(dependencies);
  const leaving = groupBy(
    dependencies.filter(({ basis }) => basis === 'stated'),
    ({ on }) => on,
  );
  for (const line of dependencies) {
    const reached = new Set([line.on]);
    for (const phase of reached)
      for (const next of leaving.get(phase) ?? [])
        if (next !== line && kept.has(next)) reached.add(next.phase);
    if (line.phase !== line.on && reached.has(line.phase)) kept.delete(line);
  }
  return [...kept];
}

export const roadmapPanel: Panel<Board> = {
  id: 'roadmap',
  title: 'Roadmap',
  draw(board) {
    const order = phaseGraph(board.context.tree);
    const { phases, dependencies, batches } = order;
    if (phases.length === 0) return { body: empty('The roadmap has no phases for this milestone yet.') };
    // By position, since two phases may share a number.
    const idOf = (phase: Phase): string => String(phases.indexOf(phase));
    const nodes = phases.map((phase) => nodeFor(phase, idOf(phase), board));
    const edges = withoutImplied(dependencies).map((one): GraphEdge => ({
      from: idOf(one.on),
      to: idOf(one.phase),
      look: isInCycle(order, one) ? 'bad' : LOOKS[one.basis],
    }));
    const whole = graph('The phases, and what each depends on', nodes, edges);
    const [ready = []] = batches;
    const lines = [
      { look: 'dashed', label: 'Order assumed, since the roadmap gives none', tone: 'quiet' },
      { look: 'warn', label: 'Both change the same files', tone: 'warn' },
      { look: 'bad', label: 'Waiting for each other', tone: 'bad' },
    ] as const;
    const used = lines.filter(({ look }) => edges.some((edge) => edge.look === look));
    return {
      note:
        ready.length > 1 &&
        ready.length <= MAX_DRAWN &&
        `Phases ${ready.map(({ number }) => number).join(', ')} can run at once`,
      body: [
        phases.length <= MAX_DRAWN
          ? whole
          : [
              graph('The phases around the current one', ...aroundCurrent(phases, nodes, edges)),
              disclosure(`All ${phases.length} phases`, whole),
            ],
        used.length > 0 && legend(used),
      ],
    };
  },
};
