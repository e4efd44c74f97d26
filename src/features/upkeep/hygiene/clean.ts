import { posix } from 'node:path';
import { PanError } from '../../../error';
import { type Memory, moveOut, readMemory, type Removal } from '../../../planning/memory';
import type { EditableTree, Tree } from '../../../planning/tree';
import { counted } from '../../../text/wording';
import type { OutsideContext } from '../../../verb/context';
import { directivesIn, lapsedIn, MAX_ENTRIES, overCap } from '../../knowledge/memory/standing';
import { compactRoadmap } from '../../lifecycle/roadmap/compact';
import { compactState } from '../../lifecycle/state/compact';
import { applyRenames, planRenames, updateReferences } from '../adopt/renaming';
import { applySteps } from '../apply-steps';
import type { FixName, HygieneFinding } from './finding';

export interface Cleaned {
  readonly check: string;
  readonly path: string;
  readonly action: FixName;
  readonly applied: boolean;
  readonly failed: boolean;
  readonly detail: string;
  readonly track: string | null;
}

function movingOut(choose: (tree: Tree, memory: Memory) => Removal[], shelf: string) {
  return (tree: EditableTree, path: string): string => {
    const memory = readMemory(tree, posix.parse(path).name);
    const removals = memory ? choose(tree, memory) : [];
    if (memory) moveOut(tree, memory, removals);
    return `Move ${counted(removals.length, 'entry', 'entries')} to the ${shelf}.`;
  };
}

/** Each says what it does. */
const FIXES: Readonly<Record<FixName, (tree: EditableTree, path: string) => string>> = {
  delete(tree, path) {
    tree.files.remove(path);
    return 'Delete it.';
  },
  'rename-lowercase'(tree) {
    const renames = planRenames(tree);
    const { updated } = updateReferences(tree, renames);
    applyRenames(tree, renames);
    return `Rename ${counted(renames.length, 'file')}, and update the references in ${updated.length}.`;
  },
  'quarantine-memory': movingOut((_, memory) => directivesIn(memory), 'quarantine'),
  'prune-memory': movingOut(lapsedIn, 'archive'),
  'compact-memory': movingOut((_, { entries }) => overCap(entries, MAX_ENTRIES), 'archive'),
  'compact-state'(tree) {
    const { archivable, historyPath } = compactState(tree);
    return `Move what is settled in ${counted(archivable.length, 'section')} to ${historyPath}.`;
  },
  'compact-roadmap'(tree) {
    const { phases, historyPath } = compactRoadmap(tree);
    return `Move the details of ${counted(phases.length, 'finished phase')} to ${historyPath}.`;
  },
};

export function cleanTrees(
  context: OutsideContext,
  scans: readonly { readonly tree: Tree; readonly findings: readonly HygieneFinding[] }[],
): Cleaned[] {
  const steps = scans.flatMap(({ tree, findings }) =>
    findings.flatMap(({ check, path, fix }) =>
      fix ? { tree, check, path, fix, run: (editable: EditableTree) => FIXES[fix](editable, path) } : [],
    ),
  );
  if (steps.length === 0) return [];
  return applySteps(context, steps, (done) =>
    done.map(({ step: { tree, check, path, fix }, outcome }) => ({
      check,
      path,
      action: fix,
      applied: !context.dryRun && !(outcome instanceof PanError),
      failed: outcome instanceof PanError,
      detail: outcome instanceof PanError ? outcome.message : outcome,
      track: tree.root.track ?? null,
    })),
  );
}
