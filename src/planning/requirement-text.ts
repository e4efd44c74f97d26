import { readDocument } from './document';
import { archivedVersions, findPart } from './milestone-archive';
import { findRequirement, parseRequirements, readRequirements, type Requirements } from './requirements';
import type { Tree } from './tree';

/** The latest first. */
function shippedRequirements(tree: Tree): Requirements[] {
  return archivedVersions(tree)
    .toReversed()
    .flatMap((version) => {
      const path = findPart(tree, version, 'requirements');
      const document = path && readDocument(tree, path);
      return document ? parseRequirements(document) : [];
    });
}

/** What a requirement says, even if it has gone into the archive with its milestone. */
export function requirementText(tree: Tree, id: string): string | undefined {
  const current = findRequirement(readRequirements(tree), id);
  return (current ?? tree.cached(shippedRequirements).flatMap((list) => findRequirement(list, id) ?? [])[0])
    ?.text;
}
