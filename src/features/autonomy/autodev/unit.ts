// Carries out one unit, and judges it by what it left on the disk.
import { type HeadlessRun, runHeadless } from '../../../hosts/headless/run';
import { headCommit } from '../../../platform/git';
import type { ReadContext } from '../../../verb/context';
import { assignmentFor } from './assignment';
import { type Failure, NO_SPEND, type Spend, type UnitResult, type Work } from './events';
import { callEngine, excerpt, wordsOfCall } from './programs';
import type { Run } from './run';
import { Meter } from './spend';
import { CHECK_GATE, CI_FIX, FOLLOW_PROMPT, type OpenUnit, type RunState } from './state';
import { afresh, dueIn, markOf, phaseNumbered } from './survey';
import { watchForTampering } from './tampering';
import { Watch } from './watch';
import { workerTitle, workTitle } from './words';

type Progress = Pick<UnitResult, 'advanced' | 'asks' | 'completed' | 'commit'>;
type Ending = Pick<UnitResult, 'failure' | 'detail'>;

export async function carryOut(run: Run, unit: OpenUnit, dayUsd: number): Promise<UnitResult> {
  const { context, state } = run;
  const { work, host } = unit;
  const left = host ? leftToSpend(state, dayUsd) : {};
  const doing = `#${unit.number} ${workTitle(work)} · ${workerTitle(host)}`;
  const watch = new Watch(run, doing, { ms: state.options.unit_ms, ...left });
  if (work.step === CHECK_GATE) return checkGate(context, work.phase ?? '', watch);

  const failed = await runCommands(context, work, watch);
  const member = host && run.crew.get(host);
  if (failed || !work.agent || !member) {
    const progress = progressSince(run, unit, work.position);
    const ending = failed ?? { failure: progress.advanced ? null : 'no_progress', detail: '' };
    return { ...NO_SPEND, ...progress, ...ending, changed: progress.advanced };
  }

  // What the engine has just done is not the agent's doing.
  const position = work.run.length > 0 || work.step === CI_FIX ? positionOf(run, work) : work.position;
  const mark = markOf(context, work.phase);
  const task = { ...assignmentFor(context, state, unit, work.agent, member), maxUsd: left.usd };
  const meter = new Meter(context, member.host, task.model);
  const tampering = watchForTampering(context, unit);
  const session = await runHeadless(context.project, member.host, task, (soFar) =>
    watch.shouldEnd(() => meter.soFar(soFar)),
  );
  const progress = progressSince(run, unit, position);
  const changed = progress.advanced || markOf(context, work.phase) !== mark;
  const shortfall = watch.cut ?? shortfallOf(session.denied && !task.autoApprove, changed);
  return {
    ...meter.final(session),
    ...progress,
    ...endingOf(session, progress.advanced ? null : shortfall),
    changed,
    tampered: tampering(),
    resets_at: session.failure?.resetsAtMs,
    session: session.id,
  };
}

function leftToSpend({ options, spent }: RunState, dayUsd: number): { usd?: number; tokens?: number } {
  const usd = Math.min((options.max_usd ?? Infinity) - spent.usd, (options.max_usd_day ?? Infinity) - dayUsd);
  return {
    usd: usd < Infinity ? Math.ceil(usd * 1e4) / 1e4 : undefined,
    tokens: options.max_tokens === null ? undefined : options.max_tokens - spent.tokens,
  };
}

/** Undefined if they all work. */
async function runCommands({ project }: ReadContext, work: Work, watch: Watch): Promise<Ending | undefined> {
  for (const call of work.run) {
    const { ok, error, why } = await callEngine(project, wordsOfCall(call), watch.shouldEnd);
    if (watch.cut) return { failure: watch.cut, detail: '' };
    if (!ok)
      return {
        failure: error === 'phase_gate_refused' ? 'gate_refused' : 'command_failed',
        detail: excerpt(why),
      };
  }
  return undefined;
}

async function checkGate({ project }: ReadContext, phase: string, watch: Watch): Promise<UnitResult> {
  const { ok, why } = await callEngine(project, ['phase', 'gate', phase], watch.shouldEnd);
  const failure = watch.cut === 'interrupted' || watch.cut === 'budget' ? watch.cut : 'gate_bypassed';
  const ending: Ending = ok ? { failure: null, detail: '' } : { failure, detail: excerpt(why) };
  return {
    ...NO_SPEND,
    ...ending,
    advanced: ok,
    changed: ok,
    completed: ok ? [phase] : [],
    commit: headCommit(project),
  };
}

/** Undefined if the tree cannot be read. A fix for CI is no step of the plan, so its commit is what counts. */
function positionOf({ context, state }: Run, work: Work): string | undefined {
  if (work.step === CI_FIX) return headCommit(context.project);
  if (work.step === FOLLOW_PROMPT) return markOf(context);
  const read = (fresh: ReadContext): string => {
    const due = dueIn(fresh, state, work.phase);
    return due.kind === 'work' ? due.work.position : due.kind;
  };
  return afresh<string | undefined>(context, read, () => undefined);
}

function progressSince(run: Run, { work, openPhases }: OpenUnit, position: string | undefined): Progress {
  const closed = ({ tree }: ReadContext): string[] =>
    openPhases.filter((number) => phaseNumbered(tree, number)?.complete);
  const reached = positionOf(run, work) ?? position;
  return {
    advanced: work.step !== CHECK_GATE && reached !== position,
    asks: reached === 'person',
    completed: afresh(run.context, closed, () => []),
    commit: headCommit(run.context.project),
  };
}

function shortfallOf(wasDenied: boolean, changed: boolean): Failure {
  if (wasDenied) return 'permission';
  return changed ? 'unfinished' : 'no_progress';
}

function endingOf({ failure, said }: HeadlessRun, shortfall: Failure | null): Ending {
  return { failure: failure?.kind ?? shortfall, detail: excerpt(failure?.message ?? said) };
}

/** For a unit whose loop died: the disk says how far it got, and the last pulse what it took. */
export function judgeInterrupted(run: Run, unit: OpenUnit, spend: Spend): UnitResult {
  const before = unit.work.step === CI_FIX ? run.state.units.at(-1)?.commit : unit.work.position;
  const progress = progressSince(run, unit, before);
  const { advanced } = progress;
  return { ...spend, ...progress, changed: advanced, failure: advanced ? null : 'interrupted', detail: '' };
}
