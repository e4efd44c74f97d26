// What becomes of an experiment that is over: its papers are kept, and its folder is put away.
import { dirname, join } from 'node:path';
import { DEFAULT_TREE } from '../../../planning/root';
import { timestamp } from '../../../platform/clock';
import {
  exists,
  listFolder,
  makeFolder,
  readBytes,
  removeRecursively,
  rename,
  replaceFile,
} from '../../../platform/files';
import type { OutsideContext } from '../../../verb/context';
import { harvestFolder, harvestRoot } from '../../knowledge/harvests';
import { refuseIfRunning } from '../autodev/presence';
import { ARCHIVED, siteOf } from './experiment';
import { saveStanding, standingOf } from './standing';

export interface Harvest {
  readonly experiment_id: string;
  readonly harvest_path: string;
  readonly files: number;
  /** Links, which an agent could have pointed at any file of the user's. */
  readonly left_out: readonly string[];
}

function entriesUnder(dir: string, prefix = ''): { path: string; isLink: boolean }[] {
  return listFolder(join(dir, prefix)).flatMap(({ name, kind }) => {
    if (name === '.pan') return [];
    return kind === 'folder'
      ? entriesUnder(dir, `${prefix}${name}/`)
      : { path: prefix + name, isLink: kind === 'link' };
  });
}

/** A second harvest brings the first up to date, and removes nothing from it. */
export function harvest({ project, dryRun }: OutsideContext, slug: string, dir: string): Harvest {
  refuseIfRunning(siteOf(dir));
  if (!dryRun) saveStanding(standingOf(slug, dir));
  const [from, to] = [join(dir, DEFAULT_TREE), harvestFolder(harvestRoot(project, slug))];
  const entries = entriesUnder(from);
  const files = entries.filter(({ isLink }) => !isLink);
  for (const { path } of dryRun ? [] : files) {
    makeFolder(dirname(join(to, path)));
    replaceFile(join(to, path), readBytes(join(from, path)) ?? '');
  }
  const links = entries.flatMap(({ path, isLink }) => (isLink ? path : []));
  return { experiment_id: slug, harvest_path: to, files: files.length, left_out: links };
}

export interface Pruned {
  readonly pruned: string;
  readonly mode: 'soft' | 'hard';
  readonly archive_path: string | null;
  readonly harvested: boolean;
}

export function prune({ project, dryRun }: OutsideContext, slug: string, dir: string, hard: boolean): Pruned {
  refuseIfRunning(siteOf(dir));
  const archive = hard ? null : dir + ARCHIVED + timestamp().replace(/\D/g, '');
  if (!dryRun && archive) rename(dir, archive);
  if (!dryRun && hard) removeRecursively(dir);
  const harvested = exists(harvestFolder(harvestRoot(project, slug)));
  return { pruned: slug, mode: hard ? 'hard' : 'soft', archive_path: archive, harvested };
}
