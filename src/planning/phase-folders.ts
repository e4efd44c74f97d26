// The folders under phases/, and the files in them, by name alone.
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
  const [, number, slug = ''] = FOLDER_NAME.exec(name) ?? [];
  return number ? { id: toPhaseId(number), number, slug, name } : undefined;
}

function foldersIn(tree: Tree, parent: string, archivedIn?: string): PhaseFolder[] {
  const folders = tree.files.list(parent).flatMap(({ name, kind }) => {
    const parsed = kind === 'folder' ? parseFolderName(name) : undefined;
    return parsed ? { ...parsed, path: `${parent}/${name}`, archivedIn } : [];
  });
  return folders.sort((a, b) => comparePhaseIds(a.id, b.id));
}

const loadFolders = (tree: Tree): PhaseFolder[] => foldersIn(tree, tree.path('phases'));

/** In phase order. */
export function phaseFolders(tree: Tree): readonly PhaseFolder[] {
  return tree.cached(loadFolders);
}

/** The folders that closed milestones took with them. */
export function archivedPhaseFolders(tree: Tree): PhaseFolder[] {
  const archive = tree.path('milestones');
  return tree.files.list(archive).flatMap(({ name }) => {
    const version = /^(.+)-phases$/i.exec(name)?.[1];
    return version ? foldersIn(tree, `${archive}/${name}`, version) : [];
  });
}

/** A plan's number within its phase, unpadded: "1" for 03-01, 03-01-add-index and 01; "1B" for 03-01b. */
export function planNumber(id: string): string | undefined {
  const number = NUMBERED_STEM.exec(id)?.[1];
  return number && toPhaseId(number);
}

export function folderContents(tree: Tree, folder: PhaseFolder | undefined): FolderContents {
  const found: Record<string, { id: string; path: string }[]> = { plan: [], summary: [] };
  for (const { name, kind } of folder ? tree.files.list(folder.path) : []) {
    const [, stem, suffix] = kind === 'file' ? (PLAN_OR_SUMMARY.exec(name) ?? []) : [];
    if (folder && suffix)
      found[suffix.toLowerCase()]?.push({
        id: stem ?? padPhase(folder.number),
        path: `${folder.path}/${name}`,
      });
  }
  const { plan: plans = [], summary: summaries = [] } = found;
  const byId = new Map(summaries.map(({ id, path }) => [id.toLowerCase(), path]));
  // 03-01-add-index-PLAN.md is answered by 03-01-SUMMARY.md, unless another plan has that number too.
  const byNumber = (id: string): string | undefined => {
    const sameNumber = (other: { id: string }): boolean =>
      other.id.includes('-') && planNumber(other.id) === planNumber(id);
    return id.includes('-') && plans.filter(sameNumber).length === 1
      ? summaries.find(sameNumber)?.path
      : undefined;
  };
  const order = (id: string): number => Number.parseInt(planNumber(id) ?? '', 10) || 0;
  return {
    plans: plans
      .map(({ id, path }) => ({ id, path, summaryPath: byId.get(id.toLowerCase()) ?? byNumber(id) }))
      .sort((a, b) => order(a.id) - order(b.id)),
    summaries: summaries.map(({ path }) => path),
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
  const stems = tree.files.list(folder.path).flatMap(({ name }) => {
    const lower = name.toLowerCase();
    return lower === ending || lower.endsWith(`-${ending}`)
      ? { name, stem: name.slice(0, -ending.length).replace(/-$/, '') }
      : [];
  });
  const own = stems.find(({ stem }) => stem === '' || toPhaseId(stem) === folder.id);
  const name = (own ?? stems.findLast(({ stem }) => /^[a-z]?\d[\da-z.]*(?:-\d+[a-z]?)?$/i.test(stem)))?.name;
  return name && `${folder.path}/${name}`;
}
