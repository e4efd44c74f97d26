// The project's files with the ids of their content, at a commit or as they are now.
import { join } from 'node:path';
import type { Tree } from '../../../planning/tree';
import type { Place } from '../../../platform/environment';
import { fileFacts, readLink } from '../../../platform/files';
import { askGit, headCommit, splitOnNul } from '../../../platform/git';
import { hashFiles, objectId } from '../../../platform/git-objects';
import { sha256 } from '../../../platform/hash';
import type { ReadContext } from '../../../verb/context';
import { GENERATED_FOLDERS, isGenerated, isTooling } from './file-kinds';

/** Path to content id. It leaves out the planning tree, the hosts' folders and what tools generate. */
export type Listing = ReadonlyMap<string, string>;

export interface FileChange {
  readonly path: string;
  readonly kind: 'new' | 'changed' | 'deleted';
}

interface Entry {
  readonly path: string;
  /** Undefined for a file that is gone. */
  readonly id: string | undefined;
}

interface Index {
  readonly files: Listing;
  /** The files that git has been told not to look at, or that are in conflict, each with git's letter for that. */
  readonly unwatched: ReadonlyMap<string, string>;
  readonly submodules: readonly string[];
}

const SUBMODULE_MODE = '160000';
// oxlint-disable-next-line no-control-regex -- git's -z separates by it
const DIFF_ENTRY = /:\d+ \d+ \w+ (\w+) (\w)\0([^\0]+)\0/g;

/** Build output, unless the project commits it. */
const OUTPUT_FOLDER = /^(?:(?!src\/|lib\/)[^/]+\/)?target\/|^(?:build|dist|out|venv)\/|\.egg-info\//;

const newListings = (): Map<string, Listing | undefined> => new Map();

/** Without `commit`, the working tree as it was when this call first asked. Undefined without git. */
export function listFiles(context: ReadContext, commit?: string): Listing | undefined {
  const known = context.tree.cached(newListings);
  if (!known.has(commit ?? ''))
    known.set(commit ?? '', commit ? listCommit(context, commit) : listWorkingTree(context));
  return known.get(commit ?? '');
}

/** Has this reading of the tree take `listing` for the working tree. */
export function assumeFiles({ tree }: ReadContext, listing: Listing): void {
  tree.cached(newListings).set('', listing);
}

function isListed({ root }: Tree, path: string): boolean {
  return !isTooling(path, root.treeDir) && !isGenerated(path);
}

function listCommit(context: ReadContext, commit: string): Listing | undefined {
  const { project, tree } = context;
  // Two commits of one project have most files in common, so a second is listed by how it differs.
  const [near, nearListing] = [...tree.cached(newListings)].find(([name, known]) => name && known) ?? [];
  const entries = near ? entriesBetween(project, near, commit) : entriesAt(project, commit);
  if (!entries) return undefined;
  const listing = new Map(nearListing);
  for (const { path, id } of entries) {
    if (id === undefined) listing.delete(path);
    else if (isListed(tree, path)) listing.set(path, id);
  }
  return listing;
}

function entriesAt(project: Place, commit: string): Entry[] | undefined {
  const output = askGit(project, 'ls-tree', '-r', '-z', '--end-of-options', commit);
  if (output === undefined) return undefined;
  return splitOnNul(output).map((entry) => {
    const tab = entry.indexOf('\t');
    return { path: entry.slice(tab + 1), id: entry.slice(entry.lastIndexOf(' ', tab) + 1, tab) };
  });
}

/** What `commit` has in place of what `base` had. Far cheaper than two listings. */
export function entriesBetween(project: Place, base: string, commit: string): Entry[] | undefined {
  const flags = ['-r', '-z', '--relative', '--no-renames', '--ignore-submodules=none'];
  const output = askGit(project, 'diff-tree', ...flags, '--end-of-options', base, commit, '--');
  if (output === undefined) return undefined;
  return Array.from(output.matchAll(DIFF_ENTRY), ([, id, status, path = '']) => ({
    path,
    id: status === 'D' ? undefined : id,
  }));
}

const newIndexes = (): Map<string, Index> => new Map();

/** The working tree is listed again after the tests have run, and they seldom touch git's index. */
function readIndex({ project, tree }: ReadContext): Index | undefined {
  const output = askGit(project, 'ls-files', '-z', '--stage', '-v');
  if (output === undefined) return undefined;
  const known = tree.cached(newIndexes);
  const index = known.get(output) ?? parseIndex(tree, output);
  known.set(output, index);
  return index;
}

function parseIndex(tree: Tree, output: string): Index {
  const [files, unwatched, submodules] = [
    new Map<string, string>(),
    new Map<string, string>(),
    [] as string[],
  ];
  for (const entry of splitOnNul(output)) {
    // As in "H 100644 <id> 0<tab><path>".
    const tab = entry.indexOf('\t');
    const path = entry.slice(tab + 1);
    if (!isListed(tree, path)) continue;
    files.set(path, entry.slice('H 100644 '.length, tab - ' 0'.length));
    if (!entry.startsWith('H')) unwatched.set(path, entry.charAt(0));
    if (entry.startsWith(SUBMODULE_MODE, 'H '.length)) submodules.push(path);
  }
  return { files, unwatched, submodules };
}

/** Its commit, and any edits in it that are not committed. */
function submoduleId(place: Place): string {
  const edits = askGit(place, 'diff-index', '--patch', '--full-index', 'HEAD', '--');
  return (headCommit(place) ?? '') + (edits ? sha256(edits) : '');
}

/** Always looks afresh. */
export function listWorkingTree(context: ReadContext): Listing | undefined {
  const { project, tree } = context;
  const index = readIndex(context);
  if (!index) return undefined;
  const listing = new Map(index.files);
  const toHash = new Set(index.submodules.filter((path) => fileFacts(join(project.dir, path, '.git'))));
  // A file that a sparse checkout leaves out is not deleted.
  for (const [path, tag] of index.unwatched)
    if (tag !== 'S' || fileFacts(join(project.dir, path), false)) toHash.add(path);
  const excluded = GENERATED_FOLDERS.map((folder) => `--exclude=${folder}/`);
  const differing = askGit(project, 'ls-files', '-z', '-m', '-o', '--exclude-standard', ...excluded) ?? '';
  for (const path of splitOnNul(differing)) {
    if (listing.has(path) || (isListed(tree, path) && !OUTPUT_FOLDER.test(path))) toHash.add(path);
  }

  const files: string[] = [];
  for (const path of toHash) {
    const full = join(project.dir, path);
    const kind = fileFacts(full, false)?.kind;
    const isSubmodule = kind === 'folder' && listing.has(path) && fileFacts(join(full, '.git'));
    if (kind === 'file') files.push(path);
    else if (kind === 'link') listing.set(path, objectId(project, 'blob', readLink(full)));
    else if (isSubmodule) listing.set(path, submoduleId({ ...project, dir: full }));
    else listing.delete(path);
  }
  hashFiles(project, files).forEach((id, position) => listing.set(files[position] ?? '', id));
  return listing;
}

/** Sorted by path. */
export function differences(before: Listing, after: Listing): FileChange[] {
  const changes: FileChange[] = [];
  for (const [path, id] of after)
    if (before.get(path) !== id) changes.push({ path, kind: before.has(path) ? 'changed' : 'new' });
  for (const path of before.keys()) if (!after.has(path)) changes.push({ path, kind: 'deleted' });
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}
