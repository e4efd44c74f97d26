// The one reading of all projects that `today`, `next` and the page are made from.
import { nowMs } from '../../../platform/clock';
import { ifTheDiskAllows } from '../../../platform/files';
import type { OutsideContext } from '../../../verb/context';
import { amend, type Mark, type Project, readCatalog } from '../catalog/catalog';
import type { Problem } from '../catalog/discover';
import { eachProject } from '../catalog/each-project';
import { type GitFacts, readGitFacts } from '../catalog/git-facts';
import { byActivity } from '../catalog/identity';
import { markAt } from './mark';
import { type Commit, type Event, newCommits, planEvents, type Risk, risksOf } from './news';

export interface Standing {
  /** With its git facts as they are now. */
  readonly project: Project;
  readonly commits: readonly Commit[];
  readonly events: readonly Event[];
  readonly risks: readonly Risk[];
}

export interface Survey {
  /** The latest of the marks. Null for an empty catalog. */
  readonly since: number | null;
  /** The most recently worked on first. */
  readonly standings: readonly Standing[];
  readonly problems: readonly Problem[];
}

interface Request {
  readonly only?: Project;
  /** Counts from this time in place of the marks. */
  readonly since?: number | undefined;
  readonly movesMark?: boolean;
}

export async function survey(
  context: OutsideContext,
  { only, since, movesMark }: Request = {},
): Promise<Survey> {
  const all = readCatalog(context.env);
  const mainCheckouts = new Set(all.flatMap(({ git }) => (git && git.own === git.common ? git.common : [])));
  const ownsHistory = (git: GitFacts | undefined): boolean =>
    git !== undefined && (git.own === git.common || !mainCheckouts.has(git.common));
  const changes = new Map<string, Partial<Project>>();
  const started = nowMs();
  let latest: number | null = null;

  const { results, problems } = await eachProject(context, only ? [only] : all, async (record) => {
    const place = { dir: record.path, env: context.env };
    const mark = since === undefined ? record.seen : markAt(record.path, since);
    const git = await readGitFacts(place, record.git);
    const commits = git && ownsHistory(git) ? await newCommits(place, git, mark) : [];
    const { events, closed } = planEvents(place, mark);
    latest = Math.max(latest ?? 0, mark.at);
    // What could not be read has not been seen, so its time stays open.
    const at = events.some(({ kind }) => kind === 'plan_unreadable') ? mark.at : started;
    const seen: Mark = { at, tips: git?.tips, closed };
    if (movesMark) changes.set(record.slug, { git, seen });
    else if (JSON.stringify(git) !== JSON.stringify(record.git)) changes.set(record.slug, { git });
    return { project: { ...record, git }, commits, events, risks: risksOf(git, ownsHistory(git)) };
  });
  // A host's sandbox may not write there, and the report is worth having without it.
  ifTheDiskAllows(() => amend(context, changes));
  return { since: latest, standings: results.sort((a, b) => byActivity(a.project, b.project)), problems };
}
