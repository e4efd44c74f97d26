// The phases that can be built side by side now.
import { findPhase, openPhases, type Phase, phaseDetails } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { statesItsNeeds } from '../../../planning/roadmap/sections';
import type { Tree } from '../../../planning/tree';
import { declaredPath } from '../../evidence/plans/declared';
import { branchName } from '../../lifecycle/init/facts';

export interface Job {
  readonly phase: string;
  readonly name: string;
  readonly branch: string;
}

export function independentPhases(tree: Tree, most: number): { jobs: Job[]; waiting: string[] } {
  const open = openPhases(tree);
  const owners = new Map<string, Phase>();
  const [jobs, waiting]: [Job[], string[]] = [[], []];
  for (const [index, phase] of open.entries()) {
    const files = readPhasePlans(tree, phase).flatMap(({ filesModified, summaryPath }) =>
      summaryPath ? [] : filesModified.map(declaredPath),
    );
    const shared = files.find((path) => owners.has(path));
    const why =
      unmetNeed(tree, phase, open[index - 1]) ??
      (shared && `changes ${shared}, as phase ${owners.get(shared)?.number} does`) ??
      (jobs.length === most ? `would be job ${most + 1}` : undefined);
    if (why) {
      waiting.push(`Phase ${phase.number} ${why}.`);
      continue;
    }
    for (const path of files) owners.set(path, phase);
    const branch = branchName(tree, 'phase', phase.padded, phase.slug);
    jobs.push({ phase: phase.number, name: phase.name, branch });
  }
  return { jobs, waiting };
}

/** A roadmap is read from top to bottom, so a phase that does not say what it needs follows the one before it. */
function unmetNeed(tree: Tree, phase: Phase, previous: Phase | undefined): string | undefined {
  const details = phaseDetails(tree, phase);
  const { dependsOn, dependsOnField } = details;
  if (!dependsOnField) return previous && `has no "Depends on" line, so it follows phase ${previous.number}`;
  const unmet = dependsOn.filter((id) => id !== phase.id && findPhase(tree, id)?.complete === false);
  if (unmet.length > 0) return `depends on phase ${unmet.join(' and ')}`;
  return !statesItsNeeds(details) && previous
    ? `depends on "${dependsOnField.value}", which names no phase, so it follows phase ${previous.number}`
    : undefined;
}
