// The files that a phase means to change.
import type { Phase } from '../../planning/phases';
import { type PlanHead, readPlanHead } from '../../planning/plan';
import { readRoadmap } from '../../planning/roadmap/roadmap';
import type { Tree } from '../../planning/tree';
import { textOf } from '../../text/markdown';
import { isTooling } from '../evidence/changes/file-kinds';
import { declaredPath } from '../evidence/plans/declared';

const QUOTED_PATH =
  /`((?:[\w@.[\]()-]+\/)+[\w.[\]-]+\.[a-z]{1,6}|[\w-]+\.(?:[cm]?[jt]sx?|py|go|rs|sql|json|toml|ya?ml))`/g;

export function roadmapText(tree: Tree, { inRoadmap }: Phase): string {
  const roadmap = readRoadmap(tree);
  return roadmap && inRoadmap?.section ? textOf(roadmap, inRoadmap.section) : '';
}

/** What `plans` list or, for a phase that has none yet, the paths that its section of the roadmap quotes. */
export function mentionedFiles(tree: Tree, phase: Phase, plans: readonly PlanHead[]): string[] {
  const written =
    phase.plans.length > 0
      ? plans.flatMap(({ filesModified, mustHaves }) => [
          ...filesModified,
          ...mustHaves.artifacts.map(({ path }) => path),
        ])
      : Array.from(roadmapText(tree, phase).matchAll(QUOTED_PATH), ([, path = '']) => path);
  return [...new Set(written.map(declaredPath))].filter((path) => !isTooling(path, tree.root.treeDir)).sort();
}

/** Leaves out the plans that are done, which can collide with nothing. */
export function filesToCome(tree: Tree, phase: Phase): string[] {
  const waiting = phase.plans.filter(({ summaryPath }) => !summaryPath);
  return mentionedFiles(
    tree,
    phase,
    waiting.map(({ path }) => readPlanHead(tree, path)),
  );
}
