// What `--all-tracks` means, for every verb that takes it.
import { UsageError } from '../../error';
import { everyTree } from '../../planning/tracks';
import type { Tree } from '../../planning/tree';
import { toggle } from '../../verb/params';

export const allTracks = toggle('Answer for the root tree and for every track');

export interface Sweep<T> {
  readonly all_tracks: true;
  readonly track_count: number;
  readonly tracks: readonly T[];
}

/** One answer for each tree. A track chosen in the environment gives way to the flag. */
export function sweepTracks<T>(tree: Tree, answer: (each: Tree) => T): Sweep<T> {
  const { source } = tree.root;
  if (source.startsWith('flag:')) {
    throw new UsageError(
      `--all-tracks and ${source.slice('flag:'.length)} cannot be used together.`,
      'Pass one of them.',
    );
  }
  const tracks = everyTree(tree).map(answer);
  return { all_tracks: true, track_count: tracks.length, tracks };
}
