// The order in which the milestone's phases can be done: what the roadmap says, and what their files give away.
import { unlessDamaged } from '../../error';
import type { PhaseId } from '../../planning/phase-id';
import { milestonePhases, type Phase, phaseDetails } from '../../planning/phases';
import { statesItsNeeds } from '../../planning/roadmap/sections';
import type { Tree } from '../../planning/tree';
import { filesToCome } from './planned-files';
import { reachable } from './reachable';

export interface Dependency {
  readonly phase: Phase;
  readonly on: Phase;
  /** `assumed`: the roadmap does not say, so it follows the phase before. `files`: both change `files`. */
  readonly basis: 'stated' | 'assumed' | 'files';
  readonly files?: readonly string[];
}

export interface PhaseGraph {
  readonly phases: readonly Phase[];
  readonly dependencies: readonly Dependency[];
  /** The open phases, in rounds: those of one round can be worked on at once. */
  readonly batches: readonly (readonly Phase[])[];
  /** Groups of open phases that wait for each other. */
  readonly cycles: readonly (readonly Phase[])[];
  /** The phases that wait for `phase`, directly or not. */
  after(phase: Phase): ReadonlySet<Phase>;
}

export function phaseGraph(tree: Tree): PhaseGraph {
  return tree.cached(buildGraph);
}

const noLinks = (phases: readonly Phase[]): Map<Phase, Phase[]> =>
  new Map(phases.map((phase) => [phase, []]));

function buildGraph(tree: Tree): PhaseGraph {
  const phases = milestonePhases(tree);
  const open = phases.filter(({ complete }) => !complete);
  const dependencies = roadmapDependencies(tree, phases);
  const [followers, leaders] = [noLinks(phases), noLinks(phases)];
  const link = ({ phase, on }: Dependency): void => {
    followers.get(on)?.push(phase);
    leaders.get(phase)?.push(on);
  };
  // A finished phase holds nothing up, whatever it once waited for.
  dependencies.filter(({ phase }) => !phase.complete).forEach(link);
  const after = (phase: Phase): Set<Phase> => reachable(followers, followers.get(phase) ?? []);

  const known = new Map<Phase, string[]>();
  const filesOf = (phase: Phase): string[] => {
    const files = known.get(phase) ?? unlessDamaged(() => filesToCome(tree, phase)) ?? [];
    known.set(phase, files);
    return files;
  };
  open.forEach((phase, index) => {
    // Plans are read only where the order is still open, which in most roadmaps is nowhere.
    const ordered = new Set([...after(phase), ...reachable(leaders, [phase])]);
    // Nearest first, so that a chain through one file gets a link for each phase and not for each pair.
    for (const on of open.slice(0, index).reverse()) {
      const files = ordered.has(on) ? [] : filesOf(phase).filter((file) => filesOf(on).includes(file));
      if (files.length === 0) continue;
      const dependency = { phase, on, basis: 'files', files } as const;
      dependencies.push(dependency);
      link(dependency);
      for (const earlier of reachable(leaders, [on])) ordered.add(earlier);
    }
  });
  const batches = inBatches(open, followers);
  const scheduled = new Set(batches.flat());
  const stuck = open.filter((phase) => !scheduled.has(phase));
  return { phases, dependencies, batches, cycles: cyclesAmong(stuck, after), after };
}

function roadmapDependencies(tree: Tree, phases: readonly Phase[]): Dependency[] {
  const byId = new Map<PhaseId, Phase>(phases.map((phase) => [phase.id, phase]));
  return phases.flatMap((phase, index): Dependency[] => {
    const details = phaseDetails(tree, phase);
    if (statesItsNeeds(details))
      return [...new Set(details.dependsOn)].flatMap((id) => {
        const on = byId.get(id);
        return on ? { phase, on, basis: 'stated' as const } : [];
      });
    const before = phases[index - 1];
    // A guess must not close a circle with what the roadmap does say.
    const isNeededByIt = before && phaseDetails(tree, before).dependsOn.includes(phase.id);
    return before && !isNeededByIt ? [{ phase, on: before, basis: 'assumed' }] : [];
  });
}

function inBatches(open: readonly Phase[], followers: ReadonlyMap<Phase, readonly Phase[]>): Phase[][] {
  const batches: Phase[][] = [];
  for (let waiting = open; ;) {
    const held = new Set(waiting.flatMap((phase) => followers.get(phase) ?? []));
    const ready = waiting.filter((phase) => !held.has(phase));
    if (ready.length === 0) return batches;
    batches.push(ready);
    waiting = waiting.filter((phase) => held.has(phase));
  }
}

function cyclesAmong(stuck: readonly Phase[], after: PhaseGraph['after']): Phase[][] {
  const reach = new Map(stuck.map((phase) => [phase, after(phase)]));
  return stuck.flatMap((phase) => {
    const cycle = stuck.filter((other) => reach.get(phase)?.has(other) && reach.get(other)?.has(phase));
    return cycle[0] === phase ? [cycle] : [];
  });
}

/** The longest chain of open phases: however many agents there are, these come one after another. */
export function criticalPath({ batches, dependencies }: PhaseGraph): Phase[] {
  const path: Phase[] = [];
  for (const batch of batches.toReversed()) {
    const [next] = path;
    const link = batch.find((on) => !next || dependencies.some((one) => one.phase === next && one.on === on));
    if (link) path.unshift(link);
  }
  return path;
}

export function isInCycle({ cycles }: PhaseGraph, { phase, on }: Dependency): boolean {
  return cycles.some((cycle) => cycle.includes(phase) && cycle.includes(on));
}
