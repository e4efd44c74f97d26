import { spell } from '../../content/spelling';
import { UsageError } from '../../error';
import { panHome, typedPath } from '../../platform/environment';
import { pathWithin } from '../../platform/files';
import { aligned, counted, someOf } from '../../text/wording';
import { integer, many, optional, text, toggle, withDefault, words } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { byName, bySlug, changeCatalog, readCatalog, requireFolder, SCAN_FIRST } from './catalog/catalog';
import { described, familiesText, familySlugs, projectCard, projectTable } from './catalog/describe';
import { measureFolder, measureProject } from './catalog/disk';
import { eachProject } from './catalog/each-project';
import { byActivity } from './catalog/identity';
import { openFolder } from './catalog/open';
import { scan } from './catalog/scan';
import { searchProject } from './catalog/search';
import { byteSize, paragraphs, problemsText, titled } from './wording';

const scanVerb = defineVerb({
  name: 'projects scan',
  summary:
    'Put the projects below a folder into your catalog, without writing into them or running their code',
  effect: 'external',
  tree: 'optional',
  printsText: true,
  args: { folder: text('A project, or a folder of projects') },
  flags: { depth: withDefault(integer('How many levels down to look'), 3) },
  examples: ['projects scan ~/code', 'projects scan . --depth 1'],
  async orchestrate({ folder, depth }, context) {
    const path = typedPath(context, folder);
    const { projects, ...rest } = await scan(context, path, depth);
    return {
      folder: path,
      depth,
      count: projects.length,
      ...rest,
      families: familySlugs(projects),
      projects: projects.map(described),
    };
  },
  raw: ({ folder, depth, count, added, moved, problems, families, projects }) =>
    paragraphs(
      count > 0 && projectTable(projects),
      titled(
        'Moved, with their records:',
        moved.map(({ slug, from }) => `${slug}, from ${from}`),
      ),
      familiesText(families),
      problemsText(problems),
      count > 0
        ? `${counted(count, 'project')}, ${added.length} new.`
        : `No project lies within ${counted(depth, 'level')} of ${folder}. --depth looks further.`,
    ),
});

const list = defineVerb({
  name: 'projects list',
  summary: 'List the catalog, or show all that it holds on one project',
  effect: 'read',
  tree: 'optional',
  printsText: true,
  args: { project: optional(text('A project, by its name or a part of it')) },
  examples: ['projects list', 'projects list bakery --json'],
  run({ project }, { env }) {
    const all = readCatalog(env).sort(byActivity);
    const one = project === undefined ? undefined : byName(all, project);
    const families = familySlugs(all).filter((family) => !one || family.includes(one.slug));
    return { project: one?.slug, families, projects: (one ? [one] : all).map(described) };
  },
  raw: ({ project, projects, families }) =>
    paragraphs(project ? projects.map(projectCard).join('') : projectTable(projects), familiesText(families)),
});

const open = defineVerb({
  name: 'projects open',
  summary: 'Open a project in your editor; away from a terminal, only print its path',
  effect: 'external',
  tree: 'optional',
  printsText: true,
  args: { project: words('A project, by its name or a part of it') },
  flags: { folder: toggle('Show it in the file manager'), terminal: toggle('Start a shell in it') },
  examples: ['projects open bakery', 'projects open bak --terminal'],
  orchestrate({ project, folder, terminal }, { env, dryRun }) {
    if (folder && terminal)
      throw new UsageError('--folder and --terminal cannot be used together.', 'Pass one of them.');
    const { slug, path } = requireFolder(byName(readCatalog(env), project));
    const how = folder ? 'folder' : terminal ? 'terminal' : 'editor';
    return { slug, path, opened: !dryRun && openFolder({ dir: path, env }, how) };
  },
  raw: ({ path }) => path,
});

const search = defineVerb({
  name: 'projects search',
  summary: 'Look for a piece of text in every project at once',
  effect: 'read',
  tree: 'optional',
  printsText: true,
  args: { query: words('The text, in any letter case') },
  flags: { limit: withDefault(integer('How many matches to show for each project', 1), 5) },
  examples: ['projects search fetchWithRetry'],
  async orchestrate({ query, limit }, context) {
    if (query.length < 2 || query.includes('\n'))
      throw new UsageError('The text must be one line of two characters or more.', 'Give another.');
    const { results, problems } = await eachProject(
      context,
      readCatalog(context.env).sort(byActivity),
      async ({ slug, path }) => ({
        slug,
        path,
        ...(await searchProject({ dir: path, env: context.env }, query, limit)),
      }),
    );
    return { query, searched: results.length, projects: results.filter(({ count }) => count > 0), problems };
  },
  raw: ({ searched, projects, problems }) =>
    paragraphs(
      ...projects.map(({ slug, count, is_cut, matches }) =>
        titled(
          `${slug}: ${is_cut ? 'over ' : ''}${counted(count, 'match', 'matches')}`,
          matches.map(({ file, line, text: found }) => `${file}:${line}: ${found}`),
        ),
      ),
      problemsText(problems),
      searched + problems.length === 0
        ? spell(SCAN_FIRST)
        : `Found in ${projects.length} of ${counted(searched, 'project')}.`,
    ),
});

const disk = defineVerb({
  name: 'projects disk',
  summary:
    'Say what each project takes on the disk, and how much of it an install or a build would make again',
  effect: 'read',
  tree: 'optional',
  printsText: true,
  examples: ['projects disk'],
  async orchestrate(_, context) {
    const { env } = context;
    const all = readCatalog(env);
    const { results, problems } = await eachProject(context, all, async ({ slug, path }) => {
      const others = new Set(all.flatMap((other) => pathWithin(path, other.path) || []));
      return { slug, path, ...(await measureProject({ dir: path, env }, others)) };
    });
    const unread = results.flatMap(({ slug, unreadable }) =>
      unreadable.length > 0 ? { item: slug, message: `${someOf(unreadable)} could not be read.` } : [],
    );
    return {
      bytes: results.reduce((sum, { bytes }) => sum + bytes, 0),
      regenerable_bytes: results.reduce((sum, each) => sum + each.regenerable_bytes, 0),
      pan_home_bytes: measureFolder(panHome(env), () => false).bytes,
      projects: results.sort((a, b) => b.bytes - a.bytes),
      problems: [...problems, ...unread],
    };
  },
  raw: ({ projects, problems, ...total }) =>
    paragraphs(
      projects.length + problems.length === 0
        ? spell(SCAN_FIRST)
        : aligned([
            ['', 'size', 'regenerable'],
            ...projects.map(({ slug, bytes, regenerable_bytes, regenerable }) => [
              slug,
              byteSize(bytes),
              byteSize(regenerable_bytes),
              someOf(regenerable.map(({ path }) => path)),
            ]),
          ]),
      problemsText(problems),
      `${byteSize(total.bytes)} in all, of which ${byteSize(total.regenerable_bytes)} can be made again. PAN's own folder takes ${byteSize(total.pan_home_bytes)}.`,
    ),
});

const forget = defineVerb({
  name: 'projects forget',
  summary: 'Take projects out of the catalog, with their norths and verdicts; their folders are not touched',
  effect: 'external',
  tree: 'optional',
  printsText: true,
  args: { projects: many(text('Their exact names')) },
  examples: ['projects forget bakery-old'],
  orchestrate({ projects }, context) {
    const all = readCatalog(context.env);
    const forgotten = [...new Set(projects)]
      .map((typed) => bySlug(all, typed))
      .map(({ slug, path, north }) => ({ slug, path, north }));
    changeCatalog(context, (now) => now.filter((each) => !forgotten.some(({ slug }) => slug === each.slug)));
    return { forgotten, applied: !context.dryRun };
  },
  raw: ({ forgotten, applied }) =>
    paragraphs(
      ...forgotten.map(
        ({ slug, path, north }) =>
          `${applied ? 'Forgot' : 'Would forget'} ${slug} (${path}).${north ? ` Its north: ${north}` : ''}`,
      ),
    ),
});

export const verbs = [scanVerb, list, open, search, disk, forget];
