import { DAY_MS, nowMs } from '../../platform/clock';
import { aligned, counted } from '../../text/wording';
import { defineVerb } from '../../verb/verb';
import { PRICE_LISTS } from './cost/price-list';
import { readRates } from './cost/rates';
import { unpricedModels } from './cost/report';
import { readSpending } from './cost/spending';

const STALE_AFTER_DAYS = 180;
const COLUMNS = ['input', 'output', 'cache_read', 'cache_write', 'cache_write_1h'] as const;

const check = defineVerb({
  name: 'models check',
  summary: 'Show the prices in use with their dates and sources, and the models in the ledger that have none',
  effect: 'read',
  tree: 'optional',
  examples: ['models check --raw'],
  run(_input, { tree }) {
    const rates = readRates(tree);
    const quotes = rates.models.flatMap((model) => rates.quote(model) ?? []);
    const [oldest = ''] = PRICE_LISTS.map(({ checked }) => checked).sort();
    const age = Math.max(0, Math.floor((nowMs() - Date.parse(oldest)) / DAY_MS));
    return {
      rates_verified_at: oldest,
      age_days: age,
      stale: age > STALE_AFTER_DAYS,
      unpriced: unpricedModels(readSpending(tree).rows),
      models: quotes.map(({ model }) => model),
      sources: PRICE_LISTS.map(({ source, checked }) => ({ source, checked })),
      rates: quotes.map(({ model, rate, long, source, checked = null }) => ({
        model,
        ...rate,
        long,
        source,
        checked,
      })),
    };
  },
  raw: ({ rates, sources, age_days, stale, unpriced }) =>
    [
      aligned([
        ['Dollars per million tokens', ...COLUMNS, 'checked'],
        ...rates.map((rate) => [
          rate.model,
          ...COLUMNS.map((name) => String(rate[name])),
          rate.checked ?? rate.source,
        ]),
      ]),
      '',
      ...sources.map(({ source, checked }) => `${checked}: ${source}`),
      `The oldest prices were checked ${counted(age_days, 'day')} ago.${stale ? ' Update PAN, or set cost.rates.' : ''}`,
      ...(unpriced.length > 0
        ? [`Used here, but unpriced: ${unpriced.join(', ')}. Add them to cost.rates.`]
        : []),
    ].join('\n'),
  passes: ({ stale, unpriced }) => !stale && unpriced.length === 0,
});

export const verbs = [check];
