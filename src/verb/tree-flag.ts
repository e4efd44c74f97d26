import { DEFAULT_TREE, type PlanningRoot } from '../planning/root';
import { shellWord } from '../text/shell-words';

/** What a call ends with in order to work on this tree, with its leading space. */
export function treeFlag({ track, treeDir }: PlanningRoot): string {
  if (track) return ` --track ${track}`;
  return treeDir === DEFAULT_TREE ? '' : ` --planning-dir ${shellWord(treeDir)}`;
}
