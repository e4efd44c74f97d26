// Folds a run's events into what the loop knows.
import type { HostId } from '../../../hosts/host';
import type { CiResult, Failure, Need, RunEvent, RunOptions, Stop, UnitDecision, UnitResult } from './events';
import { backOffMs, consequenceOf, DROPS_IF_REPEATED, MAX_BACK_OFFS, UNKNOWN_RESET_MS } from './routes';

/** The steps that are the loop's own, and not `next-action`'s. */
export const FROM_IDEA = 'describe_project';
export const FOLLOW_PROMPT = 'follow_prompt';
export const CI_FIX = 'fix_ci';
export const CHECK_GATE = 'check_gate';

export interface OpenUnit extends UnitDecision {
  readonly number: number;
  readonly startedAt: number;
  readonly openPhases: readonly string[];
}

export interface Unit extends OpenUnit, UnitResult {
  readonly endedAt: number;
}

export interface Trouble {
  readonly failure: Failure;
  readonly detail: string;
  readonly inARow: number;
  /** When the host may be used again. Infinity for one that is left out. */
  readonly until: number;
}

export class RunState {
  options: RunOptions;
  readonly startedAt: number;
  readonly startCommit: string | undefined;
  lastAt: number;
  /** Time in which the loop was alive, waits included. */
  activeMs = 0;
  open: OpenUnit | undefined;
  stop: Stop | undefined;
  readonly units: Unit[] = [];
  readonly checks: CiResult[] = [];
  readonly spent = { usd: 0, tokens: 0, units: 0 };
  readonly unpriced = new Set<string>();
  readonly troubles = new Map<HostId, Trouble>();
  readonly setAside: Need[] = [];
  /** The gate's words, by the position at which it refused. */
  readonly refusals = new Map<string, string>();
  /** The units that count as tries, by position. */
  readonly tries = new Map<string, Unit[]>();
  /** How often gaps have been planned, by phase. */
  readonly mendings = new Map<string | null, number>();
  /** Tries in a row that changed nothing, and that did not advance. */
  readonly streak = { idle: 0, stalled: 0 };
  ci: { readonly phase: string; rounds: number; last?: CiResult } | undefined;
  /** The phases that the gate has passed. */
  readonly closed: string[] = [];
  /** The phases that an agent marked complete, which stand only once the gate agrees. */
  readonly claimed = new Set<string>();
  /** Why it does not, or how an agent went around it. */
  bypass: string | undefined;
  private markAtStop: string | undefined;

  constructor({ at, options, commit }: RunEvent & { type: 'started' }) {
    this.options = options;
    this.startedAt = this.lastAt = at;
    this.startCommit = commit;
  }

  apply(event: RunEvent): void {
    if (event.type !== 'resumed') this.activeMs += Math.max(0, event.at - this.lastAt);
    this.lastAt = event.at;
    if (event.type === 'resumed') this.resume(event.options, event.mark);
    if (event.type === 'unit_ended' && this.open)
      this.endUnit({ ...this.open, ...event.result, endedAt: event.at });
    if (event.type === 'ci_checked') this.takeCheck(event.result);
    if (event.type === 'stopped') [this.stop, this.markAtStop] = [event.stop, event.mark];
    if (event.type !== 'decided') return;
    const { decision, seen } = event;
    if (decision.do === 'set_aside') this.setAside.push(decision.need);
    if (decision.do !== 'unit') return;
    this.open = {
      ...decision,
      number: this.units.length + 1,
      startedAt: event.at,
      openPhases: seen.open_phases,
    };
    if (decision.host) this.spent.units++;
  }

  /** What a person may have mended is looked at again. The breakers reset only if they did change the project. */
  private resume(options: RunOptions, mark: string): void {
    if (this.stop && mark !== this.markAtStop) {
      this.tries.clear();
      this.mendings.clear();
      Object.assign(this.streak, { idle: 0, stalled: 0 });
      if (this.ci) this.ci.rounds = 0;
    }
    for (const forgotten of [this.troubles, this.refusals, this.unpriced]) forgotten.clear();
    this.ci = options.ci && this.ci ? { ...this.ci, last: undefined } : undefined;
    this.setAside.length = 0;
    this.stop = this.bypass = undefined;
    this.options = options;
  }

  private endUnit(unit: Unit): void {
    const { work, host, failure, advanced, completed } = unit;
    this.open = undefined;
    this.units.push(unit);
    this.spent.usd += unit.usd;
    this.spent.tokens += unit.tokens;
    for (const model of unit.unpriced) this.unpriced.add(model);
    if (host) this.judgeHost(host, unit);
    if (failure === 'gate_refused') this.refusals.set(work.position, unit.detail);
    if (failure === 'gate_bypassed')
      this.bypass = `${work.reason} The gate does not pass it:\n${unit.detail}`;
    this.bypass ??= unit.tampered;
    if (advanced || this.isTheWorksFault(unit)) this.countTry(unit);
    for (const phase of completed) {
      if (host) this.claimed.add(phase);
      else this.close(phase);
    }
  }

  private close(phase: string): void {
    this.claimed.delete(phase);
    this.closed.push(phase);
    if (this.options.ci) this.ci = { phase, rounds: 0 };
  }

  private isTheWorksFault({ failure }: Unit): boolean {
    return (
      failure !== null && failure !== 'permission' && ['retry', 'restart'].includes(consequenceOf(failure))
    );
  }

  private countTry(unit: Unit): void {
    const { work, host, advanced, changed } = unit;
    this.tries.set(work.position, [...(this.tries.get(work.position) ?? []), unit]);
    if (work.step === 'plan_gaps' && advanced)
      this.mendings.set(work.phase, (this.mendings.get(work.phase) ?? 0) + 1);
    if (work.step === CI_FIX && this.ci) this.ci = { phase: this.ci.phase, rounds: this.ci.rounds + 1 };
    if (!host && !advanced) return;
    this.streak.idle = advanced || changed ? 0 : this.streak.idle + 1;
    this.streak.stalled = advanced ? 0 : this.streak.stalled + 1;
  }

  private judgeHost(host: HostId, { failure, detail, advanced, endedAt, resets_at: reset = 0 }: Unit): void {
    const before = this.troubles.get(host);
    this.troubles.delete(host);
    if (!failure) return;
    const consequence = consequenceOf(failure);
    const isMoreOfTheSame =
      before &&
      (before.failure === failure ||
        (consequence === 'back_off' && consequenceOf(before.failure) === consequence));
    const inARow = isMoreOfTheSame && !advanced ? before.inARow + 1 : 1;
    const rest = (until: number): unknown => this.troubles.set(host, { failure, detail, inARow, until });
    if (consequence === 'drop' || (DROPS_IF_REPEATED.has(failure) && inARow > 1)) rest(Infinity);
    else if (consequence === 'back_off')
      rest(inARow > MAX_BACK_OFFS ? Infinity : endedAt + backOffMs(inARow));
    else if (consequence !== 'rest') rest(0);
    // A reset that has come and gone without lifting the limit is not believed at once a second time.
    else if (reset > endedAt) rest(Math.max(reset, inARow > 1 ? endedAt + backOffMs(inARow) : 0));
    else rest(endedAt + UNKNOWN_RESET_MS);
  }

  private takeCheck(result: CiResult): void {
    if (result.outcome === 'interrupted') return;
    this.checks.push(result);
    const isSettled = result.outcome === 'passed' || result.outcome === 'no_checks';
    this.ci = isSettled || !this.ci ? undefined : { ...this.ci, last: result };
  }
}
