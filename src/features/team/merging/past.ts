// What git remembers of the branches that were joined: who wrote a line, and what the roadmap said then.
import type { Named, Past } from '../../../planning/collisions/claims';
import { roadmapFrom } from '../../../planning/merge/roadmap';
import type { PhaseId } from '../../../planning/phase-id';
import { readRoadmap, type Roadmap, type RoadmapPhase } from '../../../planning/roadmap/roadmap';
import type { Tree } from '../../../planning/tree';
import type { Place } from '../../../platform/environment';
import { askGit, commitAt, literalPath, splitOnLines } from '../../../platform/git';
import { groupBy } from '../../../text/groups';
import { textOf } from '../../../text/markdown';
import { slugify } from '../../../text/slug';

interface Origin {
  /** Undefined for a line that is not committed. */
  readonly commit: string | undefined;
  readonly time: number;
  /** Author, time and subject, which a commit keeps when it is rebased. */
  readonly signature: string;
  /** The line, and the file that held it in that commit, from the repository's root. */
  readonly text: string;
  readonly file: string;
}

function memo<T>(work: (key: string) => T): (key?: string) => T {
  const known = new Map<string, T>();
  return (key = '') => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as T;
  };
}

const slugOf = ({ name }: RoadmapPhase): string => slugify(name);

function blame(project: Place, path: string): Origin[] {
  const listing = askGit(project, 'blame', '--line-porcelain', '--ignore-revs-file=', '--', path) ?? '';
  return listing.split(/^(?=[\da-f]{40,} \d)/m).map((entry) => {
    const value = (name: string): string => new RegExp(`^${name} (.*)`, 'm').exec(entry)?.[1] ?? '';
    const commit = /^(?!0+ )([\da-f]{40,}) /m.exec(entry)?.[1];
    const signature = ['author-mail', 'author-time', 'summary'].map(value).join(' ');
    const time = commit ? Number(value('author-time')) : Number.MAX_SAFE_INTEGER;
    return { commit, time, signature, text: /^\t(.*)/m.exec(entry)?.[1] ?? '', file: value('filename') };
  });
}

/** This clone's commits as they were first made. A rebased one shows the other side's roadmap too. */
function originals(project: Place): Map<string, string[]> {
  const log =
    askGit(
      project,
      'log',
      '--walk-reflogs',
      '--no-show-signature',
      '--max-count=2000',
      '--format=%H%x00%gs%x00<%aE> %at %s',
    ) ?? '';
  const entries = splitOnLines(log).map((entry) => entry.split('\0'));
  const made = entries.filter(([, action]) => action?.startsWith('commit'));
  const bySignature = groupBy(made, ([, , signature = '']) => signature);
  return new Map(
    [...bySignature].map(([signature, same]) => [signature, same.map(([commit = '']) => commit)]),
  );
}

/** The tips that were joined last, unless a milestone has closed since, which frees their numbers. */
function joinedTips(project: Place, tree: Tree): string[] {
  const lastMerge = askGit(project, 'rev-list', '--merges', '--max-count=1', 'HEAD');
  const refs = ['MERGE_HEAD', 'ORIG_HEAD', ...(lastMerge ? [`${lastMerge}^1`, `${lastMerge}^2`] : [])];
  const archives = [tree.path('milestones'), tree.documentPath('milestones')].map(literalPath);
  return [...new Set(refs.flatMap((ref) => commitAt(project, ref) ?? []))].filter(
    (commit) => askGit(project, 'diff', '--quiet', commit, '--', ...archives) !== undefined,
  );
}

/** The tree must not have been changed yet: its lines are asked about by their place on disk. */
export function pastOf(project: Place, tree: Tree): Past {
  const [roadmapPath, current] = [tree.documentPath('roadmap'), readRoadmap(tree)];
  const roadmapAt = memo((commit) =>
    roadmapFrom(askGit(project, 'show', `${commit}:./${roadmapPath}`) ?? ''),
  );
  const phasesAt = (commit: string): RoadmapPhase[] =>
    roadmapAt(commit).phases.filter(({ milestone }) => milestone?.status !== 'shipped');
  const origins = memo((path) => blame(project, path));
  const firstMade = memo(() => originals(project));
  const trunk = memo(() => commitAt(project, 'refs/remotes/origin/HEAD') ?? commitAt(project, '@{upstream}'));
  const published = memo((path) => (trunk() && askGit(project, 'show', `${trunk()}:./${path}`)) ?? '');
  const shown = memo((object) => askGit(project, 'show', object));
  const isMerge = memo((commit) => commitAt(project, `${commit}^2`) !== undefined);
  const depth = memo((commit) => Number(askGit(project, 'rev-list', '--count', commit)));

  function writtenIn(path: string, line: number): string | undefined {
    const { commit, signature = '', text = '', file } = origins(path)[line] ?? {};
    const made = firstMade().get(signature) ?? [];
    if (!commit || made.includes(commit)) return commit;
    // One bot may make two commits of one signature on two machines, so the original must also hold the line.
    return made.find((original) => shown(`${original}:${file}`)?.includes(text.trim()) ?? true) ?? commit;
  }

  /** Sections have lines in common, such as "Depends on: Phase 4", and git may credit one to another's author. */
  function sourceOf(path: string, line: number): string | undefined {
    const commit = writtenIn(path, line);
    const owner = path === roadmapPath ? ownerOf(current, line) : undefined;
    if (!commit || !owner?.section) return commit;
    const then = phasesAt(commit).find((phase) => slugOf(phase) === slugOf(owner))?.section;
    const wasThere =
      then && textOf(roadmapAt(commit), then).includes(current?.lines[line]?.text.trim() ?? '');
    return wasThere ? commit : writtenIn(path, owner.section.heading.index);
  }

  /** A commit that shows two phases with one number was rebased or squashed, and brought the later of them. */
  function meantOn(path: string, line: number, id: PhaseId): string | undefined {
    const commit = sourceOf(path, line);
    const candidates = commit
      ? phasesAt(commit)
          .filter((phase) => phase.id === id)
          .map(slugOf)
      : [];
    if (!commit || candidates.length < 2) return candidates[0];
    const arrivals = candidates.map((slug) => {
      const heading = current?.phases.find((phase) => slugOf(phase) === slug)?.section?.heading;
      const added = heading && origins(roadmapPath)[heading.index]?.commit;
      return { slug, depth: added ? depth(added) : 0 };
    });
    const [latest, rival] = arrivals.sort((a, b) => b.depth - a.depth);
    return isMerge(commit) || latest?.depth === rival?.depth ? undefined : latest?.slug;
  }

  const named = (commit: string): Named[] =>
    phasesAt(commit).map((phase) => ({ id: phase.id, slug: slugOf(phase) }));
  return {
    former: joinedTips(project, tree).flatMap(named),
    isPublished: ({ id, slug }) =>
      [trunk() ?? []]
        .flat()
        .flatMap(named)
        .some((one) => one.id === id && one.slug === slug),
    isPublishedLine: (path, text) => published(path).includes(text),
    timeOf: (path, line) => origins(path)[line]?.time ?? Number.MAX_SAFE_INTEGER,
    meantOn,
  };
}

function ownerOf(roadmap: Roadmap | undefined, line: number): RoadmapPhase | undefined {
  return roadmap?.phases.find(({ section }) => section && section.from <= line && line < section.to);
}
