// The project's files with the ids of their content, at a commit or as they are now.
import { join } from 'node:path';
import type { Tree } from '../../../planning/tree';
import { fileFacts, readLink } from '../../../platform/files';
import { askGit, headCommit, splitOnNul } from '../../../platform/git';
import { hashFiles, objectId } from '../../../platform/git-objects';
import type { ReadContext } from '../../../verb/context';
import { GENERATED_FOLDERS, isGenerated, isTooling } from './file-kinds';

/** Path to content id. It leaves out the planning tree, the hosts' folders and what tools generate. */
export type Listing = ReadonlyMap<string, string>;

export interface FileChange {
  readonly path: string;
  readonly kind: 'new' | 'changed' | 'deleted';
}

/** Build output, unless the project commits it. */
const OUTPUT_FOLDER = /^(?:[^/]+\/)?target\/|^(?:build|dist|out|venv)\/|\.egg-info\//;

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

function listCommit({ project, tree }: ReadContext, commit: string): Listing | undefined {
  const output = askGit(project, 'ls-tree', '-r', '-z', '--end-of-options', commit);
  if (output === undefined) return undefined;
  const listing = new Map<string, string>();
  for (const entry of splitOnNul(output)) {
    const tab = entry.indexOf('\t');
    const path = entry.slice(tab + 1);
    if (isListed(tree, path)) listing.set(path, entry.slice(entry.lastIndexOf(' ', tab) + 1, tab));
  }
  return listing;
}

/** The files that `commit` added or changed since `base`. Far cheaper than two listings. */
export function writtenBetween({ project }: ReadContext, base: string, commit: string): Listing {
  const output =
    askGit(project, 'diff-tree', '-r', '-z', '--relative', '--diff-filter=AM', base, commit) ?? '';
  return new Map(
    Array.from(output.replaceAll('\0', '\n').matchAll(/ (\w+) [AM]\n(.+)/g), ([, id = '', path = '']) => [
      path,
      id,
    ]),
  );
}

/** Always looks afresh. */
export function listWorkingTree({ project, tree }: ReadContext): Listing | undefined {
  const index = askGit(project, 'ls-files', '-z', '--stage', '-v');
  if (index === undefined) return undefined;
  const listing = new Map<string, string>();
  const toHash = new Set<string>();
  for (const entry of splitOnNul(index)) {
    const tab = entry.indexOf('\t');
    const path = entry.slice(tab + 1);
    if (!isListed(tree, path)) continue;
    const [tag, , id = ''] = entry.slice(0, tab).split(' ');
    listing.set(path, id);
    // Git can be told not to look at a file. One that a sparse checkout leaves out is not deleted.
    if (tag !== 'H' && (tag !== 'S' || fileFacts(join(project.dir, path), false))) toHash.add(path);
  }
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
    else if (isSubmodule) listing.set(path, headCommit({ ...project, dir: full }) ?? '');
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
