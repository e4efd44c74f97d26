// Whether the roadmap, the phase folders and the requirements point at things that exist.
import { archivedPhaseFolders } from '../../../planning/phase-folders';
import type { PhaseId } from '../../../planning/phase-id';
import { allPhases, type Phase, phaseDetails } from '../../../planning/phases';
import { findRequirement, readRequirements } from '../../../planning/requirements';
import type { Tree } from '../../../planning/tree';

export interface DependencyIssue {
  readonly type: string;
  /** Only an error makes the tree invalid. */
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

export interface DependencyReport {
  readonly valid: boolean;
  readonly issues: readonly DependencyIssue[];
  /** Open phases with no folder, which is as it should be until they are planned. */
  readonly missing_phases: readonly string[];
  readonly orphaned_dirs: readonly string[];
  readonly orphaned_reqs: readonly string[];
}

const error = (type: string, message: string): DependencyIssue => ({ type, severity: 'error', message });
const warning = (type: string, message: string): DependencyIssue => ({ type, severity: 'warning', message });

export function checkDependencies(tree: Tree): DependencyReport {
  const named = allPhases(tree).filter(({ inRoadmap }) => inRoadmap);
  const open = named.filter(({ complete, setAside }) => !complete && !setAside);
  const strays = allPhases(tree).flatMap(({ inRoadmap, folder }) => (inRoadmap ? [] : (folder?.name ?? [])));
  const { unknown, orphaned } = checkRequirements(tree, named, open);
  const issues = [
    ...checkOrder(tree, open),
    ...unknown,
    ...strays.map((name) =>
      warning('orphaned_dir', `The folder ${name} belongs to no phase of the roadmap.`),
    ),
    ...orphaned.map((id) => warning('orphaned_requirement', `No phase delivers ${id}.`)),
  ];
  return {
    valid: issues.every(({ severity }) => severity !== 'error'),
    issues,
    missing_phases: open.flatMap(({ folder, number }) => (folder ? [] : number)),
    orphaned_dirs: strays,
    orphaned_reqs: orphaned,
  };
}

function checkOrder(tree: Tree, open: readonly Phase[]): DependencyIssue[] {
  const phases = new Map(allPhases(tree).map((phase) => [phase.id, phase]));
  const archived = new Set(archivedPhaseFolders(tree).map(({ id }) => id));
  const needs = new Map(open.map((phase) => [phase.id, phaseDetails(tree, phase).dependsOn]));
  // A closed milestone may have shrunk to one line, taking the lower numbers with it.
  const first = Number.parseInt(allPhases(tree).find(({ inRoadmap }) => inRoadmap)?.id ?? '', 10);
  const broken = [...needs].flatMap(([id, others]) =>
    others.flatMap((other) => {
      const found = phases.get(other);
      if (found?.setAside && !found.complete)
        return error(
          'set_aside_dependency',
          `Phase ${id} depends on phase ${other}, which is set aside (${found.setAside}).`,
        );
      if (found || archived.has(other) || Number.parseInt(other, 10) < first) return [];
      return error('unknown_dependency', `Phase ${id} depends on phase ${other}, which does not exist.`);
    }),
  );
  const stuck = neverReady(needs);
  const circle = `These phases depend on each other in a circle, or wait for one: ${stuck.join(', ')}.`;
  return stuck.length > 0 ? [...broken, error('circular_dependency', circle)] : broken;
}

/** The phases that are left when those that can start are taken away, again and again. */
function neverReady(needs: ReadonlyMap<PhaseId, readonly PhaseId[]>): PhaseId[] {
  const waiting = new Map(
    [...needs].map(([id, others]) => [id, new Set(others.filter((other) => needs.has(other)))]),
  );
  const dependants = new Map([...needs.keys()].map((id): [PhaseId, PhaseId[]] => [id, []]));
  for (const [id, others] of waiting) for (const other of others) dependants.get(other)?.push(id);
  const ready = new Set([...waiting].flatMap(([id, others]) => (others.size === 0 ? id : [])));
  for (const done of ready) {
    for (const id of dependants.get(done) ?? []) {
      waiting.get(id)?.delete(done);
      if (waiting.get(id)?.size === 0) ready.add(id);
    }
  }
  return [...needs.keys()].filter((id) => !ready.has(id));
}

function checkRequirements(
  tree: Tree,
  named: readonly Phase[],
  open: readonly Phase[],
): { unknown: DependencyIssue[]; orphaned: string[] } {
  const requirements = readRequirements(tree);
  if (!requirements) return { unknown: [], orphaned: [] };
  const listed = (phase: Phase): readonly string[] => phaseDetails(tree, phase).requirements;
  const claimed = new Set(named.flatMap(listed).map((id) => findRequirement(requirements, id)));
  const ids = new Set(named.map(({ id }) => id));
  return {
    unknown: open.flatMap((phase) =>
      listed(phase)
        .filter((id) => !findRequirement(requirements, id))
        .map((id) =>
          warning(
            'unknown_requirement',
            `Phase ${phase.number} lists ${id}, which ${requirements.path} does not have.`,
          ),
        ),
    ),
    orphaned: [...requirements.byKey.values()]
      .filter((requirement) => !requirement.complete && !requirement.deferred && !claimed.has(requirement))
      .filter(({ rows }) => !rows.some(({ phases }) => phases.some((id) => ids.has(id))))
      .map(({ id }) => id),
  };
}
