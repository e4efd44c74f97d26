// Which phases a change marks complete.
import { unlessDamaged } from '../../../error';
import { archivedPhaseFolders } from '../../../planning/phase-folders';
import { comparePhaseIds } from '../../../planning/phase-id';
import { allPhases, findPhase, type Phase, phaseOfFolder } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { askGit, literalPath } from '../../../platform/git';
import { slugify } from '../../../text/slug';
import type { ReadContext } from '../../../verb/context';
import { treeAt } from './tree-at';

export interface Completion {
  readonly phase: Phase;
  /** The same phase before the change, if it was there. */
  readonly before: Phase | undefined;
}

const MAX_COMMITS_BACK = 20;

/** With those that a closed milestone took into its archive. */
export function everyPhase(tree: Tree): Phase[] {
  const listed = allPhases(tree).map((phase) =>
    phase.folder ? phase : (findPhase(tree, phase.id) ?? phase),
  );
  const known = new Set(listed.map(({ folder }) => folder?.path));
  const archived = archivedPhaseFolders(tree).filter(({ path }) => !known.has(path));
  return [...listed, ...archived.map((folder) => phaseOfFolder(tree, folder))];
}

/** A change may be what mends a roadmap, so where the base's cannot be read, the last one that can counts. */
function phasesAt(context: ReadContext, commit: string): Phase[] {
  const folder = literalPath(context.tree.root.treeDir);
  const earlier =
    askGit(context.project, 'rev-list', `-${MAX_COMMITS_BACK}`, commit, '--', folder)?.split('\n') ?? [];
  for (const candidate of [commit, ...earlier.slice(1)]) {
    const phases = unlessDamaged(() => everyPhase(treeAt(context, candidate)));
    if (phases) return phases;
  }
  return [];
}

const sameName = (a: Phase, b: Phase): boolean => a.slug === b.slug || slugify(a.name) === slugify(b.name);

/** From the surest match down: a phase may have been renumbered or renamed, and that completes nothing. */
const MATCHES: readonly ((a: Phase, b: Phase) => boolean)[] = [
  (a, b) => a.id === b.id && sameName(a, b),
  sameName,
  (a, b) => a.id === b.id,
];

export function completedSince(context: ReadContext, commit: string): Completion[] {
  const [now, unmatched] = [everyPhase(context.tree), new Set(phasesAt(context, commit))];
  const earlier = new Map<Phase, Phase>();
  for (const matches of MATCHES) {
    for (const phase of now.filter((candidate) => !earlier.has(candidate))) {
      const before = [...unmatched].find((candidate) => matches(phase, candidate));
      if (before && unmatched.delete(before)) earlier.set(phase, before);
    }
  }
  return now
    .map((phase) => ({ phase, before: earlier.get(phase) }))
    .filter(({ phase, before }) => phase.complete && !before?.complete)
    .sort((a, b) => comparePhaseIds(a.phase.id, b.phase.id));
}
