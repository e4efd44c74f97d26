// What git knows of a project. It is asked again only about what may have changed.
import { nowMs } from '../../../platform/clock';
import type { Place } from '../../../platform/environment';
import { configOf, findRepository, gitRecords, ownFilters, type Repository } from './repository';
import { stampOf, TOO_MANY } from './stamp';

interface History {
  /** The first commit, which every clone shares. Null before there is one. */
  readonly root: string | null;
  /** Without its scheme or any password. */
  readonly remote: string | null;
  readonly tips: readonly string[];
  readonly last_commit_at: number | null;
  readonly unpushed: number;
  readonly unpushed_on: readonly string[];
  readonly history_stamp: string | undefined;
}

interface Work {
  readonly branch: string | null;
  readonly head: string | null;
  readonly uncommitted: number;
  readonly ignored: readonly string[];
  readonly work_stamp: string | undefined;
}

export interface GitFacts extends History, Work, Repository {}

const MAX_IGNORED = 100;

function historyStamp({ own, common }: Repository, since: number): string | undefined {
  const shared = ['config', 'packed-refs', 'reftable', 'refs'].map((name) => `${common}/${name}`);
  return stampOf([`${own}/HEAD`, ...shared], since);
}

function workStamp(
  dir: string,
  { own, common }: Repository,
  ignored: readonly string[],
  since: number,
): string | undefined {
  const skipped = new Set(ignored.map((path) => `${dir}/${path}`));
  return stampOf([`${own}/index`, `${common}/info/exclude`, dir], since, skipped);
}

async function readWork(place: Place, repository: Repository): Promise<Work> {
  const started = nowMs();
  const flags =
    '--porcelain=v2 --branch --no-ahead-behind -z --no-renames -unormal --ignored=matching --ignore-submodules=dirty';
  const records = await gitRecords(
    place,
    ['status', ...flags.split(' '), '--', '.'],
    await ownFilters(place, repository),
  );
  const header = (name: string, none: string): string | null => {
    const value = records.find((record) => record.startsWith(`# branch.${name} `))?.split(' ')[2];
    return value && value !== none ? value : null;
  };
  const start = 2 + (repository.prefix ? repository.prefix.length + 1 : 0);
  const ignored = records
    .flatMap((record) => (record.startsWith('! ') ? record.slice(start).replace(/\/$/, '') : []))
    .slice(0, MAX_IGNORED);
  return {
    branch: header('head', '(detached)'),
    head: header('oid', '(initial)'),
    uncommitted: records.filter((record) => !/^[#!]/.test(record)).length,
    ignored,
    work_stamp: workStamp(place.dir, repository, ignored, started),
  };
}

function remoteOf(config: string): string | null {
  const remotes = [...config.matchAll(/^\s*\[remote "(.*)"\][^[]*?^\s*url\s*=\s*"?([^"\r\n]*)/gim)];
  const url = (remotes.find(([, name]) => name === 'origin') ?? remotes[0])?.[2];
  if (url === undefined) return null;
  return url
    .replace(/^[a-z+]+:\/\/(?:[^/]*@)?/i, '')
    .replace(/^[^/@]*@([^/:]+):/, '$1/')
    .replace(/(?:\.git)?\/?$/, '');
}

async function readHistory(
  place: Place,
  repository: Repository,
  head: string | null,
  knownRoot?: string | null,
): Promise<History> {
  const stamp = historyStamp(repository, nowMs());
  const format = '--format=%(objectname) %(committerdate:unix) %(refname)';
  const refs = (await gitRecords(place, ['for-each-ref', format, 'refs/heads', 'refs/remotes'])).map(
    (line) => {
      const [commit = '', seconds, name = ''] = line.split(' ');
      return { commit, at: Number(seconds) * 1000, isOwn: name.startsWith('refs/heads/') };
    },
  );
  const branches = refs.filter(({ isOwn }) => isOwn);
  const pushed = new Set(refs.flatMap(({ commit, isOwn }) => (isOwn ? [] : commit)));
  const tips = [...new Set([...branches.map(({ commit }) => commit), ...(head ? [head] : [])])].sort();
  const remote = remoteOf(configOf(repository));
  const unpushed =
    remote && tips.some((tip) => !pushed.has(tip))
      ? await gitRecords(place, [...logOf(head), '--format=%S', '--not', '--remotes', ...within(repository)])
      : [];
  const root =
    knownRoot ??
    (head && (await gitRecords(place, ['rev-list', '--max-parents=0', '--first-parent', head]))[0]);
  return {
    root: root ?? null,
    remote,
    tips,
    last_commit_at: branches.reduce<number | null>((latest, { at }) => Math.max(latest ?? 0, at), null),
    unpushed: unpushed.length,
    unpushed_on: [...new Set(unpushed)].sort(),
    history_stamp: stamp,
  };
}

/** The start of a `git log` over all of the user's own work. Showing a signature would run a program. */
export function logOf(head: string | null): string[] {
  return ['log', '--no-show-signature', '--branches', ...(head ? ['HEAD'] : [])];
}

/** Naming a path would hide empty commits and merges, so it is named only where it narrows. */
export const within = ({ prefix }: Repository): string[] => (prefix ? ['--', '.'] : ['--']);

/** Gives `known` itself if nothing has changed. Undefined outside a repository. */
export async function readGitFacts(place: Place, known?: GitFacts): Promise<GitFacts | undefined> {
  const repository = findRepository(place);
  if (!repository) return undefined;
  const holds = (stamp: string | undefined, now: () => string | undefined): boolean =>
    stamp !== undefined && stamp !== TOO_MANY && stamp === now();
  const same =
    known && holds(known.history_stamp, () => historyStamp(repository, nowMs())) ? known : undefined;
  if (same && holds(same.work_stamp, () => workStamp(place.dir, repository, same.ignored, nowMs())))
    return same;
  const work = await readWork(place, repository);
  return {
    ...(same ?? (await readHistory(place, repository, work.head, known?.root))),
    ...work,
    ...repository,
  };
}
