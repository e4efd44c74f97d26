// Files that no verb can read: bad bytes, conflict markers, and names that differ only in letter case.
import { orDamage, PanError, unlessDamaged } from '../../../error';
import { hasConflictMarker, readDocument, refuseConflictedData } from '../../../planning/document';
import type { Flaw } from '../../../planning/flaws/flaw';
import { phaseFolders } from '../../../planning/phase-folders';
import { openPhases, type Phase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import type { Entry } from '../../../platform/files';
import { asNumber, asText, type Data } from '../../../text/data';
import { groupBy } from '../../../text/groups';
import { filesUnder } from '../tree-files';

const NEAREST_PHASES = 20;
const DAMAGE_CODES: Readonly<Record<string, DamageCode>> = {
  conflict_markers: 'MERGE_CONFLICT',
  ambiguous_file: 'NAME_CLASH',
};

type DamageCode = 'MERGE_CONFLICT' | 'NAME_CLASH' | 'FILE_UNREADABLE';
type Damage = Flaw & { readonly code: DamageCode };

/** The phases whose files are about to be used. Only their files are opened, so a long project stays quick. */
export function phasesInPlay(tree: Tree): Phase[] {
  return openPhases(tree)
    .filter(({ folder }) => folder)
    .slice(0, NEAREST_PHASES);
}

export function asDamage({ code, message, details }: PanError): Damage {
  const { file, line } = (details.data ?? {}) as Record<string, Data | undefined>;
  return {
    code: DAMAGE_CODES[code] ?? 'FILE_UNREADABLE',
    problem: message,
    remedy: details.remedy,
    path: asText(file),
    line: asNumber(line),
  };
}

export function findDamage(tree: Tree, everyFile: boolean): Damage[] {
  const { treeDir } = tree.root;
  const list = (folder: string): readonly Entry[] => unlessDamaged(() => tree.files.list(folder)) ?? [];
  const folders = [treeDir, ...(unlessDamaged(() => phaseFolders(tree)) ?? []).map(({ path }) => path)];
  const inPlay = (unlessDamaged(() => phasesInPlay(tree)) ?? []).flatMap(({ folder }) => folder?.path ?? []);
  const files = everyFile
    ? filesUnder(tree)
    : [treeDir, ...inPlay].flatMap((folder) => list(folder).map(({ name }) => `${folder}/${name}`));
  const unreadable = files.flatMap((path) => {
    const outcome = /\.(?:md|jsonl?)$/i.test(path) && orDamage(() => refuseConflictIn(tree, path));
    if (!(outcome instanceof PanError)) return [];
    // Ledgers are streamed, so they may be of any size.
    return outcome.code === 'file_too_large' && path.endsWith('.jsonl') ? [] : { ...asDamage(outcome), path };
  });
  return [...folders.flatMap((folder) => caseClashes(folder, list(folder))), ...unreadable];
}

function refuseConflictIn(tree: Tree, path: string): void {
  const source = tree.files.text(path);
  if (!hasConflictMarker(source)) return;
  // A document may show markers in an example, and its reader throws for those that are real.
  if (/\.md$/i.test(path)) readDocument(tree, path);
  else refuseConflictedData(path, source);
}

function caseClashes(folder: string, entries: readonly Entry[]): Damage[] {
  if (entries.every(({ name }) => name === name.toLowerCase())) return [];
  return [...groupBy(entries, ({ name }) => name.toLowerCase()).values()]
    .filter((group) => group.length > 1)
    .map((group) => ({
      code: 'NAME_CLASH',
      path: folder,
      problem: `${folder} holds both ${group.map(({ name }) => name).join(' and ')}.`,
      remedy: 'Merge them into one file and remove the other.',
    }));
}
