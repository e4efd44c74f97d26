// Keeps an eye on the run while it waits for something else: the pulse, the live line, and the caps.
import { setTimeout as pause } from 'node:timers/promises';
import { abbreviated, dollars, duration } from '../../../page/figures';
import { nowMs } from '../../../platform/clock';
import { WATCH_MS } from '../../../platform/processes/streamed-run';
import { activeAt } from './decide';
import { NO_SPEND, type Spend } from './events';
import { mustHaltNow, writePulse } from './presence';
import type { Run } from './run';

const PULSE_MS = 1000;

export type Cut = 'interrupted' | 'budget' | 'timed_out';

export class Watch {
  /** Why the work was ended, if it was. */
  cut: Cut | undefined;
  private readonly since = nowMs();
  private lastPulse = 0;
  private spend = NO_SPEND;

  constructor(
    private readonly run: Run,
    private readonly doing: string,
    private readonly limits: { readonly ms: number; readonly usd?: number; readonly tokens?: number },
  ) {
    this.beat();
  }

  /** Whether the work has to end now. `measure` gives what it has taken so far. */
  readonly shouldEnd = (measure?: () => Spend): boolean => {
    if (nowMs() - this.lastPulse >= PULSE_MS) {
      this.spend = measure?.() ?? this.spend;
      this.beat();
    }
    this.cut ??= this.reasonToEnd();
    return this.cut !== undefined;
  };

  /** Goes by the clock, so that a machine that has slept does not wait all over again. */
  async sleep(ms: number, shouldWake = (): boolean => false): Promise<void> {
    const until = nowMs() + ms;
    while (nowMs() < until && !this.shouldEnd() && !shouldWake())
      await pause(Math.min(WATCH_MS, until - nowMs()));
  }

  private reasonToEnd(): Cut | undefined {
    const { folder, state } = this.run;
    const { ms, usd = Infinity, tokens = Infinity } = this.limits;
    if (mustHaltNow(folder)) return 'interrupted';
    if (activeAt(state, nowMs()) >= state.options.max_ms) return 'budget';
    if (this.spend.usd >= usd || this.spend.tokens >= tokens) return 'budget';
    return nowMs() - this.since >= ms ? 'timed_out' : undefined;
  }

  private beat(): void {
    const { context, folder, state } = this.run;
    const { doing, spend } = this;
    this.lastPulse = nowMs();
    writePulse(folder, { doing, unit: state.open?.number ?? null, spend });
    const times = `${duration(nowMs() - this.since)} (run ${duration(activeAt(state, nowMs()))})`;
    const spent = `${dollars(state.spent.usd + spend.usd)} · ${abbreviated(state.spent.tokens + spend.tokens)} tok`;
    context.showProgress(`${doing} · ${times} · ${spent}`);
  }
}
