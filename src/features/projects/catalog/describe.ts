// A project's record, as an answer gives it.
import { spell } from '../../../content/spelling';
import { unlessDamaged } from '../../../error';
import { exists } from '../../../platform/files';
import { clipped } from '../../../text/columns';
import { aligned, counted } from '../../../text/wording';
import type { Stack } from '../stack/stack';
import { ago, titled } from '../wording';
import { type Project, SCAN_FIRST } from './catalog';
import type { GitFacts } from './git-facts';
import { families } from './identity';

export interface Described extends Stack, Pick<Project, 'slug' | 'path' | 'north' | 'build' | 'enrichment'> {
  readonly missing: boolean;
  readonly git: Pick<
    GitFacts,
    'branch' | 'head' | 'remote' | 'last_commit_at' | 'uncommitted' | 'unpushed'
  > | null;
}

export function described({ slug, path, stack, git, north, build, enrichment }: Project): Described {
  const shown = ({
    branch,
    head,
    remote,
    last_commit_at,
    uncommitted,
    unpushed,
  }: GitFacts): Described['git'] => ({ branch, head, remote, last_commit_at, uncommitted, unpushed });
  const missing = unlessDamaged(() => exists(path)) === false;
  return { slug, path, missing, ...stack, git: git ? shown(git) : null, north, build, enrichment };
}

export const stackWords = ({ languages, frameworks }: Stack): string =>
  [...languages, ...frameworks].join(', ');

export const familySlugs = (projects: readonly Project[]): string[][] =>
  families(projects.filter((project) => !described(project).missing)).map((family) =>
    family.map(({ slug }) => slug),
  );

export function familiesText(slugs: readonly (readonly string[])[]): string {
  return titled(
    'Copies of one project, the most recently worked on first:',
    slugs.map((family) => family.join(', ')),
  );
}

export function projectTable(projects: readonly Described[]): string {
  const row = (project: Described): string[] => {
    const { slug, path, git, missing } = project;
    const last = !git ? 'no git' : git.last_commit_at ? ago(git.last_commit_at) : 'no commit';
    return [slug, clipped(stackWords(project), 36) || '-', missing ? 'gone' : last, path];
  };
  return aligned(projects.map(row)) || spell(SCAN_FIRST);
}

export function projectCard(project: Described): string {
  const { slug, description, path, missing, git, north, build, enrichment, commands, problems } = project;
  const rows = [
    ['about', description],
    ['folder', missing ? `${path} (gone)` : path],
    ['stack', stackWords(project)],
    ['north', north],
    [
      'git',
      git &&
        `${git.branch ?? 'detached'}, ${git.uncommitted} uncommitted, ${git.unpushed} unpushed, ${git.remote ?? 'no remote'}`,
    ],
    ...commands.map(({ purpose, command, dir }) => [purpose, dir ? `${command} (in ${dir})` : command]),
    ['checked', build && `${build.verdict}, ${ago(build.at)}`],
    [
      'packages',
      enrichment &&
        `${enrichment.outdated.length} behind, ${counted(enrichment.advisories.length, 'advisory', 'advisories')}, ${ago(enrichment.at)}`,
    ],
    ...problems.map((problem) => ['problem', problem]),
  ];
  return `${slug}\n${aligned(
    rows.flatMap(([name, value]) => (name && value ? [[name, value]] : [])),
    '  ',
  )}`;
}
