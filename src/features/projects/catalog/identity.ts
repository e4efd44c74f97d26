// Which folders are the same project: one that has moved, or copies of one.
import { basename, dirname, sep } from 'node:path';
import { groupBy } from '../../../text/groups';
import { slugify } from '../../../text/slug';
import type { Project } from './catalog';

export type Found = Pick<Project, 'path' | 'likeness' | 'stack' | 'git' | 'seen'>;

const originOf = ({ git }: Found): string | undefined =>
  git?.root ? `${git.root}/${git.prefix}` : undefined;

function isSame(a: Found, b: Found): boolean {
  return originOf(a) && originOf(b) ? originOf(a) === originOf(b) : a.likeness === b.likeness;
}

/** Copies share a first commit, so between several that have moved, more has to agree. */
function resemblance(a: Found, b: Found): number {
  const agreeing = [
    basename(a.path) === basename(b.path),
    a.git?.head === b.git?.head,
    a.git?.branch === b.git?.branch,
  ];
  return agreeing.reduce((score, agrees) => score * 2 + Number(agrees), 0);
}

/** The record that each found folder continues, by its path. */
export function matchRecords(
  records: readonly Project[],
  found: readonly Found[],
  isGone: (path: string) => boolean,
): Map<string, Project> {
  const now = new Map(found.map((each) => [each.path, each]));
  const matched = new Map<string, Project>();
  const left = new Set(records);
  const pair = (record: Project, { path }: Found): void => {
    if (!matched.has(path) && left.delete(record)) matched.set(path, record);
  };
  const pairInPlace = (accepts: (record: Project, folder: Found) => boolean): void => {
    for (const record of left) {
      const folder = now.get(record.path);
      if (folder && accepts(record, folder)) pair(record, folder);
    }
  };

  // Only another first commit says that a folder now holds another project. Files come and go.
  pairInPlace((record, folder) => !originOf(record) || !originOf(folder) || isSame(record, folder));
  const moves = [...left]
    .filter(({ path }) => now.has(path) || isGone(path))
    .flatMap((record) => found.flatMap((folder) => (isSame(record, folder) ? { record, folder } : [])))
    .sort((a, b) => resemblance(b.record, b.folder) - resemblance(a.record, a.folder));
  for (const { record, folder } of moves) pair(record, folder);
  // What is left in its place has had its history rewritten.
  pairInPlace(() => true);
  return matched;
}

export function freeSlug(path: string, taken: ReadonlySet<string>): string {
  const own = slugify(basename(path)) || 'project';
  const free = [own, slugify(`${basename(dirname(path))} ${own}`)].find((slug) => !taken.has(slug));
  let number = 2;
  while (taken.has(`${own}-${number}`)) number++;
  return free ?? `${own}-${number}`;
}

/** Clones, worktrees and unpacked copies of one project. The one with the latest commit comes first. */
export function families(projects: readonly Project[]): Project[][] {
  const keysOf = (project: Project): string[] => {
    const { git, likeness } = project;
    const isLoose = projects.some((other) => other.likeness === likeness && !originOf(other));
    // A shallow clone has another first commit, and the same remote.
    return [originOf(project), git?.remote && `${git.remote}/${git.prefix}`, isLoose && likeness].flatMap(
      (key) => key || [],
    );
  };
  const leaders = new Map<string, string>();
  const leaderOf = (key = ''): string => (leaders.has(key) ? leaderOf(leaders.get(key)) : key);
  const keyed = projects.map((project) => ({ project, keys: keysOf(project) }));
  for (const { keys } of keyed)
    for (const key of keys)
      if (leaderOf(key) !== leaderOf(keys[0])) leaders.set(leaderOf(key), leaderOf(keys[0]));
  return [...groupBy(keyed, ({ keys }) => leaderOf(keys[0])).values()]
    .filter(({ length }) => length > 1)
    .map((family) => family.map(({ project }) => project).sort(byActivity));
}

/** Between copies that are level, the one that lies less deep is taken for the original. */
export function byActivity(a: Found, b: Found): number {
  const depth = ({ path }: Found): number => path.split(sep).length;
  return (
    (b.git?.last_commit_at ?? 0) - (a.git?.last_commit_at ?? 0) ||
    depth(a) - depth(b) ||
    (a.path < b.path ? -1 : 1)
  );
}
