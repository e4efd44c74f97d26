// A cap in dollars holds only on models that have a price. Some are known to lack one before any is used.
import { PanError } from '../../../error';
import { configuredModel } from '../../../hosts/configuration';
import { HEADLESS } from '../../../hosts/headless/recipes';
import type { ReadContext } from '../../../verb/context';
import { resolveModel } from '../../lifecycle/models/resolve';
import { priceRemedy, readRates } from '../../telemetry/cost/rates';
import { modelOn } from './assignment';
import type { Crew, Member } from './crew';
import type { RunOptions } from './events';

const AGENTS_OF_A_PHASE = ['planner', 'plan-checker', 'executor', 'reviewer', 'verifier'];

function unpricedOn(context: ReadContext, member: Member, { task }: RunOptions): string[] {
  const { usualModel } = HEADLESS[member.host.id];
  if (!usualModel) return [];
  const own = configuredModel(member.host, context.project) ?? usualModel;
  const modelOf = (agent: string): string => {
    const { model } = resolveModel(context, agent);
    return model === 'inherit' ? own : (modelOn(context, member, model) ?? own);
  };
  const models = new Set(task ? [own] : AGENTS_OF_A_PHASE.map(modelOf));
  return [...models].filter((model) => !readRates(context.tree).quote(model));
}

/** Refuses for the first host. The others may never be needed, so they get a warning. */
export function requirePrices(context: ReadContext, options: RunOptions, crew: Crew): void {
  if ((options.max_usd ?? options.max_usd_day) === null) return;
  for (const member of crew.values()) {
    const unpriced = unpricedOn(context, member, options);
    if (unpriced.length === 0) continue;
    const { id, title } = member.host;
    const problem = `There is a cap in dollars, but no price for what ${title} would use: ${unpriced.join(', ')}.`;
    const remedy = `${priceRemedy(unpriced)} Or name a model that has a price in the settings of ${title}, or cap the run with --max-tokens instead.`;
    if (id === options.hosts[0])
      throw new PanError('cost_unknown', problem, { remedy, data: { host: id, unpriced } });
    context.notify(`${problem} The run stops after its first unit there. ${remedy}`);
  }
}
