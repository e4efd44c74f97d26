// What a phase would cost under each profile, at list prices.
import { sessionModel } from '../../../hosts/configuration';
import { allTokens, combined, NO_TOKENS, type Tokens } from '../../../hosts/records/tokens';
import { setting } from '../../../planning/config';
import type { Phase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { isLean } from '../../../planning/plan-marks';
import { groupBy } from '../../../text/groups';
import type { ReadContext } from '../../../verb/context';
import { type CostRow, countedRows, ledgerLines } from '../../telemetry/cost/ledger';
import { dollarsFor, type Quote, type Rates, readRates } from '../../telemetry/cost/rates';
import { sizePhase } from '../sizing/size';
import { describeChoice, type Profile, profileChoice } from './resolve';
import { route } from './route';
import { workOn } from './work';

const PROFILES: readonly Profile[] = ['quality', 'balanced', 'budget'];
const USUAL_PLANS = 2;
const ASSUMED_MODEL = 'opus';
/** Stands in for a role until the project's ledger has a run of it. It is a round figure, not a measurement. */
const ASSUMED_RUN: Tokens = {
  ...NO_TOKENS,
  input: 2000,
  output: 10_000,
  cacheRead: 500_000,
  cacheWrite: 50_000,
};
/** The builder of a lean phase, who runs on the session's own model. */
const SESSION = 'session';

export interface Estimate {
  readonly profile: Profile;
  /** In dollars. Null if a model has no price. */
  readonly total: number | null;
  readonly average: number | null;
  readonly agentCount: number;
}

/** A host's short name, such as "sonnet", stands for the newest listed model of that line. */
function quoteFor(rates: Rates, model: string): Quote | undefined {
  const line = model.replace(/\[\w+\]$/, '');
  return (
    rates.quote(model) ??
    rates.quote(rates.models.find((key) => key.replace(/^[a-z]+-|\d+-|-\d+/g, '') === line))
  );
}

function medianRun(rows: readonly CostRow[]): Tokens | undefined {
  const runs = [...groupBy(rows, (row) => row.agentId ?? row).values()]
    .map((own) => own.reduce((sum, { tokens }) => combined(sum, tokens), NO_TOKENS))
    .sort((a, b) => allTokens(a) - allTokens(b));
  return runs[Math.floor(runs.length / 2)];
}

function rolesFor(context: ReadContext, phase: Phase | undefined, profile: Profile): string[] {
  const { tree } = context;
  const plans = phase ? readPhasePlans(tree, phase) : [];
  const isLeanPhase =
    plans.length > 0
      ? plans.some(isLean)
      : phase && sizePhase(context, phase, undefined, profile).path === 'lean';
  const builders = Array.from({ length: plans.length || (isLeanPhase ? 1 : USUAL_PLANS) }, () =>
    isLeanPhase ? SESSION : 'executor',
  );
  const planners = isLeanPhase
    ? []
    : ['planner', ...(setting(tree, 'workflow.plan_check') ? ['plan-checker'] : [])];
  return [...planners, ...builders, 'reviewer', ...(setting(tree, 'workflow.verifier') ? ['verifier'] : [])];
}

const cents = (dollars: number): number => Math.round(dollars * 100) / 100;

export function estimateCost(
  context: ReadContext,
  phase: Phase | undefined,
  named: string | undefined,
): { estimates: Estimate[]; session_model: string; assumed: string[]; unpriced: string[] } {
  const { tree } = context;
  const [rates, rows] = [readRates(tree), countedRows([...ledgerLines(tree)])];
  const known =
    named ??
    rows.findLast(({ agentId, agent }) => !agentId && !agent?.startsWith('pan-'))?.model ??
    sessionModel(context.project);
  const session = known ?? ASSUMED_MODEL;
  const assumed = new Set(known ? [] : ["the session's model"]);
  const unpriced = new Set<string>();
  const runs = groupBy(rows, ({ agent }) => agent);

  const costOf = (role: string, profile: Profile): number => {
    const agent = `pan-${role === SESSION ? 'executor' : role}`;
    const routed = route(tree, role, profileChoice(tree, role, profile), {
      ...workOn(context, role, phase?.number),
      attempt: 1,
    });
    const chosen = role === SESSION ? 'inherit' : describeChoice(context, routed).model;
    const model = chosen === 'inherit' ? session : chosen;
    const [quote, run] = [quoteFor(rates, model), medianRun(runs.get(agent) ?? [])];
    if (!run) assumed.add(`the tokens of ${agent}`);
    if (!quote) unpriced.add(model);
    return quote ? dollarsFor(quote, run ?? ASSUMED_RUN) : Number.NaN;
  };
  const estimates = PROFILES.map((profile): Estimate => {
    const roles = rolesFor(context, phase, profile);
    const sum = roles.reduce((total, role) => total + costOf(role, profile), 0);
    const [total = null, average = null] = Number.isNaN(sum) ? [] : [cents(sum), cents(sum / roles.length)];
    return { profile, total, average, agentCount: roles.length };
  });
  return { estimates, session_model: session, assumed: [...assumed], unpriced: [...unpriced] };
}
