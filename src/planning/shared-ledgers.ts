// The ledgers that belong to the whole project, and so are the same on every track.
import { DEFAULT_TREE, type PlanningRoot } from './root';

const folderOf = ({ track, treeDir }: PlanningRoot): string => (track ? DEFAULT_TREE : treeDir);

export const notesPath = (root: PlanningRoot): string => `${folderOf(root)}/notes.jsonl`;
export const workJournalPath = (root: PlanningRoot): string => `${folderOf(root)}/journal.jsonl`;
