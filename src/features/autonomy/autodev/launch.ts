// Starts a run or takes one up again, once all that could be known beforehand has been checked.
import { setTimeout as pause } from 'node:timers/promises';
import { PanError } from '../../../error';
import { DEFAULT_TREE } from '../../../planning/root';
import { nowMs } from '../../../platform/clock';
import { readBytes } from '../../../platform/files';
import { headCommit } from '../../../platform/git';
import { startInBackground } from '../../../platform/processes/background';
import { WATCH_MS } from '../../../platform/processes/streamed-run';
import { shellWord } from '../../../text/shell-words';
import type { OutsideContext, ReadContext } from '../../../verb/context';
import { abortFile, isAborted } from '../abort';
import { requireCi } from './ci';
import { assembleCrew, type Crew } from './crew';
import { writeDossier } from './dossier-files';
import { RUN_FORMAT, type RunEvent, type RunOptions, type Seen } from './events';
import { drive, takeUp } from './loop';
import { claimTree, isAlive, lastPulse, type Pulse, refuseIfRunning, release } from './presence';
import { requirePrices } from './prices';
import { engineArgv } from './programs';
import type { Course } from './run';
import { createRun, type RunFolder } from './run-folder';
import { RunState } from './state';
import { type RunSummary, summarize } from './summary';
import { survey } from './survey';
import { workerTitle } from './words';

export interface Preview {
  readonly status: 'ready';
  readonly options: RunOptions;
  readonly due: Seen['due'];
}

const LOG_FILE = 'output.log';

const callOf = (words: readonly string[]): string => `pan-tools ${words.map(shellWord).join(' ')}`;

interface Launching {
  /** The run to resume. */
  readonly earlier?: RunFolder;
  readonly detach: boolean;
  readonly course?: Course;
  /** The call of the engine that takes the run up again. */
  readonly resumeWith?: readonly string[];
}

export async function launch(
  outside: OutsideContext,
  options: RunOptions,
  { earlier, detach, course, resumeWith = ['autodev', 'resume'] }: Launching,
): Promise<RunSummary | Preview> {
  if (options.task && !course) {
    throw new PanError(
      'experiment_run',
      'The latest run here followed a task that only its experiment knows.',
      {
        remedy: 'Go on with "pan-tools experiment run NAME --resume".',
      },
    );
  }
  const context = onThisTree(outside);
  const crew = await preflight(context, options, outside.dryRun);
  const started: RunEvent = {
    type: 'started',
    at: nowMs(),
    format: RUN_FORMAT,
    options,
    commit: headCommit(context.project),
  };
  if (outside.dryRun) return { status: 'ready', options, due: survey(context, new RunState(started)).due };

  let pulse: Pulse | undefined;
  const folder = claimTree(context.store, () => {
    pulse = earlier && lastPulse(earlier);
    return earlier ?? createRun(context.store, started);
  });
  try {
    const run = { context, folder, crew, course, state: folder.readState() };
    if (earlier) takeUp(run, options, pulse);
    if (!detach) {
      await drive(run, callOf(resumeWith));
      writeDossier(context, folder, run.state);
      return summarize(folder, run.state);
    }
  } finally {
    release(folder);
  }
  return inBackground(context, folder, resumeWith);
}

/** Agents call the engine as their instructions say, with no flag for the tree. */
function onThisTree(context: ReadContext): ReadContext {
  const { track, treeDir } = context.tree.root;
  const isElsewhere = !track && treeDir !== DEFAULT_TREE;
  const env = {
    ...context.env,
    PAN_TRACK: track,
    PAN_PLANNING_DIR: isElsewhere ? treeDir : undefined,
    PAN_UNATTENDED: '1',
  };
  return { ...context, env, project: { ...context.project, env } };
}

async function preflight(context: ReadContext, options: RunOptions, dryRun: boolean): Promise<Crew> {
  refuseIfRunning(context.store);
  if (isAborted(context.store)) {
    throw new PanError('abort_file', `${abortFile(context.store)} forbids unattended work.`, {
      remedy: 'Delete that file to allow it again.',
    });
  }
  const crew = await assembleCrew(context.project, options, { maySend: !dryRun });
  requirePrices(context, options, crew);
  requireCi(context, options);
  const unapproved = options.hosts.filter((id) => !options.auto_approve.includes(id));
  if (unapproved.length > 0)
    context.notify(
      `${unapproved.map(workerTitle).join(' and ')} may do only what your settings for it allow unasked. To allow edits and commands, pass --auto-approve.`,
    );
  return crew;
}

/** Answers once the new process has the run, so that its refusal is not lost in a log. */
async function inBackground(
  { project }: ReadContext,
  folder: RunFolder,
  words: readonly string[],
): Promise<RunSummary> {
  const before = folder.readState().lastAt;
  const child = startInBackground(project, engineArgv(...words), folder.path(LOG_FILE));
  while (!child.hasEnded() && !isAlive(lastPulse(folder))) await pause(WATCH_MS);
  const state = folder.readState();
  if (!child.hasEnded() || state.lastAt > before) return summarize(folder, state);
  const said = readBytes(folder.path(LOG_FILE))?.toString().trim().slice(-1000);
  throw new PanError('detach_failed', `The run did not start in the background. ${said}`, {
    remedy: `Go on with \`${callOf(words)}\` in a terminal of your own.`,
  });
}
