// What the loop does next. It is pure, so that `replay` reaches the same decisions from the black box.
import type { HostId } from '../../../hosts/host';
import { dollars, duration } from '../../../page/figures';
import { counted } from '../../../text/wording';
import type { Decision, Need, Route, Seen, Stop, StopReason, Work } from './events';
import { consequenceOf, failureWords, PATIENT_BACK_OFFS } from './routes';
import { CHECK_GATE, CI_FIX, type RunState, type Trouble } from './state';
import { momentAt, workerTitle } from './words';

const MAX_TRIES = 3;
const MAX_IDLE = 3;
const MAX_STALLED = 2 * MAX_TRIES;
const MAX_MENDINGS = 3;

const stop = (reason: StopReason, detail: string): Decision => ({ do: 'stop', reason, detail });

export function decide(state: RunState, seen: Seen, now: number): Decision {
  const { due, halt } = seen;
  if (halt) return stop(halt, halt === 'abort_file' ? 'The abort file is there.' : 'It was asked to stop.');
  if (state.bypass) return stop('gate_bypassed', state.bypass);
  const claimed = [...state.claimed].find((phase) => !seen.open_phases.includes(phase));
  if (!state.ci && !claimed && due.kind === 'done') return stop('complete', due.reason);
  if (activeAt(state, now) >= state.options.max_ms)
    return stop('max_time', `The run has taken its ${duration(state.options.max_ms)}.`);
  if (claimed) return startUnit(state, gateCheck(claimed), seen, now);
  if (state.streak.idle >= MAX_IDLE)
    return stop('no_progress', `${counted(MAX_IDLE, 'unit')} in a row changed nothing. ${lastWords(state)}`);
  if (state.ci) return satisfyCi(state, state.ci, seen, now);
  if (due.kind === 'person') return setAside(due.need);
  if (due.kind !== 'work') return stop(due.kind === 'blocked' ? 'needs_person' : 'error', due.reason);
  const hopeless = whyHopeless(state, due.work);
  if (hopeless) {
    const { phase } = due.work;
    return setAside({ phase, why: 'quarantined', detail: hopeless, command: '/pan:progress' });
  }
  if (state.streak.stalled >= MAX_STALLED)
    return stop(
      'no_progress',
      `${counted(MAX_STALLED, 'unit')} in a row finished nothing. ${lastWords(state)}`,
    );
  return startUnit(state, due.work, seen, now);
}

const setAside = (need: Need): Decision => ({ do: 'set_aside', need });

function gateCheck(phase: string): Work {
  return {
    phase,
    step: CHECK_GATE,
    reason: `An agent marked phase ${phase} complete.`,
    position: `gate ${phase}`,
    run: [],
  };
}

export const activeAt = (state: RunState, now: number): number =>
  state.activeMs + Math.max(0, now - state.lastAt);

function lastWords({ units }: RunState): string {
  const detail = units.at(-1)?.detail;
  return detail ? `The last one said: ${detail}` : '';
}

function whyHopeless(state: RunState, { position, step, phase, reason }: Work): string | undefined {
  const tries = state.tries.get(position) ?? [];
  const last = tries.at(-1);
  if (last && tries.length >= MAX_TRIES) {
    const ending = last.failure
      ? `The last try ${failureWords(last.failure)}. ${last.detail}`
      : 'It keeps coming back.';
    return `${reason} The step ${step} was tried ${tries.length} times. ${ending}`.trim();
  }
  return step === 'plan_gaps' && (state.mendings.get(phase) ?? 0) >= MAX_MENDINGS
    ? `${MAX_MENDINGS} rounds of mending were not enough. ${reason}`
    : undefined;
}

function satisfyCi(
  state: RunState,
  { phase, rounds, last }: NonNullable<RunState['ci']>,
  seen: Seen,
  now: number,
): Decision {
  if (!last) return { do: 'check_ci', phase };
  if (last.outcome !== 'failed') return stop('ci_unavailable', last.detail);
  if (rounds >= state.options.ci_rounds)
    return stop('ci_failed', `CI still fails after ${counted(rounds, 'fix round')}.\n${last.detail}`);
  const agent = { agent: 'pan-executor', prompt: last.detail };
  const work = {
    phase,
    step: CI_FIX,
    reason: `CI fails after phase ${phase}.`,
    position: `ci ${phase}`,
    run: [],
    agent,
  };
  return startUnit(state, work, seen, now);
}

/** The engine's own steps cost nothing, so a phase that is ready still closes when the money has run out. */
function startUnit(state: RunState, work: Work, seen: Seen, now: number): Decision {
  if (!work.agent)
    return { do: 'unit', work, host: null, route: state.tries.has(work.position) ? 'retry' : 'first' };
  const cap = reachedCap(state, seen);
  if (cap) return stop(cap.reason, cap.detail);
  const host = chooseHost(state, seen, now);
  return typeof host === 'string' ? { do: 'unit', work, host, route: routeOf(state, work, host) } : host;
}

function reachedCap({ options, spent, unpriced }: RunState, seen: Seen): Stop | undefined {
  const { max_usd: usd, max_usd_day: day, max_tokens: tokens, max_units: count } = options;
  const caps: readonly (readonly [StopReason, boolean, string])[] = [
    [
      'max_usd',
      usd !== null && spent.usd >= usd,
      `The run has spent ${dollars(spent.usd)} of its ${dollars(usd ?? 0)}.`,
    ],
    [
      'max_usd_day',
      day !== null && seen.day_usd >= day,
      `Runs have spent ${dollars(seen.day_usd)} today, and budget.max_usd_day is ${day}.`,
    ],
    [
      'max_tokens',
      tokens !== null && spent.tokens >= tokens,
      `The run has used ${spent.tokens} of its ${tokens} tokens.`,
    ],
    ['max_units', spent.units >= count, `The run has had its ${counted(count, 'unit')}.`],
    [
      'cost_unknown',
      (usd ?? day) !== null && unpriced.size > 0,
      `There is a cap in dollars, but no price for ${[...unpriced].join(', ')}.`,
    ],
  ];
  const [reason, , detail = ''] = caps.find(([, isReached]) => isReached) ?? [];
  return reason && { reason, detail };
}

/** The first host that is free, or else what to do instead. */
function chooseHost(state: RunState, { spared }: Seen, now: number): HostId | Decision {
  const resting: (Pick<Trouble, 'failure' | 'until' | 'detail'> & { words: string })[] = [];
  for (const host of state.options.hosts) {
    const trouble = state.troubles.get(host);
    const week = spared.find((entry) => entry.host === host);
    if (week && week.until > (trouble?.until ?? 0)) {
      const words = `${workerTitle(host)} has used the share of its week that cost.weekly_limit_stop_pct allows`;
      resting.push({ failure: 'usage_limit', until: week.until, words, detail: '' });
      continue;
    }
    if (!trouble || trouble.until <= now) return host;
    resting.push({ ...trouble, words: `${workerTitle(host)} ${failureWords(trouble.failure)}` });
    if (consequenceOf(trouble.failure) === 'back_off' && trouble.inARow <= PATIENT_BACK_OFFS) break;
  }
  const until = Math.min(...resting.map((trouble) => trouble.until));
  if (until === Infinity)
    return stop('no_host', resting.map(({ words, detail }) => `${words}: ${detail}`).join('\n'));
  const why = resting.map(({ words }) => words).join('; ');
  if (activeAt(state, until) < state.options.max_ms) return { do: 'wait', until, why };
  const isLimit = resting.some(({ failure }) => failure === 'usage_limit');
  return stop(
    isLimit ? 'usage_limit' : 'max_time',
    `${why}. Nothing can go on before ${momentAt(until)}, by when the run's time is up.`,
  );
}

function routeOf(state: RunState, work: Work, host: HostId): Route {
  const last = state.units.findLast((unit) => unit.work.position === work.position);
  if (!last?.failure) return 'first';
  if (last.host !== host) return 'handover';
  const tries = state.tries.get(work.position) ?? [];
  const escalations = state.units.filter(
    (unit) => unit.route === 'escalate' && unit.work.phase === work.phase,
  );
  if (tries.length > 1 && work.agent?.model && escalations.length < state.options.max_escalations)
    return 'escalate';
  // An error that did not help once is left out the second time.
  return tries.length > 1 || consequenceOf(last.failure) === 'restart' ? 'restart' : 'retry';
}
