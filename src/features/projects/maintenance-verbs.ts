import { spell } from '../../content/spelling';
import { DiskView } from '../../store/view';
import { aligned, counted, someOf } from '../../text/wording';
import { integer, oneWord, optional, text, toggle, withDefault } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { amend, bySlug, type Project, readCatalog, requireFolder, SCAN_FIRST } from './catalog/catalog';
import { eachProject } from './catalog/each-project';
import { byActivity } from './catalog/identity';
import { checkBuild } from './maintenance/check';
import { Enricher } from './maintenance/enrich';
import { releasesInUse, VERSION } from './maintenance/in-use';
import type { Enrichment } from './maintenance/results';
import { upgrade } from './maintenance/upgrade';
import { ago, paragraphs, problemsText, titled } from './wording';

const exactName = text("The project's exact name");
const timeout = withDefault(integer('Seconds that an install or a build may take', 1), 600);

const check = defineVerb({
  name: 'projects check',
  summary:
    "Install and build a project's last commit in a throwaway checkout, which runs its code, and keep the verdict",
  effect: 'external',
  tree: 'optional',
  printsText: true,
  args: { project: exactName },
  flags: { timeout },
  examples: ['projects check bakery'],
  async orchestrate({ project, timeout: seconds }, context) {
    const record = requireFolder(bySlug(readCatalog(context.env), project));
    const checked = await checkBuild(context, record, seconds);
    const { verdict, reason, at, commit, broken_since } = checked;
    if (verdict)
      amend(context, new Map([[record.slug, { build: { verdict, reason, at, commit, broken_since } }]]));
    return { slug: record.slug, ...checked };
  },
  raw: ({ verdict, reason, excerpt, uncommitted, commit, at, broken_since = at }) =>
    paragraphs(
      verdict ? `${verdict}: ${reason}` : reason,
      excerpt,
      broken_since < at && `It was first seen to fail ${ago(broken_since)}.`,
      commit !== null &&
        uncommitted > 0 &&
        `This is of commit ${commit.slice(0, 7)}, without ${counted(uncommitted, 'uncommitted change')}.`,
    ),
  passes: ({ verdict }) => verdict === null || verdict === 'ok' || verdict === 'no-build',
  alwaysGates: true,
});

interface Enriched extends Enrichment {
  readonly slug: string;
  readonly packages: number;
  readonly unpinned: readonly string[];
}

function enrichedText(
  { slug, packages, outdated, advisories, unanswered, unpinned }: Enriched,
  shown: number,
): string {
  const counts = [
    counted(packages, 'package'),
    `${outdated.length} behind`,
    counted(advisories.length, 'advisory', 'advisories'),
    ...(unanswered > 0 ? [`${unanswered} without a full answer`] : []),
  ];
  const flaws = advisories
    .slice(0, shown)
    .map(({ name, version, id, severity, fixed, direct, summary }) => [
      severity,
      `${name} ${version}${direct ? '' : ' (indirect)'}`,
      id,
      fixed ? `fixed in ${fixed}` : 'no fix',
      summary,
    ]);
  const details = [
    aligned(flaws),
    outdated.length > 0 &&
      `Behind: ${someOf(
        outdated.map(({ name, version, latest }) => `${name} ${version} -> ${latest}`),
        shown,
      )}`,
    unpinned.length > 0 && `No version is named for ${someOf(unpinned, shown)}`,
  ].flatMap((line) => line || []);
  const title = `${slug}: ${counts.join(', ')}`;
  return titled(title, details) || title;
}

const enrich = defineVerb({
  name: 'projects enrich',
  summary:
    'Ask your registries for newest versions and OSV for advisories; only package names and versions are sent',
  effect: 'external',
  tree: 'optional',
  printsText: true,
  args: { project: optional(exactName) },
  flags: { force: toggle('Ask again about what was answered in the last day') },
  examples: ['projects enrich', 'projects enrich bakery --force'],
  async orchestrate({ project, force }, context) {
    const all = readCatalog(context.env).sort(byActivity);
    const read = await eachProject(context, project === undefined ? all : [bySlug(all, project)], (record) =>
      Promise.resolve({ record, ...releasesInUse(new DiskView(record.path)) }),
    );
    const enricher = new Enricher(context, force);
    const [projects, changes] = [[] as Enriched[], new Map<string, Partial<Project>>()];
    // One after another, so that what two projects share is asked once.
    for (const {
      record: { slug, path },
      releases,
      unpinned,
      problems,
    } of read.results) {
      read.problems.push(...problems.map((message) => ({ item: slug, message })));
      const enrichment =
        releases.length > 0 ? await enricher.enrich({ dir: path, env: context.env }, releases) : undefined;
      if (enrichment || problems.length === 0) changes.set(slug, { enrichment });
      if (enrichment) projects.push({ slug, packages: releases.length, unpinned, ...enrichment });
    }
    enricher.save();
    amend(context, changes);
    return {
      count: read.results.length,
      asked: enricher.asked,
      projects,
      problems: [...read.problems, ...enricher.problems()],
    };
  },
  raw: ({ count, projects, problems }) =>
    paragraphs(
      ...projects.map((each) => enrichedText(each, projects.length > 1 ? 3 : Infinity)),
      problemsText(problems),
    ) || (count > 0 ? 'No manifest names a version of a package from a registry.' : spell(SCAN_FIRST)),
});

const upgradeVerb = defineVerb({
  name: 'projects upgrade',
  summary:
    'Raise one dependency in a throwaway checkout, with install scripts off, run the tests, and leave a branch',
  effect: 'external',
  tree: 'optional',
  printsText: true,
  args: { project: exactName, package: optional(text('The dependency')) },
  flags: {
    to: optional(
      oneWord('text', 'Go to this version, and not the newest', 'a version, such as 4.2.0', (word) =>
        VERSION.test(word) ? word : undefined,
      ),
    ),
    security: toggle(
      'Go to the version that closes the most severe advisory; the package may then be left out',
    ),
    force: toggle('Try a version that has failed before'),
    timeout,
  },
  examples: ['projects upgrade bakery express', 'projects upgrade bakery --security'],
  async orchestrate({ project, package: name, timeout: seconds, ...flags }, context) {
    const record = requireFolder(bySlug(readCatalog(context.env), project));
    const done = await upgrade(context, record, { name, seconds, ...flags });
    const key = `${done.package}@${done.to}`;
    const others = (record.failed_upgrades ?? []).filter((each) => each !== key);
    // An install may fail for want of a network, which says nothing about the version.
    if (done.tests)
      amend(
        context,
        new Map([[record.slug, { failed_upgrades: done.verdict === 'failed' ? [...others, key] : others }]]),
      );
    return { slug: record.slug, ...done };
  },
  raw: ({ verdict, package: name, from, to, advisory, reason, excerpt, warnings, branch }) =>
    paragraphs(
      `${verdict}: ${name} ${from}${to ? ` -> ${to}` : ''}${advisory ? `, for ${advisory}` : ''}. ${reason}`,
      excerpt,
      warnings.join('\n'),
      branch && `Nothing is merged or pushed. Read it with: git show ${branch}`,
    ),
  passes: ({ verdict }) => verdict !== 'failed',
  alwaysGates: true,
});

export const verbs = [check, enrich, upgradeVerb];
