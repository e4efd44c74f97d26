// An experiment is a project of its own, in a folder named after it, with a manifest in its planning tree.
import { join } from 'node:path';
import { PanError } from '../../../error';
import { HOSTS } from '../../../hosts/all';
import { readSettings } from '../../../hosts/configuration';
import type { Host } from '../../../hosts/host';
import { DEFAULT_TREE } from '../../../planning/root';
import { Tree } from '../../../planning/tree';
import { type Place, typedPath } from '../../../platform/environment';
import { exists, listFolder } from '../../../platform/files';
import { DiskView } from '../../../store/view';
import { asRecord, type DataRecord } from '../../../text/data';
import type { ReadContext } from '../../../verb/context';

export const EXPERIMENT_FORMAT = 1;
export const MANIFEST = `${DEFAULT_TREE}/experiment.json`;
/** No slug has a dot, so an archive is never taken for an experiment. */
export const ARCHIVED = '.archived-';

export interface Experiment {
  readonly slug: string;
  readonly dir: string;
  readonly host: Host;
  readonly manifest: DataRecord;
}

export function experimentsRoot(place: Place, typed = '~/pan-experiments'): string {
  return typedPath(place, typed);
}

/** Archives included. A link is left out, since pruning must not reach what it points at. */
export function folderNames(root: string): string[] {
  return listFolder(root).flatMap(({ name, kind }) =>
    kind === 'folder' && exists(join(root, name, MANIFEST)) ? name : [],
  );
}

export function requireFolder(root: string, slug: string): string {
  if (folderNames(root).includes(slug)) return join(root, slug);
  throw new PanError('experiment_not_found', `There is no experiment ${slug} in ${root}.`, {
    remedy: 'See those that there are with "pan-tools experiment list", or name their folder with --root.',
  });
}

export function openExperiment(root: string, slug: string): Experiment {
  const dir = requireFolder(root, slug);
  const manifest = asRecord(readSettings(join(dir, MANIFEST)));
  const host = HOSTS.find(({ id }) => id === manifest.runtime);
  if (host && Number(manifest.v ?? EXPERIMENT_FORMAT) <= EXPERIMENT_FORMAT)
    return { slug, dir, host, manifest };
  throw new PanError(
    'experiment_unreadable',
    `${join(dir, MANIFEST)} is damaged, or from a later version of PAN.`,
    {
      remedy: `It must be JSON whose "runtime" is one of ${HOSTS.map(({ id }) => id).join(', ')}.`,
    },
  );
}

export const siteOf = (dir: string): { projectDir: string; treeDir: string } => ({
  projectDir: dir,
  treeDir: DEFAULT_TREE,
});

/** The context of a call that was made in the experiment's folder. */
export function inside<Context extends ReadContext>(context: Context, dir: string): Context {
  const tree = new Tree({ ...siteOf(dir), track: undefined, source: 'default' }, new DiskView(dir));
  return {
    ...context,
    dir,
    tree,
    project: { dir, env: context.env },
    store: { ...siteOf(dir), notify: context.notify },
  };
}
