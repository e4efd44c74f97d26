// Works out what removing a phase entails, without changing anything.
import { PanError } from '../../../error';
import { comparePhaseIds, isBacklogId, type PhaseId, toPhaseId } from '../../../planning/phase-id';
import { allPhases, type Phase, phaseDetails, requirePhase } from '../../../planning/phases';
import { isShippedPhase, shippedIds } from '../../../planning/renumber/shipped';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import type { Tree } from '../../../planning/tree';
import { counted } from '../../../text/wording';

export interface RemovalOptions {
  readonly force: boolean;
  readonly withDecimals: boolean;
  readonly keepNumbers: boolean;
}

export interface Dependant {
  readonly phase: Phase;
  /** What the removed phases depended on, and this one did not. */
  readonly inherits: readonly PhaseId[];
}

export interface Removal {
  readonly phase: Phase;
  /** The phase, and the decimals that go with it. */
  readonly removed: readonly Phase[];
  readonly kept: readonly Phase[];
  readonly moves: ReadonlyMap<PhaseId, PhaseId>;
  readonly dependants: readonly Dependant[];
}

export function planRemoval(tree: Tree, id: PhaseId, options: RemovalOptions): Removal {
  const { milestones } = requireRoadmap(tree);
  const phase = requirePhase(tree, id);
  const shipped = shippedIds(tree);
  if (isShippedPhase(phase, shipped)) {
    throw new PanError('phase_shipped', `Phase ${id} belongs to a milestone that has shipped.`, {
      remedy: 'A shipped phase stays on record. Run "pan-tools roadmap compact" to make the roadmap shorter.',
    });
  }
  const live = allPhases(tree).filter((other) => !isShippedPhase(other, shipped));
  const decimals = live.filter((other) => other.id.startsWith(`${id}.`));
  const removed = [phase, ...decimals];
  refuseLosses(removed, options);

  const gone = new Set(removed.map((one) => one.id));
  const kept = live.filter((other) => !gone.has(other.id));
  const promised = milestones.flatMap(({ status, phases }) => (status === 'shipped' ? [] : phases));
  const parked = kept.filter((other) => isBacklogId(other.id) || (other.id === '999' && other.setAside));
  const numbers = new Set([
    ...kept.map((other) => other.id),
    ...promised.filter((other) => !gone.has(other)),
  ]);
  for (const other of parked) numbers.delete(other.id);
  // A second folder with the number, which the roadmap does not name, is not ours to delete or to crowd.
  const isShared = live.filter((other) => other.id === id).length > 1;
  const moves =
    options.keepNumbers || isShared ? new Map<PhaseId, PhaseId>() : closeGap(id, numbers, shipped);
  return { phase, removed, kept, moves, dependants: dependantsOf(tree, removed, kept) };
}

function refuseLosses(removed: readonly Phase[], { force, withDecimals }: RemovalOptions): void {
  const [id, ...decimals] = removed.map(({ number }) => number);
  if (decimals.length > 0 && !withDecimals) {
    throw new PanError(
      'phase_has_decimals',
      `Phase ${id} has decimal phases under it: ${decimals.join(', ')}.`,
      {
        remedy: `Remove them first, or run "pan-tools phase remove ${id} --with-decimals" to remove them too.`,
        data: { decimals },
      },
    );
  }
  const worked = removed.find(({ complete, summaries }) => complete || summaries.length > 0);
  if (worked && !force) {
    const work = worked.complete ? 'is complete' : `has ${counted(worked.summaries.length, 'finished plan')}`;
    throw new PanError('phase_has_work', `Phase ${worked.number} ${work}.`, {
      remedy: `Run "pan-tools phase remove ${id}${withDecimals ? ' --with-decimals' : ''} --force" to remove it anyway.`,
    });
  }
}

/**
 * Each later phase at the removed one's level moves down by one, with its decimals and letters. Nothing moves
 * for a lettered phase, or while one such as 3A still uses the number; nor past a number that has shipped.
 */
function closeGap(
  removed: PhaseId,
  live: ReadonlySet<PhaseId>,
  shipped: ReadonlySet<PhaseId>,
): Map<PhaseId, PhaseId> {
  const prefix = removed.slice(0, removed.lastIndexOf('.') + 1);
  const gap = Number(/^\d+$/.exec(removed.slice(prefix.length))?.[0]);
  const place = (id: PhaseId): number =>
    id.startsWith(prefix) ? Number.parseInt(id.slice(prefix.length), 10) : Number.NaN;
  const inUse = new Set([...live].map(place));
  if (inUse.has(gap)) return new Map();
  const wall = [...shipped]
    .map(place)
    .reduce((lowest, at) => (at > gap && !inUse.has(at) ? Math.min(lowest, at) : lowest), Infinity);
  const later = [...live].filter((id) => place(id) > gap && place(id) < wall).sort(comparePhaseIds);
  return new Map(
    later.map((id) => [
      id,
      toPhaseId(prefix + id.slice(prefix.length).replace(/^\d+/, String(place(id) - 1))),
    ]),
  );
}

function dependantsOf(tree: Tree, removed: readonly Phase[], kept: readonly Phase[]): Dependant[] {
  const needs = new Map(removed.map((phase) => [phase.id, phaseDetails(tree, phase).dependsOn]));
  return kept.flatMap((phase) => {
    const own = phaseDetails(tree, phase).dependsOn;
    // A set is visited as it grows, which follows a chain of removed phases to its end.
    const reached = new Set(own);
    for (const id of reached) for (const further of needs.get(id) ?? []) reached.add(further);
    const inherits = [...reached].filter((id) => !needs.has(id) && !own.includes(id) && id !== phase.id);
    return own.some((id) => needs.has(id)) ? { phase, inherits: inherits.sort(comparePhaseIds) } : [];
  });
}
