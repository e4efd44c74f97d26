// Where an experiment's planning tree is kept once it has been harvested.
import { join } from 'node:path';
import { PanError } from '../../error';
import type { PlanningRoot } from '../../planning/root';
import type { Place } from '../../platform/environment';
import { exists } from '../../platform/files';
import { oneWord, type Param } from '../../verb/params';
import { writableShelf } from './topics/shelves';

export function experimentSlug(summary: string): Param<string> {
  return oneWord('text', summary, 'up to 40 letters, digits and hyphens, with no path', (word) =>
    /^[a-z\d][a-z\d-]{0,39}$/i.test(word) ? word.toLowerCase() : undefined,
  );
}

export function harvestRoot(project: Place, slug: string): PlanningRoot {
  return {
    projectDir: writableShelf(project),
    treeDir: `experiments/${slug}`,
    track: undefined,
    source: 'flag:--planning-dir',
  };
}

export const harvestFolder = ({ projectDir, treeDir }: PlanningRoot): string => join(projectDir, treeDir);

export function requireHarvest(project: Place, slug: string): PlanningRoot {
  const root = harvestRoot(project, slug);
  if (exists(harvestFolder(root))) return root;
  throw new PanError('harvest_not_found', `The experiment ${slug} has not been harvested.`, {
    remedy: `Run "pan-tools experiment harvest ${slug}" first.`,
  });
}
