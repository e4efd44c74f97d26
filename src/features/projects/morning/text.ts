// The morning's reports, for a terminal.
import { spell } from '../../../content/spelling';
import { isoTime } from '../../../platform/clock';
import { groupBy } from '../../../text/groups';
import { aligned, counted, someOf } from '../../../text/wording';
import { SCAN_FIRST } from '../catalog/catalog';
import type { Problem } from '../catalog/discover';
import { ago, paragraphs, problemsText, titled } from '../wording';
import type { Agenda, Move } from './moves';
import { type Commit, type Event, needsPerson, type Risk } from './news';
import type { Survey } from './survey';

const COMMITS_SHOWN = 3;
export const PROJECTS_SHOWN = 8;

export interface Moved {
  readonly slug: string;
  readonly commit_count: number;
  readonly authors: readonly string[];
  /** The newest few. */
  readonly commits: readonly Commit[];
  readonly events: readonly Event[];
}

export interface Day {
  readonly since: string | null;
  readonly count: number;
  readonly moved: readonly Moved[];
  readonly at_risk: readonly { slug: string; risks: readonly Risk[] }[];
  readonly problems: readonly Problem[];
}

const isStopped = ({ events }: Moved): number => Number(events.some(needsPerson));
const isFresh = ({ risks }: Day['at_risk'][number]): number =>
  Number(risks.some(({ kind }) => kind.startsWith('un')));

/** What waits for the user comes before what merely happened. */
export function dayOf({ since, standings, problems }: Survey): Day {
  const moved = standings.flatMap(({ project: { slug }, commits, events }) => {
    const authors = [...groupBy(commits, ({ author }) => author)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([name]) => name);
    return commits.length + events.length > 0
      ? { slug, commit_count: commits.length, authors, commits: commits.slice(0, COMMITS_SHOWN), events }
      : [];
  });
  return {
    since: since === null ? null : isoTime(since),
    count: standings.length,
    moved: moved.sort((a, b) => isStopped(b) - isStopped(a)),
    at_risk: standings
      .flatMap(({ project: { slug }, risks }) => (risks.length > 0 ? { slug, risks } : []))
      .sort((a, b) => isFresh(b) - isFresh(a)),
    problems,
  };
}

export function commitsLine({ commit_count, authors }: Moved): string {
  return commit_count > 0 ? `${counted(commit_count, 'commit')} by ${someOf(authors)}` : '';
}

function firstRows(rows: readonly string[][], all: boolean): string[] {
  const shown = all ? rows : rows.slice(0, PROJECTS_SHOWN);
  const rest = rows.slice(shown.length).map(([slug = '']) => slug);
  return [aligned(shown), rest.length > 0 && `Also ${someOf(rest)}. --all shows them.`].flatMap(
    (line) => line || [],
  );
}

export function dayText({ since, count, moved, at_risk, problems }: Day, all: boolean): string {
  if (!since) return paragraphs(problemsText(problems)) || spell(SCAN_FIRST);
  const news = moved.map((each) =>
    titled([each.slug, commitsLine(each)].filter(Boolean).join(': '), [
      ...each.events.map(({ text }) => spell(text)),
      ...each.commits.map(({ hash, subject }) => `${hash} ${subject}`),
    ]),
  );
  return paragraphs(
    `${moved.length > 0 ? `News in ${moved.length} of` : 'Nothing moved in'} ${counted(count, 'project')} since ${ago(Date.parse(since))}.`,
    ...news,
    titled(
      'Work at risk:',
      firstRows(
        at_risk.map(({ slug, risks }) => [slug, risks.map(({ text }) => text).join('; ')]),
        all,
      ),
    ),
    problemsText(problems),
  );
}

export function moveText(label: string, { what, because, command }: Move): string {
  return titled(`${label}: ${what}`, [because, ...(command ? [spell(command)] : [])]);
}

export function agendaText(
  { next, without_north, settled }: Agenda,
  problems: readonly Problem[],
  all: boolean,
): string {
  const shown = all ? next : next.slice(0, PROJECTS_SHOWN);
  const rest = next.slice(shown.length).map(({ slug }) => slug);
  const text = paragraphs(
    ...shown.map((move) => moveText(move.slug, move)),
    [
      rest.length > 0 && `There are also moves in ${someOf(rest)}. --all shows them.`,
      without_north.length > 0 &&
        spell(
          `Nothing says what finished means in ${someOf(without_north)}: see "pan-tools projects north".`,
        ),
      settled.length > 0 && `Nothing is due in ${someOf(settled)}.`,
      shown[0] && spell(`"pan-tools projects next ${shown[0].slug}" opens your host on that move.`),
    ]
      .filter(Boolean)
      .join('\n'),
    problemsText(problems),
  );
  return text || spell(SCAN_FIRST);
}
