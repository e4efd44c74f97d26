import { join } from 'node:path';
import { PanError, UsageError } from '../../error';
import { HOSTS } from '../../hosts/all';
import type { HostId } from '../../hosts/host';
import { shellWord } from '../../text/shell-words';
import type { OutsideContext } from '../../verb/context';
import { choice, optional, text, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { describePublished, destination, pageFlags, publish } from '../reports/publish';
import { bySlug, catalogFolder, readCatalog, requireFolder } from './catalog/catalog';
import { launch } from './morning/launch';
import { agendaOf, type Move, MOVES, movesOf } from './morning/moves';
import { morningView } from './morning/page';
import { survey } from './morning/survey';
import { agendaText, dayOf, moveText } from './morning/text';
import { paragraphs } from './wording';

const PAGE = 'today.html';

interface Told {
  readonly data: object;
  readonly report: string;
}

async function openOn(
  context: OutsideContext,
  slug: string,
  asked: Move['move'] | undefined,
  host: HostId | undefined,
): Promise<Told> {
  const only = requireFolder(bySlug(readCatalog(context.env), slug));
  const { standings, problems } = await survey(context, { only });
  if (!standings[0])
    throw new PanError('project_unreadable', `${slug}: ${problems[0]?.message}`, {
      remedy: 'Mend that first.',
    });
  const moves = movesOf(context, standings[0]);
  const offered = moves.map(({ move }) => move);
  const move = moves.find((each) => each.move === (asked ?? each.move));
  if (!move && asked)
    throw new PanError('move_not_offered', `Nothing in ${slug} calls for the move "${asked}".`, {
      remedy: offered.length > 0 ? `Its moves are: ${offered.join(', ')}.` : 'Nothing is due there.',
    });
  if (!move)
    return { data: { slug, move: null, offered, launched: false }, report: `Nothing is due in ${slug}.` };
  const started = launch({ dir: only.path, env: context.env }, move, host, context.dryRun);
  const report = paragraphs(
    moveText(slug, move),
    !started.launched &&
      `On a terminal this starts, in ${only.path}:\n  ${started.argv.map(shellWord).join(' ')}`,
    offered.length > 1 && `Its moves: ${offered.join(', ')}.`,
  );
  return { data: { slug, path: only.path, ...move, offered, ...started }, report };
}

const next = defineVerb({
  name: 'projects next',
  summary:
    'Give one move for each project, with the fact that picked it; given a project, open your host on that move',
  effect: 'external',
  tree: 'optional',
  printsText: true,
  args: {
    project: optional(text("The project's exact name")),
    move: optional(choice('Another of its moves than the first', MOVES)),
  },
  flags: {
    host: optional(
      choice(
        'The host to open (default: one that PAN is installed for)',
        HOSTS.map(({ id }) => id),
      ),
    ),
    all: toggle('Show every project, and not only the first eight'),
  },
  examples: ['projects next', 'projects next bakery', 'projects next bakery save --host codex'],
  async orchestrate({ project, move, host, all }, context): Promise<Told> {
    if (project !== undefined) return openOn(context, project, move, host);
    if (host) throw new UsageError('--host is for opening one project.', 'Name the project too.');
    const { standings, problems } = await survey(context);
    const agenda = agendaOf(context, standings);
    return { data: { ...agenda, problems }, report: agendaText(agenda, problems, all) };
  },
  json: ({ data }) => data,
  raw: ({ report }) => report,
});

const page = defineVerb({
  name: 'projects page',
  summary: 'Write what moved, what is at risk and what is next in all your projects as one HTML page',
  effect: 'external',
  tree: 'optional',
  flags: pageFlags,
  examples: ['projects page --open'],
  async orchestrate(flags, context) {
    const asked = destination(context, flags, '.');
    const surveyed = await survey(context);
    const { standings } = surveyed;
    const view = morningView({
      day: dayOf(surveyed),
      agenda: agendaOf(context, standings),
      projects: standings.map(({ project }) => project),
    });
    const dir = flags.out === undefined ? catalogFolder(context.env) : context.project.dir;
    const path = flags.out === undefined ? PAGE : asked;
    const published = publish({ ...context, project: { dir, env: context.env } }, view, path, flags);
    return { ...published, path: published.path && join(dir, path) };
  },
  raw: describePublished,
  document: ({ html }) => html,
});

export const verbs = [next, page];
