// Asks git about a repository that may be a stranger's, without running anything that it names.
import { dirname, join, resolve } from 'node:path';
import { PanError } from '../../../error';
import { type Environment, homeDir, type Place } from '../../../platform/environment';
import { exists, fileFacts, type FileKind, pathWithin, textOfFile } from '../../../platform/files';
import { type Answered, startProgram } from '../../../platform/processes/start-program';

/** How many projects are worked on at once. */
export const WIDTH = 6;

export interface Repository {
  /** This checkout's own git folder, and the one that its worktrees share. */
  readonly own: string;
  readonly common: string;
  /** Where the project lies in it. Empty for its root. */
  readonly prefix: string;
}

const textOf = (path: string): string => textOfFile(path).trim();

/** A file there points to a repository elsewhere. Some sandboxes leave an empty folder, which is none. */
export function gitEntryIn(dir: string): FileKind | undefined {
  const kind = fileFacts(join(dir, '.git'))?.kind;
  return kind === 'folder' && !exists(join(dir, '.git', 'HEAD')) ? undefined : kind;
}

/** A repository of dot-files in the home folder does not adopt the projects below it. */
export function findRepository({ dir, env }: Place): Repository | undefined {
  for (let top = dir; top !== dirname(top) && (top === dir || top !== homeDir(env)); top = dirname(top)) {
    const kind = gitEntryIn(top);
    if (!kind) continue;
    const own = resolve(top, kind === 'folder' ? '.git' : textOf(join(top, '.git')).replace(/^gitdir: /, ''));
    return { own, common: resolve(own, textOf(join(own, 'commondir'))), prefix: pathWithin(top, dir) ?? '' };
  }
  return undefined;
}

export const configOf = ({ common }: Repository): string => textOf(join(common, 'config'));

/** Inside a git hook, these would turn every call to the hook's own repository. */
export function outsideAnyRepository(env: Environment): Environment {
  return {
    ...env,
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: undefined,
    GIT_COMMON_DIR: undefined,
  };
}

/** `blanked` are settings that name a program. They go by environment, where a name may hold any character. */
export function startGit(
  { dir, env }: Place,
  args: readonly string[],
  blanked: readonly string[] = [],
): Promise<Answered> {
  const first = Number(env.GIT_CONFIG_COUNT) || 0;
  const settings = ['core.fsmonitor', ...blanked].flatMap((key, index): [string, string][] => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, ''],
    ['GIT_CONFIG_COUNT', String(first + index + 1)],
  ]);
  // No protocol is allowed, since a partial clone would otherwise fetch what it lacks.
  const quiet = { GIT_OPTIONAL_LOCKS: '0', GIT_ALLOW_PROTOCOL: 'none', ...Object.fromEntries(settings) };
  return startProgram({ dir, env: { ...outsideAnyRepository(env), ...quiet } }, 'git', args);
}

export function gitFailure({ stderr }: Answered): PanError {
  return new PanError(
    'git_failed',
    `Git says: ${stderr.trim().split('\n')[0] || 'nothing, and did not finish.'}`,
    {
      remedy: 'Mend what git reports.',
    },
  );
}

/** The records of git's answer. One that is too long to keep gives its start. */
export async function gitRecords(
  place: Place,
  args: readonly string[],
  blanked?: readonly string[],
): Promise<string[]> {
  const answer = await startGit(place, args, blanked);
  if (answer.status !== 0 && !answer.isCut) throw gitFailure(answer);
  return answer.stdout.split(args.includes('-z') ? '\0' : '\n').slice(0, -1);
}

/** `git status` pipes files through the filters that a repository's own configuration defines. */
export async function ownFilters(place: Place, repository: Repository): Promise<string[]> {
  if (!/\[\s*(?:filter|include)|worktreeconfig/i.test(configOf(repository))) return [];
  const listed = await gitRecords(place, ['config', '--list', '--show-scope', '--name-only']);
  return listed.flatMap((line) => /^(?:local|worktree)\t(filter\..*)/s.exec(line)?.[1] ?? []);
}
