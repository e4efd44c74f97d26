import { spell } from '../../content/spelling';
import { PanError, UsageError } from '../../error';
import { DAY_MS, nowMs } from '../../platform/clock';
import { isTerminal } from '../../platform/streams';
import { oneLine } from '../../text/lines';
import { aligned, counted, someOf } from '../../text/wording';
import { integer, optional, text, toggle, words } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { bySlug, changeCatalog, type Project, readCatalog, SCAN_FIRST } from './catalog/catalog';
import { byActivity } from './catalog/identity';
import { survey } from './morning/survey';
import { dayOf, dayText } from './morning/text';
import { paragraphs } from './wording';

const MAX_NORTH = 300;

const today = defineVerb({
  name: 'projects today',
  summary: 'Say what moved in your projects since you last looked, and which work is at risk',
  effect: 'external',
  tree: 'optional',
  printsText: true,
  flags: {
    peek: toggle('Leave the mark where it is, as happens anyway away from a terminal'),
    days: optional(integer('Look back this many days instead, and leave the mark', 1)),
    all: toggle('List all the work at risk, and not only the first eight projects'),
  },
  examples: ['projects today', 'projects today --days 7'],
  async orchestrate({ peek, days, all }, context) {
    // Seeing something twice costs less than a scheduled job reading the news in the user's place.
    const movesMark =
      !peek && days === undefined && !context.dryRun && !context.env.CI && isTerminal('stdout');
    const since = days === undefined ? undefined : Math.max(0, nowMs() - days * DAY_MS);
    return { day: { ...dayOf(await survey(context, { since, movesMark })), mark_moved: movesMark }, all };
  },
  json: ({ day }) => day,
  raw: ({ day, all }) => dayText(day, all),
});

function northsOf(projects: readonly Project[]): {
  norths: { slug: string; north: string }[];
  without: string[];
} {
  return {
    norths: projects.flatMap(({ slug, north }) => (north ? { slug, north } : [])),
    without: projects.flatMap(({ slug, north }) => (north ? [] : slug)),
  };
}

const northVerb = defineVerb({
  name: 'projects north',
  summary:
    'Show or write the one sentence that says when a project is finished, in a way that can be checked',
  effect: 'external',
  tree: 'optional',
  printsText: true,
  args: {
    project: optional(text("The project's exact name")),
    sentence: optional(words(`Up to ${MAX_NORTH} characters`)),
  },
  flags: { clear: toggle("Remove the project's sentence") },
  examples: ['projects north', 'projects north bakery "A stranger can order a loaf and pay for it"'],
  orchestrate({ project, sentence, clear }, context) {
    if (clear && (!project || sentence))
      throw new UsageError('--clear takes a project and no sentence.', 'Give only its name.');
    const all = readCatalog(context.env).sort(byActivity);
    const chosen = project === undefined ? undefined : bySlug(all, project);
    if (!chosen || !(sentence || clear)) return { ...northsOf(chosen ? [chosen] : all), previous: null };
    const north = sentence && oneLine(sentence);
    const { length } = Array.from(north ?? '');
    if (length > MAX_NORTH)
      throw new PanError(
        'north_too_long',
        `A north has at most ${MAX_NORTH} characters, and this has ${length}.`,
        {
          remedy: 'Keep the one condition that decides it.',
        },
      );
    let previous: string | undefined;
    changeCatalog(context, (now) => {
      previous = bySlug(now, chosen.slug).north;
      return now.map((each) => (each.slug === chosen.slug ? { ...each, north } : each));
    });
    return { ...northsOf([{ ...chosen, north }]), previous: previous ?? null };
  },
  raw: ({ norths, without, previous }) =>
    paragraphs(
      aligned(norths.map(({ slug, north }) => [slug, north])),
      previous !== null && `Before: ${previous}`,
      without.length > 0 &&
        spell(
          `${counted(without.length, 'project has', 'projects have')} no north: ${someOf(without, 12)}.\npan-tools projects north ${without[0]} "A check that passes when it is finished"`,
        ),
    ) || spell(SCAN_FIRST),
});

export const verbs = [today, northVerb];
