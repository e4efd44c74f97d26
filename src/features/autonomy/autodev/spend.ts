// What a session has cost, by what the host prints and by its own records, whichever knows of more.
import { PanError, unlessDamaged } from '../../../error';
import { configuredModel } from '../../../hosts/configuration';
import type { ModelUse } from '../../../hosts/headless/recipe';
import { HEADLESS } from '../../../hosts/headless/recipes';
import type { Session } from '../../../hosts/headless/run';
import type { Host } from '../../../hosts/host';
import { allTokens } from '../../../hosts/records/tokens';
import { setting } from '../../../planning/config';
import { DAY_MS, isoTime, nowMs, today } from '../../../platform/clock';
import type { ReadContext } from '../../../verb/context';
import { readLimits } from '../../telemetry/cost/limits';
import { logSession } from '../../telemetry/cost/log-session';
import { dollarsFor, readRates } from '../../telemetry/cost/rates';
import { readSpending } from '../../telemetry/cost/spending';
import { NO_SPEND, type Seen, type Spend } from './events';
import { lastPulse, spendOf } from './presence';
import { allRuns, type RunFolder } from './run-folder';
import type { RunState } from './state';

interface Item {
  readonly model: string | null | undefined;
  readonly tokens: number;
  readonly usd: number | null | undefined;
}

/** How often the records of a host that prints no usage until its end are read. */
const RECORDS_MS = 5000;

function total(items: readonly Item[], host: Host): Spend {
  const unpriced = items.filter(({ tokens, usd }) => tokens > 0 && typeof usd !== 'number');
  return {
    tokens: items.reduce((sum, { tokens }) => sum + tokens, 0),
    usd: items.reduce((sum, { usd }) => sum + (usd ?? 0), 0),
    unpriced: [...new Set(unpriced.map(({ model }) => model ?? `the model of ${host.title}`))],
  };
}

export class Meter {
  private recorded = NO_SPEND;
  private readAt = nowMs();
  private readonly model: string | undefined;

  constructor(
    private readonly context: ReadContext,
    private readonly host: Host,
    model: string | undefined,
  ) {
    this.model = model ?? configuredModel(host, context.project);
  }

  soFar(session: Readonly<Session>): Spend {
    const isDue = nowMs() - this.readAt >= RECORDS_MS && !HEADLESS[this.host.id].hasSlowRecords;
    if (session.use.length === 0 && isDue) this.readRecords(session);
    return this.best(session);
  }

  /** Also brings the project's cost ledger up to date, unless that would hold up every unit. */
  final(session: Readonly<Session>): Spend {
    if (!HEADLESS[this.host.id].hasSlowRecords || this.printed(session).unpriced.length > 0)
      this.readRecords(session);
    return this.best(session);
  }

  private best(session: Readonly<Session>): Spend {
    const [printed, recorded] = [this.printed(session), this.recorded];
    return recorded.tokens >= printed.tokens && recorded.usd >= printed.usd ? recorded : printed;
  }

  /** The project's own rate prevails over the host's price, and that over the list. */
  private printed({ use }: Readonly<Session>): Spend {
    const item = ({ model = this.model, usd, ...counts }: ModelUse): Item => {
      const tokens = { ...counts, cacheWrite1h: 0 };
      const quote = readRates(this.context.tree).quote(model);
      const byRate = quote && dollarsFor(quote, tokens);
      return { model, tokens: allTokens(tokens), usd: quote && !quote.checked ? byRate : (usd ?? byRate) };
    };
    return total(use.map(item), this.host);
  }

  private readRecords({ id }: Readonly<Session>): void {
    const { tree, env } = this.context;
    this.readAt = nowMs();
    if (!id) return;
    try {
      logSession(tree, env, { host: this.host.id, session: id });
    } catch (error) {
      // What the host printed still counts, and "cost rebuild" adds the rest to the ledger.
      if (!(error instanceof PanError)) throw error;
    }
    const { rows } = readSpending(tree, ({ session }) => session === id);
    const items = rows.map(({ model, tokens, dollars }) => ({
      model,
      tokens: allTokens(tokens),
      usd: dollars,
    }));
    this.recorded = total(items, this.host);
  }
}

/** With the unit that a kill left open, which only the last pulse knows of. */
function outlaysOf(run: RunFolder): { endedAt: number; usd: number }[] {
  const { units, open } = run.readState();
  const pulse = lastPulse(run);
  return [...units, { endedAt: pulse?.at ?? 0, usd: spendOf(open, pulse).usd }];
}

/** Gives a reader of what this tree's runs have spent today, in UTC. */
export function spentToday(folder: RunFolder, state: RunState): () => number {
  const earlier = allRuns(folder.site)
    .filter((run) => run.id !== folder.id && nowMs() - run.changedAt() < DAY_MS)
    .flatMap((run) => unlessDamaged(() => outlaysOf(run)) ?? []);
  return () =>
    [...earlier, ...state.units].reduce(
      (sum, { endedAt, usd }) => sum + (isoTime(endedAt).startsWith(today()) ? usd : 0),
      0,
    );
}

/** The hosts that have used more of their week than the user leaves to unattended runs. */
export function sparedHosts({ tree, env }: ReadContext, { options }: RunState): Seen['spared'] {
  const percent = setting(tree, 'cost.weekly_limit_stop_pct');
  return options.hosts.flatMap((host) => {
    const { weekly_limit_reached: isReached, seven_day: week } = readLimits(env, host, percent);
    return isReached ? { host, until: week?.resets_at ? week.resets_at * 1000 : nowMs() + DAY_MS / 24 } : [];
  });
}
