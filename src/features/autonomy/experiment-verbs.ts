import { PanError, UsageError } from '../../error';
import { HOSTS } from '../../hosts/all';
import { claude } from '../../hosts/claude';
import { servedHost } from '../../hosts/served';
import { asNumber } from '../../text/data';
import { aligned, counted } from '../../text/wording';
import type { ReadContext } from '../../verb/context';
import { choice, integer, optional, text, toggle, withDefault } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { experimentSlug } from '../knowledge/harvests';
import { launch } from './autodev/launch';
import { changedOptions, newOptions, runFlags, span } from './autodev/options';
import { askToStop } from './autodev/presence';
import { allRuns } from './autodev/run-folder';
import { harvest, prune } from './experiments/clearing';
import { courseFor, taskOf } from './experiments/course';
import {
  ARCHIVED,
  experimentsRoot,
  folderNames,
  inside,
  openExperiment,
  requireFolder,
  siteOf,
} from './experiments/experiment';
import { scaffold } from './experiments/scaffold';
import { saveStanding, type Standing, standingOf, standingText } from './experiments/standing';

const DEFAULT_BUDGET = 40;
const DEFAULT_TIMEOUT_MS = 3_600_000;

const rootFlag = {
  root: optional(text('The folder that holds the experiments (default: ~/pan-experiments)')),
};
const onOne = { tree: 'optional', args: { slug: experimentSlug("The experiment's name") } } as const;

const folderOf = (context: ReadContext, { slug, root }: { slug: string; root: string | undefined }): string =>
  requireFolder(experimentsRoot(context, root), slug);

const newVerb = defineVerb({
  ...onOne,
  name: 'experiment new',
  summary: 'Make a project of its own from an idea, with a repository and PAN installed',
  effect: 'external',
  flags: {
    idea: text('The markdown file that says what to build'),
    runtime: optional(
      choice(
        'The host that is to build it (default: the one that this engine serves, or claude)',
        HOSTS.map(({ id }) => id),
      ),
    ),
    budget: withDefault(integer('The most sessions that a run of it may start', 1), DEFAULT_BUDGET),
    skipInstaller: toggle('Do not install PAN in it'),
    ...rootFlag,
  },
  examples: ['experiment new csv-tool --idea idea.md --runtime codex --budget 20'],
  orchestrate({ runtime, root, ...sketch }, context) {
    const host = HOSTS.find(({ id }) => id === (runtime ?? servedHost()?.host)) ?? claude;
    return scaffold(context, { ...sketch, host, root: experimentsRoot(context, root) });
  },
  raw: ({ path }) => path,
});

const list = defineVerb({
  name: 'experiment list',
  summary: 'List the experiments, and how each stands',
  effect: 'read',
  tree: 'optional',
  flags: rootFlag,
  examples: ['experiment list --raw'],
  run(flags, context) {
    const root = experimentsRoot(context, flags.root);
    const names = folderNames(root);
    const archived = names.filter((name) => name.includes(ARCHIVED));
    const experiments = names
      .filter((name) => !archived.includes(name))
      .map((slug) => {
        try {
          const { manifest, dir, host } = openExperiment(root, slug);
          const { status, stop_reason } = standingOf(slug, dir);
          return { ...manifest, experiment_id: slug, runtime: host.id, path: dir, status, stop_reason };
        } catch (error) {
          if (error instanceof PanError)
            return { experiment_id: slug, runtime: null, status: 'unreadable', problem: error.message };
          throw error;
        }
      });
    return { root, experiments, count: experiments.length, archived };
  },
  raw: ({ root, experiments }) =>
    aligned(
      experiments.map((one) => [
        one.experiment_id,
        one.status,
        'problem' in one ? (one.problem ?? '') : one.runtime,
      ]),
    ) || `There is no experiment in ${root}.`,
});

const manifestVerb = defineVerb({
  ...onOne,
  name: 'experiment manifest',
  summary: 'Show what an experiment was made with',
  effect: 'read',
  flags: rootFlag,
  examples: ['experiment manifest csv-tool'],
  run({ slug, root }, context) {
    const { manifest, dir } = openExperiment(experimentsRoot(context, root), slug);
    return { ...manifest, experiment_id: slug, path: dir };
  },
});

const { maxUsd, maxTokens, maxUnits, unitTime, detach } = runFlags;

const run = defineVerb({
  ...onOne,
  name: 'experiment run',
  summary: 'Have a host build an experiment unattended, from its idea to the end of its roadmap',
  effect: 'external',
  flags: {
    autoApprove: toggle('Let the host edit files and run commands unasked'),
    prompt: optional(text('Give the host this task instead of the steps of a project')),
    timeout: optional(span('The longest to run (default: 1h)', { bare: 's' })),
    maxUsd,
    maxTokens,
    maxUnits: { ...maxUnits, summary: "The most sessions to start (default: the experiment's budget)" },
    unitTime,
    detach,
    resume: toggle('Go on with its latest run, under what is left of its caps'),
    ...rootFlag,
  },
  examples: [
    'experiment run csv-tool --auto-approve --max-usd 10',
    'experiment run csv-tool --resume --timeout 2h',
  ],
  async orchestrate(
    { slug, root: typedRoot, autoApprove, prompt, timeout, resume, ...caps },
    outside,
  ): Promise<Standing> {
    if (resume && prompt)
      throw new UsageError('A run that is resumed keeps its task.', 'Leave out --prompt or --resume.');
    const root = experimentsRoot(outside, typedRoot);
    const { dir, host, manifest } = openExperiment(root, slug);
    const context = inside(outside, dir);
    const flags = {
      ...caps,
      hosts: [host.id],
      autoApprove: autoApprove ? [host.id] : undefined,
      maxTime: timeout,
    };
    const usual = {
      maxTime: timeout ?? DEFAULT_TIMEOUT_MS,
      maxUnits: caps.maxUnits ?? asNumber(manifest.budget) ?? DEFAULT_BUDGET,
    };
    const earlier = resume ? allRuns(context.store).at(-1) : undefined;
    if (resume && !earlier)
      throw new PanError('run_not_found', `${slug} has not been run yet.`, { remedy: 'Leave out --resume.' });
    const options = earlier
      ? changedOptions(context, flags, earlier.readState().options)
      : { ...newOptions(context, { ...flags, ...usual }, undefined), task: taskOf(context, prompt) };
    const resumeWith = ['experiment', 'run', slug, '--resume', '--root', root];
    await launch(context, options, {
      earlier,
      detach: caps.detach,
      resumeWith,
      course: options.task && courseFor(options.task),
    });
    const standing = standingOf(slug, dir);
    if (outside.dryRun) return { ...standing, status: 'ready' };
    return caps.detach ? standing : saveStanding(standing);
  },
  raw: standingText,
  passes: ({ status }) => ['done', 'running', 'ready'].includes(status),
  alwaysGates: true,
});

const status = defineVerb({
  ...onOne,
  name: 'experiment status',
  summary: 'Say what an experiment is doing or how it ended, and what it has spent',
  effect: 'read',
  flags: rootFlag,
  examples: ['experiment status csv-tool --raw'],
  run: (input, context) => standingOf(input.slug, folderOf(context, input)),
  raw: standingText,
});

const stop = defineVerb({
  ...onOne,
  name: 'experiment stop',
  summary: "End an experiment's run now; what it has written stays",
  effect: 'external',
  flags: rootFlag,
  examples: ['experiment stop csv-tool'],
  orchestrate(input, context) {
    const dir = folderOf(context, input);
    askToStop(siteOf(dir), { now: true, dryRun: context.dryRun });
    return { ...standingOf(input.slug, dir), status: 'stopping', stop_reason: 'manual' };
  },
  raw: ({ experiment_id: slug }) => `Experiment ${slug} stops now.`,
});

const harvestVerb = defineVerb({
  ...onOne,
  name: 'experiment harvest',
  summary: "Keep an experiment's planning tree, traces and run records under PAN_HOME",
  effect: 'external',
  flags: rootFlag,
  examples: ['experiment harvest csv-tool'],
  orchestrate: (input, context) => harvest(context, input.slug, folderOf(context, input)),
  raw: ({ files, harvest_path: path, left_out: links }) =>
    [
      `${counted(files, 'file')} in ${path}`,
      ...links.map((link) => `Left out, as it is a link: ${link}`),
    ].join('\n'),
});

const pruneVerb = defineVerb({
  ...onOne,
  name: 'experiment prune',
  summary: "Put an experiment's folder away under another name; its harvest stays",
  effect: 'destructive',
  flags: { hard: toggle('Delete the folder, which cannot be undone'), ...rootFlag },
  examples: ['experiment prune csv-tool', 'experiment prune csv-tool --hard'],
  orchestrate: (input, context) => prune(context, input.slug, folderOf(context, input), input.hard),
  raw: ({ pruned, archive_path: archive }) =>
    archive ? `${pruned} is now ${archive}` : `${pruned} is deleted.`,
});

export const verbs = [newVerb, list, manifestVerb, run, status, stop, harvestVerb, pruneVerb];
