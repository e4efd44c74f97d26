import { readConfig } from '../../../planning/config';
import { readDocument } from '../../../planning/document';
import { ADOPTION_FOLDER, foreignTree, GSD_MARKER_FILES } from '../../../planning/foreign-tree';
import { type SettingChange, signatureEdits, translateConfig } from '../../../planning/gsd-dialect';
import type { EditableTree } from '../../../planning/tree';
import { timestamp } from '../../../platform/clock';
import { diffOf } from '../../../store/preview';
import { jsonFileText } from '../../../text/data';
import { freshFolder } from '../tree-files';
import { applyRenames, planRenames, type Relinked, type Rename, updateReferences } from './renaming';

const RECORD_FORMAT = 1;

export interface Adoption {
  readonly renamed: readonly Rename[];
  readonly references: Relinked;
  readonly settings: readonly SettingChange[];
  readonly markers: readonly string[];
  /** The marker files, and where they went. */
  readonly setAside: readonly Rename[];
  /** The edits inside files, without the renames, which would show each file twice in full. */
  readonly diff: string;
}

export function takeOver(tree: EditableTree): Adoption {
  const owner = foreignTree(tree);
  const found = owner && !owner.coexists ? owner.markers : [];
  const renamed = planRenames(tree);
  const settings = adoptConfig(tree);
  const markers = [...found, ...signState(tree)];
  const references = updateReferences(tree, renamed);
  const diff = diffOf(tree.files.changes());
  applyRenames(tree, renamed);
  const setAside = found.length > 0 ? recordAdoption(tree, found) : [];
  return { renamed, references, settings, markers, setAside, diff };
}

function adoptConfig(tree: EditableTree): SettingChange[] {
  const { path, source } = readConfig(tree);
  if (source === undefined) return [];
  const translated = translateConfig(source);
  tree.files.write(path, translated.source);
  return translated.changes;
}

function signState(tree: EditableTree): string[] {
  const state = readDocument(tree, tree.documentPath('state'));
  const edits = signatureEdits(state?.source ?? '');
  if (!state || edits.length === 0) return [];
  tree.edit(state, edits);
  return ['gsd_state_version'];
}

/** GSD's own folders stay where they are, so the record is what says that the tree is PAN's now. */
function recordAdoption(tree: EditableTree, markers: readonly string[]): Rename[] {
  const folder = freshFolder(tree, ADOPTION_FOLDER);
  const moves = GSD_MARKER_FILES.filter((name) => markers.includes(name)).map((name) => ({
    from: tree.path(name),
    to: `${folder}/${name}`,
  }));
  for (const { from, to } of moves) tree.files.move(from, to);
  const record = { format: RECORD_FORMAT, adopted_at: timestamp(), markers };
  tree.files.write(`${folder}/adoption.json`, jsonFileText(record));
  return moves;
}
