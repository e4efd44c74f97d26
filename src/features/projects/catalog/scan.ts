// Reads every project below a folder into the catalog.
import { basename } from 'node:path';
import { damageFrom, PanError, unlessDamaged } from '../../../error';
import { DAY_MS, nowMs } from '../../../platform/clock';
import type { Environment } from '../../../platform/environment';
import { exists, fileFacts, realPath } from '../../../platform/files';
import { sha256 } from '../../../platform/hash';
import { sideBySide } from '../../../platform/processes/side-by-side';
import { DiskView } from '../../../store/view';
import type { OutsideContext } from '../../../verb/context';
import { markAt } from '../morning/mark';
import { readStack } from '../stack/stack';
import { changeCatalog, type Project, readCatalog } from './catalog';
import { discover, type Problem } from './discover';
import { REGENERATED } from './disk';
import { readGitFacts } from './git-facts';
import { byActivity, type Found, freeSlug, matchRecords } from './identity';
import { WIDTH } from './repository';

export interface Scan {
  readonly projects: readonly Project[];
  readonly added: readonly string[];
  readonly moved: readonly { slug: string; from: string; to: string }[];
  readonly problems: readonly Problem[];
}

async function examine(path: string, env: Environment, problems: Problem[]): Promise<Found | undefined> {
  const report = (error: unknown): undefined =>
    void problems.push({ item: path, message: damageFrom(error).message });
  try {
    const files = new DiskView(path);
    const stack = readStack(files);
    problems.push(...stack.problems.map((message) => ({ item: path, message })));
    const names = files
      .list('.')
      .flatMap(({ name }) => (name.startsWith('.') || REGENERATED.test(name) ? [] : name));
    const readme = names.find((name) => /^readme/i.test(name));
    const about = (readme && unlessDamaged(() => files.text(readme))) || stack.name || basename(path);
    const likeness = sha256(JSON.stringify([stack.name, about, names])).slice(0, 16);
    const git = await readGitFacts({ dir: path, env }).catch(report);
    return { path, likeness, stack, git, seen: markAt(path, nowMs() - DAY_MS) };
  } catch (error) {
    return report(error);
  }
}

export async function scan(context: OutsideContext, folder: string, depth: number): Promise<Scan> {
  const { env, showProgress } = context;
  if (fileFacts(folder)?.kind !== 'folder')
    throw new PanError('folder_not_found', `There is no folder ${folder}.`, {
      remedy: 'Name the folder that holds your projects.',
    });
  // A damaged catalog is reported before the work, and not after it.
  readCatalog(env);
  showProgress('Looking for projects');
  const { folders, problems } = discover(realPath(folder), depth);
  let begun = 0;
  const examined = await sideBySide(folders, WIDTH, (path) => {
    showProgress(`Reading project ${++begun} of ${folders.length}`);
    return examine(path, env, problems);
  });
  // Of two folders with one name, the one in use gets the plain slug.
  const found = examined.flatMap((each) => each ?? []).sort(byActivity);

  const result = { projects: [] as Project[], added: [] as string[], moved: [] as Scan['moved'][number][] };
  changeCatalog(context, (records) => {
    const matched = matchRecords(records, found, (path) => unlessDamaged(() => exists(path)) === false);
    const bySlug = new Map(records.map((record) => [record.slug, record]));
    for (const now of found) {
      const record = matched.get(now.path);
      const slug = record?.slug ?? freeSlug(now.path, new Set(bySlug.keys()));
      if (!record) result.added.push(slug);
      else if (record.path !== now.path) result.moved.push({ slug, from: record.path, to: now.path });
      const project = { slug, ...record, ...now, seen: record?.seen ?? now.seen };
      bySlug.set(slug, project);
      result.projects.push(project);
    }
    // A record whose folder another project has moved into no longer has a place.
    const current = new Map(result.projects.map(({ path, slug }) => [path, slug]));
    return [...bySlug.values()].map((each) =>
      (current.get(each.path) ?? each.slug) === each.slug
        ? each
        : { ...each, path: `${each.path} (replaced)` },
    );
  });
  return { ...result, problems: problems.sort((a, b) => (a.item < b.item ? -1 : 1)) };
}
