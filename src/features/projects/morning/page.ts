// The morning's reports as one page.
import { spell } from '../../../content/spelling';
import {
  badge,
  code,
  command,
  detailed,
  dotted,
  empty,
  figure,
  list,
  muted,
  paragraph,
  prose,
  table,
  type Tone,
} from '../../../page/components';
import { moment } from '../../../page/figures';
import { type Content, html } from '../../../page/html';
import { drawPanels, type Panel } from '../../../page/panels';
import { counted, someOf } from '../../../text/wording';
import type { View } from '../../reports/publish';
import type { Project } from '../catalog/catalog';
import { familySlugs, stackWords } from '../catalog/describe';
import type { BuildCheck } from '../maintenance/results';
import { ago } from '../wording';
import { type Agenda, type Move, stillTrue } from './moves';
import { type Event, needsPerson } from './news';
import { commitsLine, type Day, PROJECTS_SHOWN } from './text';

interface Morning {
  readonly day: Day;
  readonly agenda: Agenda;
  readonly projects: readonly Project[];
}

const EVENT_TONES: Readonly<Record<Event['kind'], Tone>> = {
  phase_closed: 'good',
  gate_refused: 'bad',
  run_finished: 'good',
  run_stopped: 'warn',
  notes_waiting: 'active',
  plan_unreadable: 'bad',
};
const MOVE_TONES: Readonly<Partial<Record<Move['move'], Tone>>> = {
  plan: 'active',
  build: 'bad',
  security: 'bad',
  save: 'warn',
};
const VERDICT_TONES: Readonly<Partial<Record<BuildCheck['verdict'], Tone>>> = { ok: 'good', failed: 'bad' };

const named = (slug: string, text: Content): Content => dotted(html`<b>${slug}</b>`, text);

function headline(
  id: string,
  title: string,
  tone: Tone,
  none: string,
  slugsOf: (morning: Morning) => string[],
): Panel<Morning> {
  const draw: Panel<Morning>['draw'] = (morning) => {
    const slugs = slugsOf(morning);
    return {
      body: figure({
        value: slugs.length,
        tone: slugs.length > 0 ? tone : 'quiet',
        detail: someOf(slugs) || none,
      }),
    };
  };
  return { id, title, width: 'quarter', draw };
}

function packagesCell({ enrichment }: Project): Content {
  if (!enrichment) return undefined;
  const { advisories, outdated, unanswered } = enrichment;
  if (advisories.length > 0) return badge(counted(advisories.length, 'advisory', 'advisories'), 'bad');
  if (outdated.length > 0) return badge(`${outdated.length} behind`, 'warn');
  return unanswered > 0 ? badge('not all known') : badge('current', 'good');
}

const PANELS: readonly Panel<Morning>[] = [
  headline('count-moved', 'Moved', 'active', 'Nothing since you last looked', ({ day }) =>
    day.moved.map(({ slug }) => slug),
  ),
  headline('count-waiting', 'Waiting for you', 'bad', 'No refusal, stopped run or note', ({ day }) =>
    day.moved.flatMap(({ slug, events }) => (events.some(needsPerson) ? slug : [])),
  ),
  headline('count-risk', 'Work at risk', 'warn', 'All is committed and pushed', ({ day }) =>
    day.at_risk.map(({ slug }) => slug),
  ),
  headline(
    'count-broken',
    'Broken or exposed',
    'bad',
    'No failed build or advisory on record',
    ({ projects }) =>
      projects.flatMap(({ slug, build, enrichment }) =>
        build?.verdict === 'failed' || enrichment?.advisories[0] ? slug : [],
      ),
  ),
  {
    id: 'moved',
    title: 'What moved',
    width: 'half',
    draw({ day }) {
      const items = day.moved.flatMap((moved) => [
        ...moved.events.map(({ kind, text }) => ({
          text: named(moved.slug, prose(spell(text))),
          tone: EVENT_TONES[kind],
        })),
        ...moved.commits.slice(0, 1).map(({ hash, subject }) => ({
          text: named(moved.slug, commitsLine(moved)),
          detail: [code(hash), ' ', subject],
        })),
      ]);
      return { body: items.length > 0 ? list(items, { shown: 12 }) : empty('Nothing has moved.') };
    },
  },
  {
    id: 'next',
    title: 'Next',
    width: 'half',
    draw({ agenda: { next, without_north } }) {
      const items = next.map(({ slug, move, what, because, command: line }) => ({
        text: named(slug, what),
        detail: [prose(because), ' ', line && command(spell(line))],
        tone: MOVE_TONES[move],
      }));
      const norths =
        without_north.length > 0 &&
        paragraph(muted(`Nothing says what finished means in ${someOf(without_north)}.`));
      return {
        body: [
          items.length > 0 ? list(items, { shown: PROJECTS_SHOWN }) : !norths && empty('Nothing is due.'),
          norths,
        ],
      };
    },
  },
  {
    id: 'risk',
    title: 'Work at risk',
    draw({ day: { at_risk } }) {
      const items = at_risk.map(({ slug, risks }) => ({
        text: named(slug, dotted(...risks.map(({ text }) => text))),
        tone: 'warn' as const,
      }));
      return items.length > 0 ? { body: list(items, { shown: PROJECTS_SHOWN }) } : undefined;
    },
  },
  {
    id: 'projects',
    title: 'Projects',
    draw({ projects }) {
      if (projects.length === 0)
        return { body: empty('The catalog is empty.', spell('pan-tools projects scan <folder>')) };
      const leaders = new Map(
        familySlugs(projects).flatMap(([first, ...copies]) => copies.map((copy) => [copy, first])),
      );
      const body = table<Project>({
        label: 'Projects',
        rows: projects,
        shown: 30,
        columns: [
          {
            title: 'Project and north',
            kind: 'text',
            cell: ({ slug, north }) =>
              detailed(
                dotted(html`<b>${slug}</b>`, leaders.has(slug) && muted(`a copy of ${leaders.get(slug)}`)),
                north,
              ),
          },
          { title: 'Stack', kind: 'note', cell: ({ stack }) => stackWords(stack) },
          { title: 'Last commit', cell: ({ git }) => git?.last_commit_at && ago(git.last_commit_at) },
          {
            title: 'Build',
            cell: ({ build }) =>
              build && detailed(badge(build.verdict, VERDICT_TONES[build.verdict]), ago(build.at)),
          },
          { title: 'Packages', cell: packagesCell },
        ],
      });
      return {
        note: `${projects.filter(({ north }) => north).length} of ${projects.length} have a north`,
        body,
      };
    },
  },
  {
    id: 'left-out',
    title: 'Left out',
    draw: ({ day: { problems } }) =>
      problems.length > 0
        ? {
            body: list(
              problems.map(({ item, message }) => ({ text: named(item, spell(message)), tone: 'bad' })),
              { shown: 5 },
            ),
          }
        : undefined,
  },
];

export function morningView({ day, agenda, projects }: Morning): View {
  return {
    title: 'Your projects',
    context: 'Today',
    status: badge(counted(day.count, 'project')),
    lead: day.since && `What has moved since ${moment(day.since)}, and what to do about it.`,
    panels: drawPanels(PANELS, {
      day,
      agenda,
      projects: projects.map((project) => ({ ...project, enrichment: stillTrue(project) })),
    }),
    madeBy: 'pan-tools projects page',
  };
}
