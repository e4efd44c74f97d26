// The switch that stops all of PAN's autonomous work, for as long as its file is there.
import { join } from 'node:path';
import { exists } from '../../platform/files';
import type { Store } from '../../store/store';

type Site = Pick<Store, 'projectDir' | 'treeDir'>;

export const abortFile = ({ treeDir }: Site): string => `${treeDir}/orchestration/abort`;

export const isAborted = (site: Site): boolean => exists(join(site.projectDir, abortFile(site)));

export const abortWords = (site: Site): string =>
  `The file ${abortFile(site)} stops every run until it is deleted.`;
