import { dirname, join } from 'node:path';
import { UsageError } from '../error';
import { homeDir, type Place } from '../platform/environment';
import { exists, fileFacts, pathWithin, realPath } from '../platform/files';

export type RootSource =
  | 'default'
  | 'flag:--track'
  | 'flag:--planning-dir'
  | 'flag:--all-tracks'
  | 'env:PAN_TRACK'
  | 'env:PAN_PLANNING_DIR';

/** Which planning tree a call acts on, and how that was decided. */
export interface PlanningRoot {
  readonly projectDir: string;
  /** Relative to the project, with forward slashes. */
  readonly treeDir: string;
  readonly track: string | undefined;
  readonly source: RootSource;
}

export interface RootChoice {
  readonly track?: string;
  readonly planningDir?: string;
}

export const DEFAULT_TREE = '.planning';

export function resolveRoot(place: Place, choice: RootChoice = {}): PlanningRoot {
  const chosen = chooseTree(choice, place);
  const projectDir = findProject(place, chosen.track ? DEFAULT_TREE : chosen.treeDir);
  // .planning/ itself may be a link to anywhere, and its tracks are then there too.
  const homes = [projectDir, ...(chosen.track ? [join(projectDir, DEFAULT_TREE)] : [])];
  const holdsTree = (home: string): boolean =>
    pathWithin(realPath(home), realPath(join(projectDir, chosen.treeDir))) !== undefined;
  if (chosen.source !== 'default' && !homes.some(holdsTree)) {
    throw new UsageError(
      `The planning folder ${chosen.treeDir} leads outside the project.`,
      'Name a folder inside the project.',
    );
  }
  return { projectDir, ...chosen };
}

function chooseTree({ track, planningDir }: RootChoice, { env }: Place): Omit<PlanningRoot, 'projectDir'> {
  if (track !== undefined && planningDir !== undefined) {
    throw new UsageError('--track and --planning-dir cannot be used together.', 'Pass one of them.');
  }
  if (planningDir !== undefined) return folderTree(planningDir, 'flag:--planning-dir');
  if (track !== undefined) return trackTree(track, 'flag:--track');
  if (env.PAN_PLANNING_DIR) return folderTree(env.PAN_PLANNING_DIR, 'env:PAN_PLANNING_DIR');
  if (env.PAN_TRACK) return trackTree(env.PAN_TRACK, 'env:PAN_TRACK');
  return { treeDir: DEFAULT_TREE, track: undefined, source: 'default' };
}

export function isTrackName(name: string): boolean {
  return /^[A-Za-z\d][\w.-]*$/.test(name);
}

export function trackDir(track: string): string {
  return `${DEFAULT_TREE}/tracks/${track}`;
}

function trackTree(track: string, source: RootSource): Omit<PlanningRoot, 'projectDir'> {
  if (isTrackName(track)) return { treeDir: trackDir(track), track, source };
  throw new UsageError(
    `"${track}" is not a track name.`,
    'Use letters, digits, ".", "_" and "-", starting with a letter or digit.',
  );
}

function folderTree(folder: string, source: RootSource): Omit<PlanningRoot, 'projectDir'> {
  const parts = folder.split(/[\\/]/).filter((part) => part && part !== '.');
  if (parts.length === 0 || parts.includes('..') || /^(?:[\\/]|[A-Za-z]:)/.test(folder)) {
    throw new UsageError(
      `"${folder}" cannot be the planning folder.`,
      'Give a path below the project, without "..".',
    );
  }
  return { treeDir: parts.join('/'), track: undefined, source };
}

/**
 * The nearest folder upwards that holds `marker`, looking no further than the repository's root. Without
 * one, the project is the folder that the call was made in.
 */
function findProject({ dir, env }: Place, marker: string): string {
  for (let folder = dir; ; folder = dirname(folder)) {
    if (fileFacts(join(folder, marker))?.kind === 'folder') return folder;
    // A stray tree in the home folder must not adopt every project below it that is not in git.
    const isTop = exists(join(folder, '.git')) || [folder, homeDir(env)].includes(dirname(folder));
    if (isTop) return dir;
  }
}
