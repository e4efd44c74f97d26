// Settles colliding phase numbers: the texts first, then the files, then the roadmap's order.
import { posix } from 'node:path';
import { PanError } from '../../error';
import { applyEdits, type Edit } from '../../text/edits';
import { scanMarkdown } from '../../text/markdown';
import { requireDocument } from '../document';
import { findingsPath } from '../findings-file';
import { comparePhaseIds, leadingPhaseNumber, type PhaseId, toPhaseId } from '../phase-id';
import { BY_PHASE, markdownFiles, startsWithPhase } from '../renumber/apply';
import { renumberedFindings } from '../renumber/findings';
import { fateOf, prepareRenumbering, type Renumbering, respelled } from '../renumber/renumbering';
import { shippedLines } from '../renumber/shipped';
import { renumberText } from '../renumber/text';
import { readRoadmap } from '../roadmap/roadmap';
import type { EditableTree, Tree } from '../tree';
import { type Attribute, attribution, type Claim, findClaims, isPresent, type Past } from './claims';
import { newNumbers } from './numbers';
import { putInOrder } from './order';

export interface Spot {
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

export interface SettledPhases {
  readonly moves: readonly { readonly name: string; readonly from: string; readonly to: string }[];
  /** Lines that name a number which two phases had, where nothing says which is meant. They are left alone. */
  readonly unsure: readonly Spot[];
}

interface Move {
  readonly claim: Claim;
  readonly to: PhaseId;
  /** Of this claim alone. */
  readonly renumbering: Renumbering;
}

export function settlePhases(tree: EditableTree, past: Past): SettledPhases {
  const claims = findClaims(tree, past);
  const meant = attribution(tree, claims, past);
  const numbers = newNumbers(tree, claims, past, meant);
  const unchanged = prepareRenumbering(tree, new Map());
  const moves = claims.flatMap((claim): Move | [] => {
    const to = numbers.get(claim.phase) ?? claim.phase.id;
    const owners = [claim.phase, { ...claim.phase, folder: claim.folder }];
    if (to === claim.id) return [];
    return {
      claim,
      to,
      renumbering: { ...unchanged, fates: new Map([[claim.id, fateOf(tree, to, owners)]]) },
    };
  });
  if (moves.length === 0) return { moves: [], unsure: [] };

  const { texts, unsure, acted } = renumberedTexts(tree, moves, meant);
  const renames = fileRenames(tree, claims, moves, meant);
  for (const [path, text] of texts) tree.files.write(path, text);
  renumberFindings(tree, moves);
  for (const [from, to] of renames) moveFile(tree, from, to);
  if (numbers.size > 0)
    putInOrder(
      tree,
      [...numbers].map(([{ inRoadmap }, id]) => ({ id, version: inRoadmap?.milestone?.version })),
    );
  const isNews = (move: Move): boolean =>
    isPresent(move.claim) || acted.has(move) || move.claim.folder !== undefined;
  const renamed = new Map(renames);
  return {
    moves: moves.filter(isNews).map(({ claim, to }) => ({ name: claim.phase.name, from: claim.id, to })),
    unsure: unsure.map((spot) => ({ ...spot, file: renamed.get(spot.file) ?? spot.file })),
  };
}

/** Every edit is worked out from the old text, and a number on a line has one meaning, so none moves twice. */
function renumberedTexts(
  tree: Tree,
  moves: readonly Move[],
  meant: Attribute,
): { texts: Map<string, string>; unsure: Spot[]; acted: Set<Move> } {
  const [texts, unsure, acted] = [new Map<string, string>(), new Map<string, Spot>(), new Set<Move>()];
  const roadmap = readRoadmap(tree);
  // "Phases 1-4" covers both claims. It is extended afterwards.
  const milestoneLines = new Set(
    roadmap?.milestones.flatMap(({ lines }) => lines.map(({ line }) => line.index)),
  );
  for (const file of markdownFiles(tree, tree.root.treeDir)) {
    const document = requireDocument(tree, file);
    const history = file.includes('/phases/') ? new Set() : shippedLines(tree, document);
    const edits = moves.flatMap((move) =>
      renumberText(document, move.renumbering, ({ index }) => history.has(index)).edits.filter(
        (edit: Edit) => {
          const line = document.lines.find(({ next }) => edit.start < next);
          if (!line || (file === roadmap?.path && milestoneLines.has(line.index))) return false;
          const claim = meant(file, line, move.claim.id);
          if (!claim && isPresent(move.claim))
            unsure.set(`${file} ${line.index}`, { file, line: line.index + 1, text: line.text.trim() });
          if (claim === move.claim) acted.add(move);
          return claim === move.claim;
        },
      ),
    );
    if (edits.length > 0) texts.set(file, applyEdits(document.source, edits));
  }
  return { texts, unsure: [...unsure.values()], acted };
}

/** A row says whose it is. One from before rows did stays with the phase that keeps the number. */
function renumberFindings(tree: EditableTree, moves: readonly Move[]): void {
  for (const { claim, renumbering } of moves) {
    const slugs: unknown[] = [claim.slug, claim.phase.slug];
    const text = renumberedFindings(tree, renumbering, (row) => slugs.includes(row.phase_slug));
    if (text !== (tree.files.text(findingsPath(tree)) ?? '')) tree.files.write(findingsPath(tree), text);
  }
}

function filesIn(tree: Tree, folder: string): string[] {
  return tree.files
    .list(folder)
    .flatMap(({ name, kind }) =>
      kind === 'folder' ? filesIn(tree, `${folder}/${name}`) : `${folder}/${name}`,
    );
}

/** File by file, since two folders may become one; and in an order in which each name is free in time. */
function fileRenames(
  tree: Tree,
  claims: readonly Claim[],
  moves: readonly Move[],
  meant: Attribute,
): [string, string][] {
  const isDown = ({ claim, to }: Move): boolean => comparePhaseIds(to, claim.id) < 0;
  const sorted = moves.toSorted((a, b) => comparePhaseIds(a.claim.id, b.claim.id));
  const ordered = [...sorted.filter(isDown), ...sorted.filter((move) => !isDown(move)).reverse()];
  const renames = ordered.flatMap(({ claim, to, renumbering }) => {
    const ids = new Set(claims.flatMap(({ phase, id }) => (phase === claim.phase ? id : [])));
    const renamed = (name: string, siblings: readonly string[] = []): string => {
      const number = leadingPhaseNumber(name);
      const id = number === undefined ? undefined : toPhaseId(number);
      const isOwn = number && id && ids.has(id) && startsWithPhase(name, siblings, id);
      return isOwn ? name.replace(number, respelled(number, to, renumbering.spelling.files)) : name;
    };
    // Git may have carried a side's new files into the renamed folder, under their old names.
    const ownFolders = claims.flatMap(({ phase, folder }) =>
      phase === claim.phase && folder ? folder.path : [],
    );
    const sharedFolders = BY_PHASE.map((name) => tree.path(name)).flatMap((parent) =>
      tree.files
        .list(parent)
        .flatMap(({ name }) => (toPhaseId(name) === claim.id ? `${parent}/${name}` : [])),
    );
    const isClaimed = (file: string): boolean => {
      const [line = { index: 0, text: '' }] = file.endsWith('.md')
        ? scanMarkdown(tree.files.text(file) ?? '').lines
        : [];
      return meant(file, line, claim.id) === claim;
    };
    return [...ownFolders, ...sharedFolders].flatMap((folder) => {
      const target = `${posix.dirname(folder)}/${renamed(posix.basename(folder))}`;
      const names = tree.files.list(folder).map(({ name }) => name);
      return filesIn(tree, folder)
        .filter((file) => ownFolders.includes(folder) || isClaimed(file))
        .map((file): [string, string] => [
          file,
          `${target}/${renamed(file.slice(folder.length + 1), names)}`,
        ]);
    });
  });
  return [...new Map(renames)].filter(([from, to]) => from !== to);
}

function moveFile(tree: EditableTree, from: string, to: string): void {
  if (!tree.files.kind(to)) tree.files.move(from, to);
  else if (tree.files.text(from) === tree.files.text(to)) tree.files.remove(from);
  else
    throw new PanError(
      'files_collide',
      `${from} belongs at ${to}, where the other side wrote something else.`,
      {
        remedy: 'Make one file of the two, delete the other, and run this again. Nothing was changed.',
        data: { files: [from, to] },
      },
    );
  for (let folder = posix.dirname(from); tree.files.list(folder).length === 0; folder = posix.dirname(folder))
    tree.files.remove(folder);
}
