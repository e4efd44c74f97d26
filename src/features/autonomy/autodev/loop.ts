// The outer loop: look, decide, record the decision, act, record what came of it.
import { spell } from '../../../content/spelling';
import { PanError } from '../../../error';
import { dollars, duration } from '../../../page/figures';
import { nowMs } from '../../../platform/clock';
import { withCleanUp } from '../../../platform/processes/interruption';
import { oneLine } from '../../../text/lines';
import { redact } from '../../repo/redaction';
import { logTrace } from '../../telemetry/traces/log';
import { checkCi } from './ci';
import { decide } from './decide';
import {
  type Decision,
  type RunEvent,
  type RunOptions,
  type Seen,
  type Stop,
  type UnitResult,
} from './events';
import { haltOf, lastPulse, type Pulse, spendOf } from './presence';
import { failureWords } from './routes';
import type { Run } from './run';
import { sparedHosts, spentToday } from './spend';
import { outcomeWords, saveSummary, unitRow } from './summary';
import { afresh, markOf, survey } from './survey';
import { carryOut, judgeInterrupted } from './unit';
import { Watch } from './watch';
import { momentAt, workerTitle, workTitle } from './words';

function record({ folder, state }: Run, event: RunEvent): void {
  folder.append(event);
  state.apply(event);
}

/** A detail is kept, and may be handed to another provider's model. */
function withoutSecrets<Result extends { detail: string }>({ context }: Run, result: Result): Result {
  return { ...result, detail: redact(result.detail, context.env) };
}

function endUnit(run: Run, result: UnitResult, at: number): void {
  record(run, { type: 'unit_ended', at, result: withoutSecrets(run, result) });
}

/** So that `optimize learn` sees what went wrong on every host, also those without hooks. */
function traceFailure({ context, folder, state }: Run, { failure, detail, session }: UnitResult): void {
  const unit = state.units.at(-1);
  if (!unit || !failure || failure === 'interrupted' || failure === 'budget') return;
  const { work, host, number } = unit;
  const happening = {
    type: 'error',
    category: failure,
    agent: work.agent?.agent,
    phase: work.phase,
    description: `In ${work.step}, ${workerTitle(host)} ${failureWords(failure)}. ${detail}`.trim(),
    context: { host, host_session: session ?? `${folder.id} ${number}` },
  };
  afresh(
    context,
    ({ tree, env }) => logTrace(tree, happening, env),
    () => undefined,
  );
}

/** Settles what a loop that died left open. `pulse` is its last sign of life. */
export function takeUp(run: Run, options: RunOptions, pulse: Pulse | undefined): void {
  const { context, folder, state } = run;
  folder.closeTornRow();
  const at = Math.max(state.lastAt, pulse?.at ?? 0);
  const { open } = state;
  if (open) endUnit(run, judgeInterrupted(run, open, spendOf(open, pulse)), at);
  else if (!state.stop) record(run, { type: 'waited', at });
  record(run, { type: 'resumed', at: nowMs(), options, mark: markOf(context) });
}

/** Goes on until a decision stops it. An error stops it too, and is in the record like any other reason. */
export async function drive(run: Run, resumeCall: string): Promise<void> {
  const { context, folder, state } = run;
  const sayIfInterrupted = (): void => {
    if (!state.stop) context.notify(spell(`The run is interrupted. Go on with \`${resumeCall}\`.`));
  };
  await withCleanUp(sayIfInterrupted, async () => {
    const stop = await takeSteps(run).catch(asStop);
    const { open } = state;
    if (open) endUnit(run, judgeInterrupted(run, open, spendOf(open, lastPulse(folder))), nowMs());
    record(run, { type: 'stopped', at: nowMs(), stop, mark: markOf(context) });
  });
  saveSummary(folder, state);
}

function asStop(error: unknown): Stop {
  if (error instanceof PanError)
    return { reason: 'error', detail: `${error.message} ${spell(error.details.remedy)}` };
  return { reason: 'error', detail: error instanceof Error ? error.message : String(error) };
}

async function takeSteps(run: Run): Promise<Stop> {
  const { context, folder, state } = run;
  const dayUsd = spentToday(folder, state);
  for (;;) {
    const { due: byRoadmap, open_phases } = survey(context, state);
    const due = run.course ? await run.course(run, byRoadmap) : byRoadmap;
    const seen: Seen = {
      halt: haltOf(folder),
      day_usd: dayUsd(),
      spared: sparedHosts(context, state),
      due,
      open_phases,
    };
    const at = nowMs();
    const decision = decide(state, seen, at);
    record(run, { type: 'decided', at, seen, decision });
    if (decision.do === 'stop') return { reason: decision.reason, detail: decision.detail.trim() };
    await act(run, decision, seen);
    saveSummary(folder, state);
  }
}

async function act(run: Run, decision: Decision, seen: Seen): Promise<void> {
  const { context, folder, state } = run;
  if (state.open) {
    const result = await carryOut(run, state.open, seen.day_usd);
    endUnit(run, result, nowMs());
    traceFailure(run, result);
    for (const unit of state.units.slice(-1)) {
      const took = [
        duration(unit.endedAt - unit.startedAt),
        ...(unit.usd > 0 ? [dollars(unit.usd)] : []),
      ].join(', ');
      context.notify(
        `#${unit.number} ${workTitle(unit.work)}: ${workerTitle(unit.host)} ${outcomeWords(unitRow(unit))} (${took}).`,
      );
    }
  } else if (decision.do === 'check_ci') {
    const result = await checkCi(run, decision.phase);
    record(run, { type: 'ci_checked', at: nowMs(), result: withoutSecrets(run, result) });
    context.notify(`CI after phase ${result.phase}: ${result.outcome.replace('_', ' ')}.`);
  } else if (decision.do === 'wait') {
    const doing = `waiting until ${momentAt(decision.until)}`;
    context.notify(`${decision.why}, so the run is ${doing}.`);
    await new Watch(run, doing, { ms: Infinity }).sleep(
      decision.until - nowMs(),
      () => haltOf(folder) !== null,
    );
    record(run, { type: 'waited', at: nowMs() });
  } else if (decision.do === 'set_aside') {
    const { phase, detail } = decision.need;
    context.notify(`${phase ? `Phase ${phase}` : 'The project'} needs a person. ${oneLine(detail)}`);
  }
}
