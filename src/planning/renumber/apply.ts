// Applies a renumbering to a whole tree: its texts first, then the names of its files and folders.
import { posix } from 'node:path';
import { applyEdits } from '../../text/edits';
import { requireDocument } from '../document';
import { findingsPath } from '../findings-file';
import { comparePhaseIds, leadingPhaseNumber, type PhaseId, toPhaseId } from '../phase-id';
import { allPhases } from '../phases';
import type { EditableTree, Tree } from '../tree';
import { renumberedFindings } from './findings';
import { type Renumbering, respelled } from './renumbering';
import { isShippedPhase, shippedLines } from './shipped';
import { renumberText } from './text';

export interface Rename {
  readonly from: string;
  readonly to: string;
}

export interface Renumbered {
  readonly folders: readonly Rename[];
  readonly files: readonly Rename[];
  /** Where a removed phase is still spoken of. */
  readonly dangling: readonly { readonly file: string; readonly line: number }[];
}

/** Archives record what was, and a track has numbers of its own. */
const LEFT_ALONE = /^(?:milestones|milestones\.md|tracks)$/i;
/** Folders that hold one folder for each phase, named by its number. */
export const BY_PHASE = ['reviews', 'conversations'];
/** Links can make a circle of folders. */
const MAX_DEPTH = 8;

export function applyRenumbering(tree: EditableTree, renumbering: Renumbering): Renumbered {
  const { texts, dangling } = renumberedTexts(tree, renumbering);
  for (const [path, text] of texts) if (text !== (tree.files.text(path) ?? '')) tree.files.write(path, text);
  const { folders, files } = renameFolders(tree, renumbering);
  const moves = new Map([...folders, ...files].map(({ from, to }) => [from, to]));
  const newPath = (path: string): string =>
    moves.get(path) ??
    (path.includes('/') ? `${newPath(posix.dirname(path))}/${posix.basename(path)}` : path);
  return { folders, files, dangling: dangling.map(({ file, line }) => ({ file: newPath(file), line })) };
}

export function markdownFiles(tree: Tree, folder: string, depth = 0): string[] {
  return tree.files.list(folder).flatMap(({ name, kind }) => {
    if (name === '.pan' || (depth === 0 && LEFT_ALONE.test(name))) return [];
    if (kind === 'folder')
      return depth < MAX_DEPTH ? markdownFiles(tree, `${folder}/${name}`, depth + 1) : [];
    return /\.md$/i.test(name) && tree.files.text(`${folder}/${name}`) ? `${folder}/${name}` : [];
  });
}

// All are read before any is written, so that a file which is also reached by a link is renumbered once.
function renumberedTexts(
  tree: Tree,
  renumbering: Renumbering,
): Pick<Renumbered, 'dangling'> & { texts: Map<string, string> } {
  const texts = new Map([[findingsPath(tree), renumberedFindings(tree, renumbering)]]);
  const shippedFolders = new Set(
    allPhases(tree).flatMap(
      (phase) => (isShippedPhase(phase, renumbering.shipped) && phase.folder?.path) || [],
    ),
  );
  const dangling = markdownFiles(tree, tree.root.treeDir).flatMap((file) => {
    const document = requireDocument(tree, file);
    const history = file.includes('/phases/') ? new Set() : shippedLines(tree, document);
    const isOld = shippedFolders.has(posix.dirname(file));
    const renumbered = renumberText(document, renumbering, ({ index }) => isOld || history.has(index));
    texts.set(file, applyEdits(document.source, renumbered.edits));
    return renumbered.dangling.map(({ index }) => ({ file, line: index + 1 }));
  });
  return { texts, dangling };
}

/** In an order in which each name is free by the time it is needed. */
function inSafeOrder({ fates }: Renumbering): [PhaseId, PhaseId][] {
  const moves = [...fates].flatMap(([from, { to }]): [PhaseId, PhaseId][] => (to ? [[from, to]] : []));
  moves.sort(([a], [b]) => comparePhaseIds(a, b));
  const isDown = ([from, to]: [PhaseId, PhaseId]): boolean => comparePhaseIds(to, from) < 0;
  return [...moves.filter(isDown), ...moves.filter((move) => !isDown(move)).reverse()];
}

function renameFolders(tree: EditableTree, renumbering: Renumbering): Pick<Renumbered, 'folders' | 'files'> {
  const folders: Rename[] = [];
  const files: Rename[] = [];
  const others = BY_PHASE.map((name) => tree.path(name)).flatMap((parent) =>
    tree.files.list(parent).map(({ name }) => ({ path: `${parent}/${name}`, id: toPhaseId(name) })),
  );
  const ownFolders = (id: PhaseId): string[] => [
    ...(renumbering.fates.get(id)?.phases ?? []).flatMap(({ folder }) => folder?.path ?? []),
    ...others.flatMap((other) => (other.id === id ? other.path : [])),
  ];
  for (const [id, { to }] of renumbering.fates)
    if (!to) for (const path of ownFolders(id)) tree.files.remove(path);
  for (const [id, to] of inSafeOrder(renumbering)) {
    const renamed = (name: string): string => {
      const number = leadingPhaseNumber(name);
      const isOwn = number !== undefined && toPhaseId(number) === id;
      return isOwn ? name.replace(number, respelled(number, to, renumbering.spelling.files)) : name;
    };
    for (const from of ownFolders(id)) {
      const folder = `${posix.dirname(from)}/${renamed(posix.basename(from))}`;
      const names = tree.files.list(from).map(({ name }) => name);
      tree.files.move(from, folder);
      folders.push({ from, to: folder });
      for (const name of names.filter((old) => renamed(old) !== old && startsWithPhase(old, names, id))) {
        tree.files.move(`${folder}/${name}`, `${folder}/${renamed(name)}`);
        files.push({ from: `${from}/${name}`, to: `${folder}/${renamed(name)}` });
      }
    }
  }
  return { folders, files };
}

/** Where plans are named 01-plan.md and 02-plan.md, the number is the plan's own, even in phase 2. */
export function startsWithPhase(name: string, siblings: readonly string[], id: PhaseId): boolean {
  const numberOf = (file: string): string | undefined => /^(\d+)-(?:plan|summary)\.md$/i.exec(file)?.[1];
  return !numberOf(name) || siblings.every((other) => toPhaseId(numberOf(other) ?? id) === id);
}
