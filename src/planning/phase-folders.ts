// The folders under phases/, and the files in them, by name alone.
import { groupBy } from '../text/groups';
import { compareVersions } from '../text/versions';
import { comparePhaseIds, padPhase, PHASE_NUMBER, type PhaseId, toPhaseId } from './phase-id';
import type { Tree } from './tree';

export interface PhaseFolder {
  readonly id: PhaseId;
  /** As the folder spells it. */
  readonly number: string;
  readonly slug: string;
  readonly name: string;
  /** Relative to the project. */
  readonly path: string;
  /** The version of the milestone whose archive holds it. */
  readonly archivedIn?: string;
}

export interface PlanFiles {
  /** The file's name less its suffix: 02-01. A bare plan.md has its phase's number. */
  readonly id: string;
  readonly path: string;
  /** A plan is done when it has a summary. */
  readonly summaryPath: string | undefined;
}

export interface FolderContents {
  readonly plans: readonly PlanFiles[];
  /** Every summary's path, with a plan or without. */
  readonly summaries: readonly string[];
}

const FOLDER_NAME = new RegExp(`^(?:phase[-_ ])?(${PHASE_NUMBER})(?:[-_ ](.*))?$`, 'i');
// The stem must start with a number, or ROLLOUT-PLAN.md would be a plan.
const PLAN_OR_SUMMARY = /^(?:([a-z]?\d.*)-)?(plan|summary)\.md$/i;
const NUMBERED_STEM = new RegExp(`^(?:${PHASE_NUMBER}-(?=\\d))?(\\d+[a-z]?)(?:-|$)`, 'i');

export function parseFolderName(
  name: string,
): Pick<PhaseFolder, 'id' | 'number' | 'slug' | 'name'> | undefined {
  const { 1: number, 2: slug = '' } = FOLDER_NAME.exec(name) ?? [];
  return number ? { id: toPhaseId(number), number, slug, name } : undefined;
}

function foldersIn(tree: Tree, parent: string, archivedIn?: string): PhaseFolder[] {
  const folders: PhaseFolder[] = [];
  for (const { name, kind } of tree.files.list(parent)) {
    const parsed = kind === 'folder' && parseFolderName(name);
    if (parsed)
      folders.push({
        id: parsed.id,
        number: parsed.number,
        slug: parsed.slug,
        name,
        path: `${parent}/${name}`,
        archivedIn,
      });
  }
  return folders.sort((a, b) => comparePhaseIds(a.id, b.id));
}

const loadFolders = (tree: Tree): PhaseFolder[] => foldersIn(tree, tree.path('phases'));

/** In phase order. */
export function phaseFolders(tree: Tree): readonly PhaseFolder[] {
  return tree.cached(loadFolders);
}

/** The folders that closed milestones took with them. */
export function archivedPhaseFolders(tree: Tree): readonly PhaseFolder[] {
  return tree.cached(loadArchivedFolders);
}

/** Oldest version first. */
function loadArchivedFolders(tree: Tree): PhaseFolder[] {
  const archive = tree.path('milestones');
  return tree.files
    .list(archive)
    .toSorted((a, b) => compareVersions(a.name, b.name))
    .flatMap(({ name }) => {
      const version = /^(.+)-phases$/i.exec(name)?.[1];
      return version ? foldersIn(tree, `${archive}/${name}`, version) : [];
    });
}

/** A plan's number within its phase, unpadded: "1" for 03-01, 03-01-add-index and 01; "1B" for 03-01b. */
export function planNumber(id: string): string | undefined {
  const number = NUMBERED_STEM.exec(id)?.[1];
  return number && toPhaseId(number);
}

interface NumberedFile {
  readonly id: string;
  readonly path: string;
}

export function folderContents(tree: Tree, folder: PhaseFolder | undefined): FolderContents {
  if (!folder) return { plans: [], summaries: [] };
  const plans: NumberedFile[] = [];
  const summaries: NumberedFile[] = [];
  for (const { name, kind } of tree.files.list(folder.path)) {
    const match = kind === 'file' && PLAN_OR_SUMMARY.exec(name);
    if (!match) continue;
    const file = { id: match[1] ?? padPhase(folder.number), path: `${folder.path}/${name}` };
    (match[2]?.toLowerCase() === 'plan' ? plans : summaries).push(file);
  }
  const summaryOf = summaryFinder(plans, summaries);
  const order = ({ id }: NumberedFile): number => Number.parseInt(NUMBERED_STEM.exec(id)?.[1] ?? '', 10) || 0;
  return {
    plans: plans
      .map(({ id, path }) => ({ id, path, summaryPath: summaryOf(id) }))
      .sort((a, b) => order(a) - order(b)),
    summaries: summaries.map(({ path }) => path),
  };
}

/** 03-01-add-index-PLAN.md is answered by 03-01-SUMMARY.md too, unless another plan has that number. */
function summaryFinder(
  plans: readonly NumberedFile[],
  summaries: readonly NumberedFile[],
): (id: string) => string | undefined {
  if (summaries.length === 0) return () => undefined;
  const byId = new Map<string, string>();
  for (const { id, path } of summaries) byId.set(id.toLowerCase(), path);
  const numberOf = ({ id }: { id: string }): string | undefined =>
    id.includes('-') ? planNumber(id) : undefined;
  let byNumber: Map<string | undefined, NumberedFile[]>[] | undefined;
  return (id) => {
    const exact = byId.get(id.toLowerCase());
    if (exact) return exact;
    byNumber ??= [groupBy(plans, numberOf), groupBy(summaries, numberOf)];
    const [sharing, answers] = byNumber.map((groups) => groups.get(numberOf({ id })));
    return numberOf({ id }) !== undefined && sharing?.length === 1 ? answers?.[0]?.path : undefined;
  };
}

/** A phase's own file of a kind such as "verification" or "test-run": 03-verification.md, in any case, or bare. */
export function findPhaseFile(
  tree: Tree,
  folder: PhaseFolder | undefined,
  kind: string,
  extension = 'md',
): string | undefined {
  if (!folder) return undefined;
  const ending = `${kind}.${extension}`.toLowerCase();
  const stems = tree.files
    .list(folder.path)
    .filter(({ name }) => name.toLowerCase().endsWith(ending))
    .map(({ name }) => ({ name, prefix: name.slice(0, -ending.length) }))
    .filter(({ prefix }) => prefix === '' || prefix.endsWith('-'))
    .map(({ name, prefix }) => ({ name, stem: prefix.slice(0, -1) }));
  const own = stems.find(({ stem }) => stem === '' || toPhaseId(stem) === folder.id);
  const name = (own ?? stems.findLast(({ stem }) => /^[a-z]?\d[\da-z.]*(?:-\d+[a-z]?)?$/i.test(stem)))?.name;
  return name && `${folder.path}/${name}`;
}
