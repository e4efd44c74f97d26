// Tracks: further planning trees under .planning/tracks/, one for each product of a monorepo.
import { DEFAULT_TREE, isTrackName, trackDir } from './root';
import { Tree } from './tree';

const SPINE = /^(?:(?:project|roadmap|state|requirements)\.md|config\.json|phases)$/i;

/** A folder is a planning tree if it holds any of the files that every tree starts with. */
export function hasSpine(tree: Tree): boolean {
  return tree.files.list(tree.root.treeDir).some(({ name }) => SPINE.test(name));
}

function sibling({ root, files }: Tree, track: string | undefined): Tree {
  const treeDir = track === undefined ? DEFAULT_TREE : trackDir(track);
  return new Tree({ projectDir: root.projectDir, treeDir, track, source: 'flag:--all-tracks' }, files);
}

/** By name. A folder under tracks/ that holds no plan is not a track. */
export function discoverTracks(tree: Tree): Tree[] {
  return tree.files
    .list(`${DEFAULT_TREE}/tracks`)
    .filter(({ name, kind }) => kind === 'folder' && isTrackName(name))
    .map(({ name }) => sibling(tree, name))
    .filter(hasSpine);
}

/**
 * The root tree and then each track, whichever tree the call was aimed at. A root that does nothing but
 * hold the tracks is left out.
 */
export function everyTree(tree: Tree): Tree[] {
  const [root, tracks] = [sibling(tree, undefined), discoverTracks(tree)];
  return tracks.length === 0 || hasSpine(root) ? [root, ...tracks] : tracks;
}
