import { openInBrowser } from '../../platform/browser';
import { aligned, counted } from '../../text/wording';
import { optional, phaseId, text, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { assembleDossier, figuresOf, headlineOf, wayOn } from './autodev/dossier';
import { DOSSIER_FILES, dossierMarkdown, writeDossier } from './autodev/dossier-files';
import { launch, type Preview } from './autodev/launch';
import { changedOptions, newOptions, runFlags } from './autodev/options';
import { askToStop } from './autodev/presence';
import { replay } from './autodev/replay';
import { allRuns, requireRun } from './autodev/run-folder';
import { type RunSummary, summarize } from './autodev/summary';
import { workerTitle, workTitle } from './autodev/words';

const NO_RUN = { status: 'none', run: null } as const;
type Standing = RunSummary | Preview | typeof NO_RUN;

const runName = optional(text('The run, by its name or number (default: the latest)'));

const withWayOn = (answer: Standing): object =>
  'folder' in answer ? { ...answer, next: wayOn(answer) || null } : answer;

function inWords(answer: Standing): string {
  if (answer.status === 'none') return 'There has been no unattended run here.';
  if (answer.status === 'ready') {
    const { due, options } = answer;
    const first =
      due.kind === 'work' ? workTitle(due.work) : due.kind === 'person' ? due.need.detail : due.reason;
    return `Ready to run on ${options.hosts.map(workerTitle).join(', then ')}. Due first: ${first}`;
  }
  const needs = answer.needs_person.map(({ detail }) => detail);
  const parts = [
    `Run ${answer.run}: ${headlineOf(answer)}`,
    aligned(Object.entries(figuresOf(answer)), '  '),
    answer.detail,
    ...needs,
    wayOn(answer),
  ];
  return parts.filter(Boolean).join('\n\n');
}

const asRun = {
  effect: 'external',
  json: withWayOn,
  raw: inWords,
  passes: ({ status }: Standing) => ['complete', 'running', 'ready'].includes(status),
  alwaysGates: true,
} as const;

const run = defineVerb({
  ...asRun,
  name: 'autodev run',
  summary: 'Work through the roadmap unattended, each step in a fresh headless session of a host',
  flags: { ...runFlags, phase: optional(phaseId('Work on this phase alone')) },
  examples: [
    'autodev run --auto-approve all --max-usd 40',
    'autodev run --hosts claude,codex --auto-approve all --max-time 8h --detach',
    'autodev run --phase 3 --auto-approve all --ci',
  ],
  orchestrate: ({ phase, ...flags }, context) => launch(context, newOptions(context, flags, phase), flags),
});

const resume = defineVerb({
  ...asRun,
  name: 'autodev resume',
  summary: 'Go on with the latest unattended run, under what is left of its caps unless they are raised',
  flags: runFlags,
  examples: ['autodev resume', 'autodev resume --max-usd 60'],
  orchestrate(flags, context) {
    const earlier = requireRun(context.store);
    return launch(context, changedOptions(context, flags, earlier.readState().options), {
      earlier,
      detach: flags.detach,
    });
  },
});

const status = defineVerb({
  name: 'autodev status',
  summary: 'Say what an unattended run is doing or why it stopped, and what it has spent',
  effect: 'read',
  args: { run: runName },
  examples: ['autodev status --raw'],
  run({ run: name }, { store }): Standing {
    const folder = name ? requireRun(store, name) : allRuns(store).at(-1);
    return folder ? summarize(folder, folder.readState()) : NO_RUN;
  },
  json: withWayOn,
  raw: inWords,
});

const stop = defineVerb({
  name: 'autodev stop',
  summary: 'Ask the unattended run to stop after the unit that it is on',
  effect: 'external',
  flags: { now: toggle('End that unit too. What it has written stays, and a resume goes on from there') },
  examples: ['autodev stop', 'autodev stop --now'],
  orchestrate({ now }, { store, dryRun }) {
    const folder = askToStop(store, { now, dryRun });
    return { run: folder.id, stops: now ? 'now' : 'after_unit' };
  },
  raw: ({ run: id, stops }) => `Run ${id} stops ${stops === 'now' ? 'now' : 'after the unit that it is on'}.`,
});

const report = defineVerb({
  name: 'autodev report',
  summary: "Write a run's dossier as markdown and HTML: what it did, what it cost, and what needs a person",
  effect: 'external',
  args: { run: runName },
  flags: { open: toggle('Open the page in the browser') },
  examples: ['autodev report --raw', 'autodev report 3 --open'],
  orchestrate({ run: name, open }, context) {
    const folder = requireRun(context.store, name);
    const dossier = (context.dryRun ? assembleDossier : writeDossier)(context, folder, folder.readState());
    const page = folder.path(DOSSIER_FILES.html);
    if (open && !context.dryRun && !openInBrowser(context.project, page))
      context.notify(`No browser could be started. Open ${page} yourself.`);
    return dossier;
  },
  json: ({ summary, headline, attention }) => ({
    run: summary.run,
    status: summary.status,
    stop_reason: summary.stop_reason,
    headline,
    markdown: `${summary.folder}/${DOSSIER_FILES.markdown}`,
    html: `${summary.folder}/${DOSSIER_FILES.html}`,
    needs_person: attention,
  }),
  raw: dossierMarkdown,
});

const replayVerb = defineVerb({
  name: 'autodev replay',
  summary: "Take a run's decisions again from its black box, and say whether they come out the same",
  effect: 'read',
  args: { run: runName },
  examples: ['autodev replay --raw', 'autodev replay 3 --gate'],
  run: ({ run: name }, { store }) => replay(requireRun(store, name)),
  raw({ decisions }) {
    const differing = decisions.filter(({ same }) => !same).length;
    const rows = decisions.map(({ at, recorded, replayed, same }) => [
      at,
      recorded,
      same ? '' : `NOW: ${replayed}`,
    ]);
    return `${aligned(rows)}\n\n${counted(decisions.length, 'decision')}, ${differing > 0 ? `${differing} not` : 'all'} the same.`;
  },
  passes: ({ matches }) => matches,
});

export const verbs = [run, resume, status, stop, report, replayVerb];
