import { sha256 } from '../../../platform/hash';
import type { ReadContext } from '../../../verb/context';
import { roleOf } from './file-kinds';
import { type Listing, listFiles } from './listing';

/** Of the project's code and tests, in the working tree or at `commit`. Undefined without git. */
export function contentFingerprint(context: ReadContext, commit?: string): string | undefined {
  const listing = listFiles(context, commit);
  return listing && fingerprintOf(listing, codePaths(context, listing.keys()));
}

export function codePaths({ tree }: ReadContext, paths: Iterable<string>): string[] {
  return [...paths].filter((path) => roleOf(path, tree.root.treeDir) === 'code');
}

/** A path that the listing lacks counts as deleted. */
export function fingerprintOf(listing: Listing, paths: Iterable<string> = listing.keys()): string {
  const entries = [...paths].sort().map((path) => `${path}\0${listing.get(path) ?? ''}\0`);
  return sha256(entries.join('')).slice(0, 24);
}
