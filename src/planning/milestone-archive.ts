// milestones/: what each closed milestone left behind.
import { compareVersions } from './roadmap/milestones';
import type { Tree } from './tree';

const ARCHIVED = /^(.+?)-(?:roadmap\.md|requirements\.md|phases)$/i;

/** Oldest version first. An audit alone does not make a milestone closed. */
export function archivedVersions(tree: Tree): string[] {
  const versions = tree.files
    .list(tree.path('milestones'))
    .flatMap(({ name }) => ARCHIVED.exec(name)?.[1] ?? []);
  return [...new Set(versions)].sort(compareVersions);
}
